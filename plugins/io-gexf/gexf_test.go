package iogexf

import (
	"testing"

	"rvf/framework/sdk"
	"rvf/plugins/internal/readertest"
)

const (
	ab      = `<edge source="a" target="b"/>`
	weights = `<attributes class="edge"><attribute id="0" title="weight" type="float"/></attributes>`
)

func file(graph string) string { return "<gexf version=\"1.3\">\n<graph>" + graph + "</graph></gexf>" }

func edge(values string) string {
	return `<edges><edge source="a" target="b" weight="7"><attvalues>` + values + `</attvalues></edge></edges>`
}

var changing = file(weights + edge(`<attvalue for="0" value="1" end="2"/><attvalue for="0" value="3" start="2"/>`))

var twoWeights = file(`<attributes class="edge"><attribute id="0" title="Weight"/></attributes>` +
	edge(`<attvalue for="0" value="4"/>`))

const friends = `<graph defaultedgetype="directed"><edges><edge source="a" target="b" type="friend"/></edges></graph>`

var cases = []readertest.Case{
	{
		Name: "labels",
		Content: file(`<nodes><node id="a" label="Ada"><viz:size value="3"/></node><node id="b"/></nodes>` +
			`<edges><edge source="a" target="b" weight="2.5"/>` + ab + `</edges>`),
		Edges: "Ada-b=2.5 Ada-b=1",
	},
	{
		Name: "name before label, and one id in both classes",
		Content: file(`<attributes class="node"><attribute id="0" title="name"/></attributes>` + weights +
			`<nodes><node id="a" label="1"><attvalues><attvalue for="0" value="Ada"/></attvalues></node></nodes>` +
			edge(`<attvalue for="0" value="4"/>`)),
		Edges: "Ada-b=4",
	},
	{
		Name: "default",
		Content: file(`<attributes class="edge"><attribute id="c" title="count"><default>3</default></attribute>` +
			`</attributes><edges>` + ab + `</edges>`),
		Edges: "a-b=3",
	},
	{
		Name: "tag before default",
		Content: file(`<attributes class="edge"><attribute id="0" title="weight"><default>3</default></attribute>` +
			`</attributes>` + edge("")),
		Edges: "a-b=7",
	},
	{
		Name: "directions",
		Content: `<gexf><graph defaultedgetype="directed"><edges><edge source="a" target="b" type="mutual"/>` +
			ab + `<edge source="b" target="c" type="undirected"/></edges></graph></gexf>`,
		Edges: "a-b a>b b-c",
	},
	{
		Name: "hierarchy",
		Content: file(`<nodes><node id="g" label="Group"><nodes><node id="a" label="Ada"/></nodes>` +
			`<edges>` + ab + `</edges></node></nodes><edges><edge source="g" target="a"/></edges>`),
		Edges: "Ada-b Group-Ada",
	},
	{
		Name:    "steady over time",
		Content: file(weights + edge(`<attvalue for="0" value="3" end="2"/><attvalue for="0" value="3.0" start="2"/>`)),
		Edges:   "a-b=3",
	},
	{Name: "weight beside Weight", Content: twoWeights, Options: sdk.Options{"weight": "weight"}, Edges: "a-b=7"},
	{Name: "Weight beside weight", Content: twoWeights, Options: sdk.Options{"weight": "Weight"}, Edges: "a-b=4"},
	{
		Name: "Gephi's dynamic weight",
		Content: file(`<attributes class="edge"><attribute id="weight" title="Weight"/></attributes>` +
			edge(`<attvalue for="weight" value="4"/>`)),
		Edges: "a-b=4",
	},
	{
		Name:    "NetworkX's attribute named type",
		Content: `<gexf><meta><creator>NetworkX 3.7</creator></meta>` + friends + `</gexf>`,
		Edges:   "a>b",
	},
	{Name: "changing but unused", Content: changing, Options: sdk.Options{"weight": "none"}, Edges: "a-b"},
	{
		Name:    "bad weight",
		Content: file(`<edges><edge source="a" target="b" weight="INF"/></edges>`),
		Edges:   "a-b invalid INF on line 2",
	},

	{Name: "changing", Content: changing, Error: "file:2:…over time"},
	{
		Name:    "no direction",
		Content: file(`<edges><edge source="a" target="b" type="friend"/></edges>`),
		Error:   `file:2:…"friend"`,
	},
	{Name: "no id", Content: file(`<nodes><node label="Ada"/></nodes>`), Error: "file:2:…no id"},
	{
		Name:    "edge in an edge",
		Content: file(`<edges><edge source="a" target="b">` + ab + `</edge></edges>`),
		Error:   "out of place",
	},
	{Name: "two graphs", Content: `<gexf><graph/><graph/></gexf>`, Error: "more than one graph"},
	{Name: "two documents", Content: file("") + file(""), Error: "follows the end"},
	{Name: "GraphML", Content: `<graphml/>`, Error: "<graphml>, not <gexf>"},
}

func TestRead(t *testing.T) { readertest.Run(t, Plugin{}, cases) }

func FuzzRead(f *testing.F) { readertest.Fuzz(f, Plugin{}, cases, nil) }

func BenchmarkGEXF(b *testing.B) {
	readertest.Benchmark(b, Plugin{}, readertest.Format{
		Start:  "<gexf><graph><nodes>\n",
		Node:   "      <node id=\"p%d\" label=\"p%[1]d\" />\n",
		Middle: "</nodes><edges>\n",
		Edge:   "      <edge source=\"p%d\" target=\"p%d\" weight=\"%d.0\" />\n",
		End:    "</edges></graph></gexf>",
	}.Write, nil)
}
