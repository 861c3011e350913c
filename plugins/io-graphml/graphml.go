// Package iographml reads GraphML.
package iographml

import (
	"bytes"
	"context"
	"slices"

	"rvf/framework/read/builder"
	"rvf/framework/read/xmlgraph"
	"rvf/framework/sdk"
)

// Plugin is the reader "graphml".
type Plugin struct{}

// Info describes the reader.
func (Plugin) Info() sdk.Info {
	return sdk.Info{
		Name:       "graphml",
		Version:    sdk.Version,
		Summary:    "GraphML, as NetworkX, igraph, Gephi, yEd, Cytoscape and graph-tool write it",
		Extensions: []string{".graphml", ".xml"},
		XMLRoot:    "graphml",
		Concurrent: true,
		Options: append(builder.Options(),
			sdk.Option{
				Name: "graph", Type: sdk.Integer, Positive: true,
				Help: "which graph to read, from 1, where the file holds several",
			}),
	}
}

// Read reads one graph, with the graphs nested in it.
func (Plugin) Read(ctx context.Context, path string, options sdk.Options) (*sdk.Network, error) {
	return xmlgraph.Read(ctx, path, "graphml", options, func(d *xmlgraph.Document) {
		document{d}.root(options.Int("graph"))
	})
}

type document struct{ *xmlgraph.Document }

// root reads the wanted graph; 0 wants the only one.
func (d document) root(wanted int) {
	graphs := 0
	for name := range d.Children() {
		switch string(name) {
		case "key":
			d.key()
		case "graph":
			graphs++
			if graphs == max(wanted, 1) {
				d.graph(false)
			} else if wanted == 0 {
				d.Failf("the file holds more than one graph; set the option graph to the number of the one to read")
			}
		case "node", "edge", "hyperedge":
			d.Failf("<%s> stands outside any <graph>; move it inside", name)
		}
	}
	if graphs == 0 {
		d.Failf("the file holds no <graph>; export the network again")
	} else if graphs < wanted {
		d.Failf("the file has no graph %d; set the option graph to at most %d", wanted, graphs)
	}
}

func (d document) key() {
	key := xmlgraph.Key{ID: string(d.Attribute("id")), Name: string(d.Attribute("attr.name"))}
	key.Drawing = bytes.HasSuffix(d.Attribute("yfiles.type"), []byte("graphics"))
	if key.Drawing {
		key.Name = builder.DrawnLabel
	}
	scope := string(d.Attribute("for"))
	for name := range d.Children() {
		if string(name) == "default" {
			key.Default = string(d.Text())
		}
	}
	if scope == "node" || scope == "all" || scope == "" {
		d.Declare(key)
	}
	key.ForEdges = true
	if scope == "edge" || scope == "all" || scope == "" {
		d.Declare(key)
	}
}

// graph reads a graph. One that lacks the edgedefault that GraphML demands
// takes the direction of the graph around it.
func (d document) graph(directed bool) {
	words := xmlgraph.DirectionWords{Directed: []string{"directed"}, Undirected: []string{"undirected"}}
	directed = d.Direction("edgedefault", directed, words)
	for name := range d.Children() {
		switch string(name) {
		case "node":
			d.node(directed)
		case "edge":
			d.edge(directed)
		case "key":
			d.key()
		default:
			d.other(name, directed)
		}
	}
}

func (d document) node(directed bool) {
	node, best := d.AddNode(), builder.Name{}
	for name := range d.Children() {
		if string(name) == "data" {
			key := d.NodeKey(d.Attribute("key"))
			d.Offer(&best, key.Name, d.value(key))
		} else {
			d.other(name, directed)
		}
	}
	d.EndNode(node, best)
}

func (d document) edge(directed bool) {
	words := xmlgraph.DirectionWords{Directed: []string{"true", "1"}, Undirected: []string{"false", "0"}}
	d.AddEdge(d.Direction("directed", directed, words))
	weight, ended := slices.Clone(d.Attribute("weight")), false
	for name := range d.Children() {
		switch {
		case string(name) != "data":
			if string(name) == "graph" && !ended { // its edges will follow this one
				d.EndEdge(weight)
				ended = true
			}
			d.other(name, directed)
		case ended:
			d.Failf("an edge's <data> must come before its <graph>; move it up")
		default:
			key := d.EdgeKey(d.Attribute("key"))
			d.AddValue(key.Name, d.value(key))
		}
	}
	if !ended {
		d.EndEdge(weight)
	}
}

// value reads a <data>: its text, or the first label of a yEd drawing.
func (d document) value(key *xmlgraph.Key) []byte {
	if key.Drawing && !d.Find("NodeLabel", "EdgeLabel") {
		return nil
	}
	return d.Text()
}

// other reads a nested graph, and refuses what would otherwise be lost.
func (d document) other(name []byte, directed bool) {
	switch string(name) {
	case "graph":
		d.graph(directed)
	case "hyperedge":
		d.Failf("rvf cannot represent a hyperedge; replace it by an edge for each pair of its nodes")
	case "locator":
		d.Failf("a <locator> refers to another file, which rvf does not follow; put its content in this file")
	case "node", "edge":
		d.Failf("<%s> must stand directly in a <graph>; check that the element before it is closed", name)
	}
}
