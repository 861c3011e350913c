package xmlgraph

import (
	"bytes"
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"rvf/framework/read/xmlfile"
	"rvf/framework/sdk"
)

// Key declares an attribute of the nodes or of the edges.
type Key struct {
	ID, Name, Default string
	ForEdges          bool
	// Drawing marks yEd's keys, whose values hold a label among shapes.
	Drawing bool
}

// Document is a network being read.
type Document struct {
	*xmlfile.Scanner
	Network sdk.Network

	options            sdk.Options
	nodeKeys, edgeKeys map[string]*Key
	declared           []Key
	lateKeys           bool
	// nameOrder lists the node attributes that give a name, the best first.
	nameOrder   []string
	named       bool // some node has one of them
	defaultName Name
	attributes  map[string]int // by name
	defaults    map[int]string // by attribute
	changing    map[int]int    // by attribute, the first line on which an edge has two values
	given       []int          // the attributes in which the last edge has a value
}

// DrawnLabel is the attribute under which a drawing's label is known.
const DrawnLabel = "drawn label"

func newDocument(s *xmlfile.Scanner, options sdk.Options, known []Key) *Document {
	d := &Document{
		Scanner: s, options: options, nameOrder: []string{"name", "label", DrawnLabel},
		nodeKeys: map[string]*Key{}, edgeKeys: map[string]*Key{},
		attributes: map[string]int{}, defaults: map[int]string{}, changing: map[int]int{},
	}
	if name := options.String("name"); name != "" {
		d.nameOrder = []string{name}
	}
	for _, key := range known {
		d.Declare(key)
	}
	return d
}

// Declare records a key. Keys may share a name, as when NetworkX writes one for
// whole weights and one for the others.
func (d *Document) Declare(key Key) {
	key.Name = cmp.Or(strings.TrimSpace(key.Name), key.ID)
	d.declared = append(d.declared, key)
	d.lateKeys = d.lateKeys || len(d.Network.Nodes) > 0
	if !key.ForEdges {
		d.nodeKeys[key.ID] = &key
		d.Offer(&d.defaultName, key.Name, []byte(key.Default))
		return
	}
	d.edgeKeys[key.ID] = &key
	if key.Default != "" {
		d.defaults[d.attribute(key.Name)] = key.Default
	}
}

// NodeKey returns the key with this id. One that is not declared is named by its id.
func (d *Document) NodeKey(id []byte) *Key { return keyIn(d.nodeKeys, id) }

// EdgeKey is NodeKey for the edges.
func (d *Document) EdgeKey(id []byte) *Key { return keyIn(d.edgeKeys, id) }

func keyIn(keys map[string]*Key, id []byte) *Key {
	if key, ok := keys[string(id)]; ok {
		return key
	}
	key := &Key{ID: string(id), Name: string(id)}
	keys[key.ID] = key
	return key
}

// Name is the best name seen so far for a node.
type Name struct {
	text string
	rank int
}

// Offer considers a node's attribute as its name.
func (d *Document) Offer(name *Name, attribute string, value []byte) {
	rank := slices.IndexFunc(d.nameOrder, func(wanted string) bool { return strings.EqualFold(wanted, attribute) })
	if value = bytes.TrimSpace(value); rank >= 0 && len(value) > 0 && (name.text == "" || rank < name.rank) {
		*name, d.named = Name{string(value), rank}, true
	}
}

// AddNode declares the current element as a node, and returns its index.
func (d *Document) AddNode() int32 {
	id := d.Attribute("id")
	if len(id) == 0 {
		d.Failf("the node has no id; give it one")
	}
	node, err := d.Network.Declare(string(id), "", d.Line)
	d.Fail(err)
	return node
}

// SetName gives a node the best name offered, or else its key's default.
func (d *Document) SetName(node int32, name Name) {
	if d.options.String("name") != "id" {
		d.Network.Nodes[node].Name = cmp.Or(name.text, d.defaultName.text)
	}
}

