// Package builder makes a network from what many formats hold: nodes and edges
// with named values, or a matrix of numbers.
package builder

import (
	"bytes"
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"rvf/framework/read/table"
	"rvf/framework/sdk"
)

// Options declares the options of a reader that uses a Builder.
func Options() []sdk.Option {
	return []sdk.Option{
		{
			Name: "name", Type: sdk.Text,
			Help: "the node attribute that holds the names, or id; by default name, then label, then the id",
		},
		sdk.EncodingOption(),
	}
}

// DrawnLabel is the attribute under which a drawing's label is known.
const DrawnLabel = "drawn label"

// Builder chooses each node's name among its values, and sorts the edges' values into attributes.
type Builder struct {
	Network sdk.Network

	options sdk.Options
	// nameOrder lists the node attributes that give a name, the best first.
	nameOrder      []string
	named          bool // some node has one of them
	nodeAttributes map[string]bool

	edgeAttributes map[string]int
	lastEdge       []int // by attribute, how many edges there were when it last got a value
	changing       []int // by attribute, the first line on which an edge has two values
}

// New starts an empty network.
func New(options sdk.Options) *Builder {
	b := &Builder{
		options: options, nameOrder: []string{"name", "label", DrawnLabel},
		nodeAttributes: map[string]bool{}, edgeAttributes: map[string]int{},
	}
	if name := options.String("name"); name != "" {
		b.nameOrder = []string{name}
	}
	return b
}

// NodeWeight is the attribute in which rvf's export gives node weights that do not follow from the edges.
const NodeWeight = "rvf_weight"

// Name is the best name seen so far for a node, with its NodeWeight if it has one.
type Name struct {
	Text   string
	rank   int
	weight string
}

// Offer considers a node's value as its name.
func (b *Builder) Offer(name *Name, attribute string, value []byte) {
	if attribute == NodeWeight {
		name.weight = string(value)
		return
	}
	rank := slices.IndexFunc(b.nameOrder, func(wanted string) bool { return strings.EqualFold(wanted, attribute) })
	if rank < 0 {
		if len(b.nodeAttributes) < sdk.MaxAttributes {
			b.nodeAttributes[attribute] = true
		}
		return
	}
	text := string(bytes.TrimSpace(value))
	if table.IsMissing(text) { // any real name is better
		rank += len(b.nameOrder)
	}
	if text != "" && (name.Text == "" || rank < name.rank) {
		name.Text, name.rank, b.named = text, rank, true
	}
}

// SetName names a node, unless the user wants the ids.
func (b *Builder) SetName(node int32, name string) {
	if b.options.String("name") != "id" {
		b.Network.Nodes[node].Name = name
	}
}

// SetWeight gives a node the NodeWeight that was offered for it, if any.
func (b *Builder) SetWeight(node int32, offered Name) {
	if offered.weight == "" {
		return
	}
	b.padNodeWeights()
	if weight, ok := sdk.ParseNumber(offered.weight); ok {
		b.Network.NodeWeights[node] = weight
	}
}

func (b *Builder) padNodeWeights() {
	for n := &b.Network; len(n.NodeWeights) < len(n.Nodes); {
		n.NodeWeights = append(n.NodeWeights, math.NaN())
	}
}

// SetValue gives the last edge a value.
func (b *Builder) SetValue(name string, text []byte, line int) error {
	if len(text) == 0 {
		return nil
	}
	n := &b.Network
	attribute, known := b.edgeAttributes[name]
	if !known {
		if len(n.Attributes) == sdk.MaxAttributes {
			return sdk.Errorf(line, "the edges have more than the limit of %d attributes; export only those you need",
				sdk.MaxAttributes)
		}
		kept := strings.Clone(name)
		attribute = n.Attribute(kept)
		b.edgeAttributes[kept] = attribute
		b.lastEdge, b.changing = append(b.lastEdge, 0), append(b.changing, 0)
	}
	before := b.lastValue(attribute)
	if last := len(n.From) - 1; n.From[last] == n.To[last] && isNotFinite(text) {
		n.SetNumber(attribute, 0) // the diagonal of the matrix that the network was made from
	} else {
		n.SetText(attribute, string(text))
	}
	if b.lastEdge[attribute] == len(n.From) && before != b.lastValue(attribute) {
		b.changing[attribute] = cmp.Or(b.changing[attribute], line)
	}
	b.lastEdge[attribute] = len(n.From)
	return nil
}

func isNotFinite(text []byte) bool {
	value, err := strconv.ParseFloat(string(text), 64)
	return err == nil && (math.IsNaN(value) || math.IsInf(value, 0))
}

// HasValue reports whether the last edge has been given a value of this name.
func (b *Builder) HasValue(name string) bool {
	attribute, known := b.edgeAttributes[name]
	return known && b.lastEdge[attribute] == len(b.Network.From)
}

func (b *Builder) lastValue(attribute int) float64 {
	if values := b.Network.Attributes[attribute].Values; values != nil {
		return values[len(values)-1]
	}
	return math.NaN()
}

// Finish checks the network against the options, and returns it.
func (b *Builder) Finish() (*sdk.Network, error) {
	n := &b.Network
	if name := b.options.String("name"); name != "" && name != "id" && !b.named {
		b.nodeAttributes["id"] = true
		return nil, sdk.Errorf(0, "no node has the attribute %q; set the option name to one of %.60q",
			name, slices.Sorted(maps.Keys(b.nodeAttributes)))
	}
	if len(n.NodeWeights) > 0 {
		b.padNodeWeights()
	}
	if weight := n.LikelyWeight(b.options); weight >= 0 && b.changing[weight] > 0 {
		return nil, sdk.Errorf(b.changing[weight],
			"the edge has several values of %q, as in a network that changes over time; "+
				"export one period or the sum, or set the option weight to none", n.Attributes[weight].Name)
	}
	if err := b.checkIDs(); err != nil {
		return nil, err
	}
	undeclared := slices.DeleteFunc(slices.Clone(n.Nodes), func(node sdk.Node) bool { return node.Declared })
	if len(undeclared) > 0 {
		n.Notef("nodes that edges name but the file does not list: %d, the first being %.60q on line %d",
			len(undeclared), undeclared[0].ID, undeclared[0].Line)
	}
	return n, nil
}

// FillWeights gives 1 to the edges that lack a weight while others have one, for formats that say so.
func FillWeights(n *sdk.Network) {
	for _, attribute := range n.Attributes {
		if attribute.Name != "weight" {
			continue
		}
		for i, value := range attribute.Values {
			if math.IsNaN(value) {
				attribute.Values[i] = 1
			}
		}
	}
}
