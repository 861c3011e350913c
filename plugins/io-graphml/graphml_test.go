package iographml

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"rvf/framework/sdk"
	"rvf/plugins/internal/readertest"
)

const (
	weightKey = `<key id="w" for="edge" attr.name="weight"/>`
	ab        = `<edge source="a" target="b"/>`
)

func file(keys, graph string) string {
	return `<graphml>` + keys + "\n" + `<graph edgedefault="undirected">` + graph + `</graph></graphml>`
}

func edge(content string) string { return `<edge source="a" target="b">` + content + `</edge>` }

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

var named = file(`<key id="l" for="node" attr.name="Label"/><key id="n" attr.name="name"/>`+
	`<key id="c" for="node" attr.name="code"/>`,
	`<node id="a"><data key="l">Miss A</data><data key="n"> Ada </data><data key="c">007</data></node>
	<node id="b"><data key="n"/><data key="l">B &amp; <![CDATA[<o>]]>&#x21;</data></node>`+ab)

var twoWeights = file(`<key id="W" for="edge" attr.name="Weight"/>`+weightKey,
	edge(`<data key="w">5</data><data key="W">3</data>`))

var cases = []readertest.Case{
	{Name: "names", Content: named, Edges: "Ada-B & <o>!"},
	{Name: "names chosen", Content: named, Options: sdk.Options{"name": "code"}, Edges: "007-b"},
	{Name: "ids chosen", Content: named, Options: sdk.Options{"name": "id"}, Edges: "a-b"},
	{
		Name: "default",
		Content: file(`<key id="w" attr.name="weight"><default>2</default></key>`,
			edge(`<data key="w">5</data>`)+ab),
		Edges: "a-b=5 a-b=2",
	},
	{
		Name:    "default of another scope",
		Content: file(`<key id="v" for="node" attr.name="weight"><default>2</default></key>`, ab),
		Edges:   "a-b",
	},
	{
		Name: "keys with one name",
		Content: file(`<key id="f" for="edge" attr.name="weight"><default>9</default></key>`+weightKey,
			edge(`<data key="w">5</data>`)+edge(`<data key="f">0x1.8p+1</data>`)+ab),
		Edges: "a-b=5 a-b=3 a-b=9",
	},
	{Name: "weight beside Weight", Content: twoWeights, Options: sdk.Options{"weight": "weight"}, Edges: "a-b=5"},
	{Name: "Weight beside weight", Content: twoWeights, Options: sdk.Options{"weight": "Weight"}, Edges: "a-b=3"},
	{
		Name:    "label before a missing name",
		Content: file("", `<node id="a"><data key="name">nan</data><data key="label">Ada</data></node>`+ab),
		Edges:   "Ada-b",
	},
	{
		Name: "late keys",
		Content: `<graphml><graph><node id="a"><data key="n">Ada</data></node>` + ab +
			edge(`<data key="w">5</data>`) + `</graph><key id="n" for="node" attr.name="name"/>` +
			`<key id="w" for="edge" attr.name="weight"><default>2</default></key></graphml>`,
		Edges: "Ada-b=2 Ada-b=5",
	},
	{Name: "undeclared key", Content: file("", edge(`<data key="weight">5</data>`)), Edges: "a-b=5"},
	{Name: "weight in the tag", Content: file("", `<edge source="a" target="b" weight="4"/>`), Edges: "a-b=4"},
	{Name: "mixed", Content: file("", ab+`<edge source="b" target="c" directed="true"/>`+ab), Edges: "a-b b>c a-b"},
	{
		Name:    "nested",
		Content: file("", `<node id="g"><graph edgedefault="directed"><node id="a"/>`+ab+`</graph></node>`+ab),
		Edges:   "a>b a-b",
	},
	{
		Name:    "graph in an edge",
		Content: file(weightKey, edge(`<data key="w">5</data><graph><edge source="c" target="d"/></graph>`)),
		Edges:   "a-b=5 c-d",
	},
	{
		Name: "ports",
		Content: file("", `<node id="a"><port name="p"><data key="name">port</data></port></node>`+
			`<edge source="a" target="b" sourceport="p"/>`),
		Edges: "a-b",
	},
	{Name: "foreign content", Content: file("", `<data key="x"><edge source="x" target="y"/></data>`+ab), Edges: "a-b"},
	{
		Name: "yEd",
		Content: file(`<key for="node" id="d" yfiles.type="nodegraphics"/>`,
			`<node id="a"><data key="d"><y:ShapeNode><y:Fill/>`+
				`<y:NodeLabel>Ada<y:LabelModel>x</y:LabelModel></y:NodeLabel>`+
				`<y:NodeLabel>Folder</y:NodeLabel></y:ShapeNode></data></node>`+ab),
		Edges: "Ada-b",
	},
	{
		Name: "prefixes",
		Content: `<!DOCTYPE graphml SYSTEM "graphml.dtd"><g:graphml><g:graph edgedefault='directed'>` +
			`<!-- <edge/> --><g:edge source='a>' target = "b"/></g:graph></g:graphml>`,
		Edges: "a>>b",
	},
	{
		Name:    "Latin-1",
		Content: `<?xml version="1.0" encoding="ISO-8859-1"?>` + file("", "<edge source='Zo\xeb' target='b'/>"),
		Edges:   "Zoë-b",
	},
	{
		Name:    "UTF-16",
		Content: utf16(`<?xml version="1.0" encoding="UTF-16"?>` + file("", "<edge source='Zoë' target='b'/>")),
		Edges:   "Zoë-b",
	},
	{
		Name:    "second graph chosen",
		Content: `<graphml><graph><edge source="x" target="y"/></graph><graph>` + ab + `</graph></graphml>`,
		Options: sdk.Options{"graph": 2.0},
		Edges:   "a-b",
	},
	{
		Name:    "bad weight",
		Content: file(weightKey, ab+"\r\n"+edge(`<data key="w">1,5</data>`)),
		Edges:   "a-b a-b invalid 1,5 on line 3",
	},

	{Name: "hyperedge", Content: file("", "\n<hyperedge/>"), Error: "file:3:…hyperedge"},
	{Name: "locator", Content: file("", `<locator href="other.graphml"/>`), Error: "locator"},
	{Name: "two graphs", Content: `<graphml><graph/><graph/></graphml>`, Error: "option graph"},
	{Name: "no graph", Content: `<graphml/>`, Error: "no <graph>"},
	{
		Name:    "two values",
		Content: file(weightKey, edge(`<data key="w">1</data><data key="w">2</data>`)),
		Error:   "several values",
	},
	{Name: "repeated id", Content: file("", "<node id='a'/>\n<node id='a'/>"), Error: `file:3:…"a"…line 2`},
	{Name: "no target", Content: file("", `<edge source="a"/>`), Error: "file:2:…target"},
	{Name: "no direction", Content: `<graphml><graph edgedefault="both"/></graphml>`, Error: `"both"`},
	{Name: "unknown name", Content: named, Options: sdk.Options{"name": "nom"}, Error: `"nom"…"code"`},
	{Name: "cut short", Content: named[:len(named)-12], Error: "file:3:…cut short"},
	{Name: "mismatched", Content: file("", `<node id="a"></edge>`), Error: "file:2:…</edge>…<node>"},
	{Name: "entity", Content: `<!DOCTYPE g [<!ENTITY x "y">]>` + file("", `<node id="&x;"/>`), Error: "file:2:…&amp;"},
	{Name: "undeclared Latin-1", Content: file("", "<node id='Zo\xeb'/>"), Error: "file:2:…encoding"},
	{Name: "too deep", Content: file("", strings.Repeat("<graph>", 300)), Error: "limit of 200"},
	{Name: "GEXF", Content: `<gexf/>`, Error: "<gexf>, not <graphml>"},
	{Name: "CSV", Content: "a,b\n", Error: "not XML"},
}

func TestRead(t *testing.T) { readertest.Run(t, Plugin{}, cases) }

func FuzzRead(f *testing.F) { readertest.Fuzz(f, Plugin{}, cases, nil) }

func BenchmarkGraphML(b *testing.B) {
	readertest.Benchmark(b, Plugin{}, readertest.Format{
		Start: "<graphml>" + weightKey + `<graph edgedefault="undirected">`,
		Node:  "    <node id=\"p%d\" />\n",
		Edge:  "    <edge source=\"p%d\" target=\"p%d\">\n      <data key=\"w\">%d</data>\n    </edge>\n",
		End:   "</graph></graphml>",
	}.Write, nil)
}
