package xmlgraph

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"rvf/framework/read/builder"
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
	*builder.Builder

	nodeKeys, edgeKeys map[string]*Key
	declared           []Key
	lateKeys           bool
	defaultName        builder.Name
	defaults           []Key // the edges' keys that have one, each name once
}

func newDocument(s *xmlfile.Scanner, options sdk.Options, known []Key) *Document {
	d := &Document{Scanner: s, Builder: builder.New(options), nodeKeys: map[string]*Key{}, edgeKeys: map[string]*Key{}}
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
	// One default past the limit is enough for the first edge to be refused.
	if key.Default != "" && len(d.defaults) <= sdk.MaxAttributes {
		d.defaults = slices.DeleteFunc(d.defaults, func(other Key) bool { return other.Name == key.Name })
		d.defaults = append(d.defaults, key)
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

// EndNode gives a node the best name offered, or else its key's default.
func (d *Document) EndNode(node int32, best builder.Name) {
	d.SetName(node, cmp.Or(best.Text, d.defaultName.Text))
	d.SetWeight(node, best)
}

// AddEdge adds the current element as an edge.
func (d *Document) AddEdge(directed bool) {
	n, source, target := &d.Network, d.Attribute("source"), d.Attribute("target")
	if len(source) == 0 || len(target) == 0 {
		d.Failf("the edge lacks its source or its target; give it both")
	}
	n.Join(n.NodeBytes(source, d.Line), n.NodeBytes(target, d.Line), d.Line)
	n.SetDirected(directed)
}

// AddValue gives the last edge a value.
func (d *Document) AddValue(name string, text []byte) { d.Fail(d.SetValue(name, text, d.Line)) }

// EndEdge gives the last edge what it still lacks: the weight that its tag
// held, if any, and then the keys' defaults.
func (d *Document) EndEdge(weight []byte) {
	if len(weight) > 0 && !d.HasValue("weight") {
		d.AddValue("weight", weight)
	}
	for _, key := range d.defaults {
		if !d.HasValue(key.Name) {
			d.AddValue(key.Name, []byte(key.Default))
		}
	}
}

// Direction reads an attribute of the current tag that holds one of the words
// for directed or for undirected. Without it, the direction is inherited.
func (d *Document) Direction(attribute string, inherited bool, words DirectionWords) bool {
	value := d.Attribute(attribute)
	if len(bytes.TrimSpace(value)) == 0 {
		return inherited
	}
	directed, known := words.Read(value)
	if !known {
		d.Failf("%s=%.60q is no direction; write %s or %s", attribute, value, words.Directed[0], words.Undirected[0])
	}
	return directed
}

// DirectionWords are the values by which a format declares a direction.
type DirectionWords struct{ Directed, Undirected []string }

// Read looks a value up, in any letter case.
func (w DirectionWords) Read(value []byte) (directed, known bool) {
	is := func(word string) bool { return bytes.EqualFold(bytes.TrimSpace(value), []byte(word)) }
	directed = slices.ContainsFunc(w.Directed, is)
	return directed, directed || slices.ContainsFunc(w.Undirected, is)
}
