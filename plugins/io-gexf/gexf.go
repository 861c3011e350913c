// Package iogexf reads GEXF 1.1 to 1.3.
package iogexf

import (
	"bytes"
	"context"
	"strings"

	"rvf/framework/read/builder"
	"rvf/framework/read/xmlgraph"
	"rvf/framework/sdk"
)

// Plugin is the reader "gexf".
type Plugin struct{}

// Info describes the reader.
func (Plugin) Info() sdk.Info {
	return sdk.Info{
		Name:       "gexf",
		Version:    sdk.Version,
		Summary:    "GEXF 1.1 to 1.3, as Gephi, NetworkX, DraCor and Renard write it",
		Extensions: []string{".gexf", ".xml"},
		XMLRoot:    "gexf",
		Concurrent: true,
		Options:    builder.Options(),
	}
}

// Read reads the graph, with every node of its hierarchy and every edge of its history.
func (Plugin) Read(ctx context.Context, path string, options sdk.Options) (*sdk.Network, error) {
	return xmlgraph.Read(ctx, path, "gexf", options, func(d *xmlgraph.Document) {
		(&document{Document: d, anyType: options["directed"] != nil}).root()
	})
}

type document struct {
	*xmlgraph.Document
	directed bool
	// anyType lets an edge's type be something else than a direction. NetworkX
	// writes there the user's attribute of that name.
	anyType bool
	weight  []byte // of the current edge's tag
}

func (d *document) root() {
	graphs := 0
	for name := range d.Children() {
		if string(name) == "meta" {
			byNetworkX := d.Find("creator") && bytes.HasPrefix(d.Text(), []byte("NetworkX"))
			d.anyType = d.anyType || byNetworkX
			continue
		}
		if string(name) != "graph" {
			d.refuseStray(name)
			continue
		}
		graphs++
		if graphs > 1 {
			d.Failf("the file holds more than one graph; save each in a file of its own")
		}
		if string(d.Attribute("mode")) == "dynamic" {
			d.Network.Notef("the network changes over time; the edges of all periods are read together")
		}
		d.directed = d.Direction("defaultedgetype", false, directions)
		d.content(nil)
		builder.FillWeights(&d.Network)
	}
	if graphs == 0 {
		d.Failf("the file holds no <graph>; export the network again")
	}
}

// directions takes a mutual edge, which runs both ways, as undirected.
var directions = xmlgraph.DirectionWords{Directed: []string{"directed"}, Undirected: []string{"undirected", "mutual"}}

// content reads what a graph holds, or a node whose name is being sought.
func (d *document) content(best *builder.Name) {
	for name := range d.Children() {
		switch string(name) {
		case "attributes":
			d.attributes()
		case "nodes", "edges":
			d.content(nil)
		case "node":
			node, best := d.AddNode(), builder.Name{}
			d.Offer(&best, "label", d.Attribute("label"))
			d.content(&best)
			d.EndNode(node, best)
		case "edge":
			d.edge()
		case "attvalues":
			d.content(best)
		case "attvalue":
			if best != nil {
				d.Offer(best, d.NodeKey(d.valueKey()).Name, d.Attribute("value"))
			}
		}
	}
}

func (d *document) attributes() {
	forEdges := strings.EqualFold(string(d.Attribute("class")), "edge")
	for range d.Children() {
		key := xmlgraph.Key{ID: string(d.Attribute("id")), Name: string(d.Attribute("title")), ForEdges: forEdges}
		if forEdges && key.ID == "weight" && strings.EqualFold(key.Name, key.ID) { // Gephi's own, titled Weight
			key.Name = key.ID
		}
		if d.Find("default") {
			key.Default = string(d.Text())
		}
		d.Declare(key)
	}
}

// edge lets an attribute titled weight override the tag's, as a dynamic weight does in Gephi.
func (d *document) edge() {
	kind := d.Attribute("type")
	if _, isDirection := directions.Read(kind); d.anyType && !isDirection {
		d.AddEdge(d.directed)
		d.AddValue("type", kind)
	} else {
		d.AddEdge(d.Direction("type", d.directed, directions))
	}
	d.weight = append(d.weight[:0], d.Attribute("weight")...)
	d.edgeValues()
	d.EndEdge(d.weight)
}

func (d *document) edgeValues() {
	for name := range d.Children() {
		switch string(name) {
		case "attvalues":
			d.edgeValues()
		case "attvalue":
			// NetworkX numbers parallel edges under networkx_key, which is no weight.
			if key := d.EdgeKey(d.valueKey()); key.Name != "networkx_key" {
				d.AddValue(key.Name, d.Attribute("value"))
			}
		default:
			d.refuseStray(name)
		}
	}
}

// valueKey returns the attribute that an <attvalue> is for. Old files call it id.
func (d *document) valueKey() []byte {
	if key := d.Attribute("for"); key != nil {
		return key
	}
	return d.Attribute("id")
}

func (d *document) refuseStray(name []byte) {
	switch string(name) {
	case "node", "edge", "nodes", "edges":
		d.Failf("<%s> is out of place; move it into the <graph>'s <nodes> or <edges>", name)
	}
}