// AddEdge adds the current element as an edge.
func (d *Document) AddEdge(directed bool) {
	n, source, target := &d.Network, d.Attribute("source"), d.Attribute("target")
	if len(source) == 0 || len(target) == 0 {
		d.Failf("the edge lacks its source or its target; give it both")
	}
	n.Join(n.NodeBytes(source, d.Line), n.NodeBytes(target, d.Line), d.Line)
	n.SetDirected(directed)
	d.given = d.given[:0]
}

// SetValue gives the last edge a value.
func (d *Document) SetValue(name string, text []byte) {
	if len(text) == 0 {
		return
	}
	attribute := d.attribute(name)
	if d.Err() != nil {
		return
	}
	before := d.lastValue(attribute)
	d.Network.SetText(attribute, string(text))
	if !slices.Contains(d.given, attribute) {
		d.given = append(d.given, attribute)
	} else if before != d.lastValue(attribute) && d.changing[attribute] == 0 {
		d.changing[attribute] = d.Line
	}
}

func (d *Document) lastValue(attribute int) float64 {
	if values := d.Network.Attributes[attribute].Values; values != nil {
		return values[len(values)-1]
	}
	return math.NaN()
}

// EndEdge gives the last edge what it still lacks: the weight that its tag
// held, if any, and then the keys' defaults.
func (d *Document) EndEdge(weight []byte) {
	if len(weight) > 0 && !slices.Contains(d.given, d.attribute("weight")) {
		d.SetValue("weight", weight)
	}
	for attribute, text := range d.defaults {
		if d.Err() == nil && !slices.Contains(d.given, attribute) {
			d.Network.SetText(attribute, text)
		}
	}
}

// attribute returns an attribute's index. Weight and weight are one attribute,
// since either could otherwise hide the other's values.
func (d *Document) attribute(name string) int {
	if i, ok := d.attributes[name]; ok {
		return i
	}
	n := &d.Network
	if len(n.Attributes) == sdk.MaxAttributes {
		d.Failf("the edges have more than the limit of %d attributes; export only those you need", sdk.MaxAttributes)
		return 0
	}
	i := slices.IndexFunc(n.Attributes, func(a sdk.Attribute) bool { return strings.EqualFold(a.Name, name) })
	if i < 0 {
		i = n.Attribute(name)
	}
	d.attributes[name] = i
	return i
}

func (d *Document) finish() error {
	n := &d.Network
	if name := d.options.String("name"); name != "" && name != "id" && !d.named {
		var names []string
		for key := range maps.Values(d.nodeKeys) {
			names = append(names, key.Name)
		}
		slices.Sort(names)
		return sdk.Errorf(0, "no node has the attribute %q; set the option name to one of %q", name, append(slices.Compact(names), "id"))
	}
	if weight := n.LikelyWeight(d.options); d.changing[weight] > 0 {
		return sdk.Errorf(d.changing[weight], "the edge has several values of %q, as in a network that changes over time; export one period or the sum, or set the option weight to none", n.Attributes[weight].Name)
	}
	undeclared := slices.DeleteFunc(slices.Clone(n.Nodes), func(node sdk.Node) bool { return node.Declared })
	if len(undeclared) > 0 {
		n.Notef("nodes that edges name but the file does not list: %d, the first being %.60q on line %d", len(undeclared), undeclared[0].ID, undeclared[0].Line)
	}
	return nil
}

// Direction reads an attribute of the current tag that holds one of the words
// for directed or for undirected. Without it, the direction is inherited.
func (d *Document) Direction(attribute string, inherited bool, directed, undirected []string) bool {
	value := bytes.TrimSpace(d.Attribute(attribute))
	is := func(word string) bool { return bytes.EqualFold(value, []byte(word)) }
	switch {
	case len(value) == 0:
		return inherited
	case slices.ContainsFunc(directed, is):
		return true
	case !slices.ContainsFunc(undirected, is):
		d.Failf("%s=%.60q is no direction; write %s or %s", attribute, value, directed[0], undirected[0])
	}
	return false
}
