// Package iogml reads GML, the Graph Modelling Language.
package iogml

import (
	"bytes"
	"context"
	"slices"

	"rvf/framework/read/builder"
	"rvf/framework/read/table"
	"rvf/framework/read/textfile"
	"rvf/framework/sdk"
)

// Plugin is the reader "gml".
type Plugin struct{}

// Info describes the reader.
func (Plugin) Info() sdk.Info {
	return sdk.Info{
		Name:       "gml",
		Version:    sdk.Version,
		Summary:    "GML, as NetworkX, igraph, Gephi, yEd and Cytoscape write it",
		Extensions: []string{".gml"},
		Concurrent: true,
		Options:    builder.Options(),
	}
}

// Read reads the file's one graph.
func (Plugin) Read(ctx context.Context, path string, options sdk.Options) (*sdk.Network, error) {
	text, err := textfile.ReadAll(path, options.String("encoding"))
	if err != nil {
		return nil, err
	}
	d := &document{scanner: scanner{rest: text, line: 1}, Builder: builder.New(options), arrows: map[int]bool{}}
	found := false
	for p := range d.pairs() {
		if !p.is("graph") || !p.isList {
			continue
		}
		if found {
			d.failf(p.line, "the file holds more than one graph; save each in a file of its own")
		}
		found = true
		d.graph(ctx)
	}
	if !found {
		d.failf(0, "the file holds no graph [ … ], so it is empty or not GML; "+
			"export it again, or set reader to its format")
	}
	if d.err != nil {
		return nil, d.err
	}
	if err := d.checkNaN(options); err != nil {
		return nil, err
	}
	return d.Finish()
}

// checkNaN refuses the node that NetworkX makes of a missing value. Among names in capitals, NAN may be one too.
func (d *document) checkNaN(options sdk.Options) error {
	if d.nan.value == nil || options.Bool("keep_na") || options.String("name") == "id" {
		return nil
	}
	var names []string
	for _, node := range d.Network.Nodes {
		names = append(names, builder.NameOf(node))
	}
	if !table.AreInCapitals(names) {
		return builder.MissingName(d.nan.line, "the label", string(d.nan.value))
	}
	d.Network.Assumef("%s on line %d is a name, though NetworkX writes a missing value so; "+
		"remove the node if it is none, or set the option keep_na: true", d.nan.value, d.nan.line)
	return nil
}

type document struct {
	scanner
	*builder.Builder
	values []pair       // of the current edge
	nan    pair         // a label that NetworkX may have made of a missing value
	arrows map[int]bool // the edges that declare their own direction
}

func (p pair) is(key string) bool {
	return len(p.key) == len(key) && bytes.EqualFold(p.key, []byte(key))
}

func (d *document) graph(ctx context.Context) {
	n := &d.Network
	for p := range d.pairs() {
		switch {
		case p.is("directed"):
			n.Directed = d.direction(p)
		case p.isList && p.is("node"):
			d.node(p.line)
		case p.isList && p.is("edge"):
			d.edge(p.line)
		}
		d.fail(ctx.Err())
	}
	if len(d.arrows) == 0 {
		return
	}
	n.Arrows = slices.Repeat([]bool{n.Directed}, len(n.From))
	for edge, directed := range d.arrows {
		n.Arrows[edge] = directed
	}
	if !slices.Contains(n.Arrows, !n.Arrows[0]) {
		n.Directed, n.Arrows = n.Arrows[0], nil
	}
}

func (d *document) direction(p pair) bool {
	value := string(p.value)
	if value != "0" && value != "1" {
		d.failf(p.line, "directed %.60q is no direction; write 1 or 0", value)
	}
	return value == "1"
}

func (d *document) node(line int) {
	var id []byte
	var best builder.Name
	var label pair
	for p := range d.pairs() {
		switch {
		case p.isList:
			d.refuseNested(p)
		case p.is("id"):
			id = p.value
		default:
			d.Offer(&best, string(p.key), p.value)
		}
		if p.is("label") {
			label = p
		}
	}
	if best.Text == string(label.value) && (best.Text == "NAN" || best.Text == "NP.FLOAT64(NAN)") {
		d.nan = label
	}
	if len(id) == 0 {
		d.failf(line, "the node has no id; give it one")
	}
	node, err := d.Network.Declare(string(id), "", line)
	d.fail(err)
	d.SetName(node, best.Text)
}

func (d *document) edge(line int) {
	n := &d.Network
	var source, target []byte
	d.values = d.values[:0]
	for p := range d.pairs() {
		switch {
		case p.isList:
			d.refuseNested(p)
			d.values = append(d.values, p) // so that a list is not taken for a missing weight
		case p.is("source") && source == nil:
			source = p.value
		case p.is("target") && target == nil:
			target = p.value
		case p.is("directed"):
			d.arrows[len(n.From)] = d.direction(p)
		default:
			d.values = append(d.values, p)
		}
	}
	if len(source) == 0 || len(target) == 0 {
		d.failf(line, "the edge lacks its source or its target; give it both")
	}
	n.Join(n.NodeBytes(source, line), n.NodeBytes(target, line), line)
	for _, p := range d.values {
		d.fail(d.SetValue(string(p.key), p.value, p.line))
	}
}

// refuseNested keeps a misplaced bracket from hiding the nodes and edges that follow it.
func (d *document) refuseNested(p pair) {
	if p.is("node") || p.is("edge") || p.is("graph") {
		d.failf(p.line, "this %s is inside a node or an edge; check that a ] closes the one before it", p.key)
	}
}
