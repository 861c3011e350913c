// Package iojson reads lists of nodes and links in JSON.
package iojson

import (
	"bytes"
	"context"
	"io"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"rvf/framework/read/builder"
	"rvf/framework/read/textfile"
	"rvf/framework/sdk"
)

// Plugin is the reader "json".
type Plugin struct{}

// Info describes the reader.
func (Plugin) Info() sdk.Info {
	return sdk.Info{
		Name:       "json",
		Version:    sdk.Version,
		Summary:    "Nodes and links in JSON, as NetworkX, D3 and Cytoscape write them",
		Extensions: []string{".json", ".cyjs"},
		Concurrent: true,
		Options:    builder.Options(),
	}
}

// IsNetwork tells a network in JSON from a configuration, by the keys at the start of the file.
func IsNetwork(path string) bool {
	if textfile.Ending(path) != ".json" {
		return false
	}
	file, err := textfile.Open(path, "")
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 1<<20)) // a real fault shows again on reading
	s := newScanner(start)
	if s.next() != '{' {
		return s.next() == '['
	}
	found := false
	for key := range s.keys() {
		switch string(key) {
		case "networks":
			return false
		case "nodes", "links", "edges", "elements":
			found = true
		}
		s.value()
	}
	return found
}

// Read reads an object with lists of nodes and of links, or Cytoscape's single list of both.
func (Plugin) Read(ctx context.Context, path string, options sdk.Options) (*sdk.Network, error) {
	text, err := textfile.ReadAll(path, options.String("encoding"))
	if err != nil {
		return nil, err
	}
	d := &document{scanner: newScanner(text), Builder: builder.New(options), ctx: ctx}
	d.content()
	d.end()
	if len(d.Network.From) == 0 {
		d.failf(0, `the file has no list of "links" or "edges" that each have a "source" and a "target"; `+
			"write it with NetworkX's node_link_data, or export the network as GraphML")
	}
	if d.err != nil {
		return nil, d.err
	}
	if err := d.resolveEnds(); err != nil {
		return nil, err
	}
	if !d.declared {
		builder.NoteBothWays(&d.Network, options)
	}
	return d.Finish()
}

// document holds the links' ends as the Network's nodes, until resolveEnds matches them with the listed ones.
type document struct {
	scanner
	*builder.Builder
	ctx      context.Context
	listed   []listedNode
	declared bool    // the file says whether it is directed
	textEnds bool    // some end is not a number
	fields   []field // of the current node or link
}

type field struct {
	key, value []byte
	kind       jsontext.Kind
}

// role says what a list holds.
type role int

const (
	nodesAndEdges role = iota
	onlyNodes
	onlyEdges
)

func (d *document) content() {
	if d.next() != '{' {
		d.list(nodesAndEdges)
		return
	}
	for key := range d.keys() {
		switch string(key) {
		case "nodes":
			d.list(onlyNodes)
		case "links", "edges":
			d.list(onlyEdges)
		case "elements":
			d.content()
		case "directed":
			d.direction()
		default:
			d.value()
		}
	}
}

func (d *document) direction() {
	value, _ := d.value()
	directed, err := strconv.ParseBool(string(value))
	if err != nil {
		d.failf(d.line(), `"directed": %.60s is no direction; write true or false`, value)
	}
	d.Network.Directed, d.declared = directed, true
}

func (d *document) list(holds role) {
	const expected = `rvf expects a list of objects here, as in [{"source": "a", "target": "b"}]; ` +
		"write the file with NetworkX's node_link_data, or export the network as GraphML"
	if d.next() != '[' {
		d.value()
		d.failf(d.line(), expected)
		return
	}
	edgesBefore := len(d.Network.From)
	for d.bracket(); d.err == nil && d.next() != ']'; d.fail(d.ctx.Err()) {
		if d.next() == '{' {
			d.element(holds)
		} else {
			d.value()
			d.failf(d.line(), expected)
		}
	}
	d.bracket()
	if edgesBefore > 0 && len(d.Network.From) > edgesBefore {
		d.failf(d.line(), `the file has two lists of "links" or "edges"; keep only one`)
	}
}

func (d *document) element(holds role) {
	d.fields = d.fields[:0]
	line := d.readFields()
	source, target := d.take("source"), d.take("target")
	hasEnd := source.key != nil || target.key != nil
	switch {
	case holds == onlyNodes || holds == nodesAndEdges && !hasEnd:
		d.addNode(line)
	case len(source.value) == 0 || len(target.value) == 0:
		d.failf(line, `the link lacks its "source" or its "target"; give it both`)
	default:
		d.addEdge(source, target, line)
	}
}

// readFields reads an object, with Cytoscape's "data" within it, and returns the line of its first key.
func (d *document) readFields() (line int) {
	for key := range d.keys() {
		if line == 0 {
			line = d.line()
		}
		if string(key) == "data" && d.next() == '{' {
			d.readFields()
			continue
		}
		value, kind := d.value()
		d.fields = append(d.fields, field{key, value, kind})
	}
	if line == 0 {
		return d.line()
	}
	return line
}

// take returns the trimmed field with this key, and empties it so that it is no attribute.
func (d *document) take(key string) field {
	for i, f := range d.fields {
		if string(f.key) == key {
			d.fields[i].value = nil
			f.value = bytes.TrimSpace(f.value)
			return f
		}
	}
	return field{}
}

func (d *document) addNode(line int) {
	node := listedNode{id: string(d.take("id").value), line: line}
	var best builder.Name
	for _, f := range d.fields {
		d.Offer(&best, string(f.key), f.value)
	}
	node.name, node.ownName = best.Text, string(d.take("name").value)
	d.listed = append(d.listed, node)
}

func (d *document) addEdge(source, target field, line int) {
	if source.kind == '{' || target.kind == '{' {
		d.failf(line, "the link's end is a whole node; write its id, or export the data before D3 draws it")
	}
	n := &d.Network
	d.textEnds = d.textEnds || source.kind != '0' || target.kind != '0'
	n.Join(n.NodeBytes(source.value, line), n.NodeBytes(target.value, line), line)
	for _, f := range d.fields {
		d.fail(d.SetValue(string(f.key), f.value, line))
	}
}
