package iogml

import (
	"strings"
	"testing"

	"rvf/framework/sdk"
	"rvf/plugins/internal/readertest"
)

const (
	nodes = `node [ id 1 label "Ada" code "007" graphics [ x 1 label "no" ] ] node [ id 2 ] `
	edge  = `edge [ source 1 target 2 weight 2.5 ] `
	nan   = `node [ id 3 label "NAN" ] edge [ source 1 target 3 weight 1 ] `
)

func file(graph string) string { return "Creator \"test\"\ngraph [ " + graph + "]" }

var cases = []readertest.Case{
	{Name: "labels", Content: file(nodes + edge), Edges: "Ada-2=2.5"},
	{Name: "a missing name", Content: file(`node [ id 1 label "Ada" name NAN ] node [ id 2 name "NAN" ]` + edge),
		Edges: "Ada-NAN=2.5"},
	{Name: "a label of NaN", Content: file(nodes + nan), Error: "file:2:…NAN…keep_na"},
	{Name: "NumPy's NaN", Content: file(nodes + `node [ id 3 label "NP.FLOAT64(NAN)" ]`), Error: "NAN…keep_na"},
	{Name: "NAN kept", Content: file(nodes + nan), Options: sdk.Options{"keep_na": true}, Edges: "Ada-NAN=1"},
	{Name: "a missing end", Content: file(`node [ id "nan" ] edge [ source 1 target "nan" ]`), Error: "nan…keep_na"},
	{Name: "no weight on a loop", Content: file(edge + "edge [ source 1 target 1 weight +INF ]"),
		Edges: "1-2=2.5 1-1=0"},
	{Name: "names chosen", Content: file(nodes + edge), Options: sdk.Options{"name": "code"}, Edges: "007-2=2.5"},
	{Name: "direction and nodes last", Content: file(edge + nodes + "directed 1"), Edges: "Ada>2=2.5"},
	{Name: "mixed", Content: file(edge + "edge [ source 2 target 1 directed 1 ]"), Edges: "1-2=2.5 2>1"},
	{Name: "entities", Content: file(`node [ id 1 label "Zo&#235; &amp; [R&D]" ] ` + edge), Edges: "Zoë & [R&D]-2=2.5"},
	{Name: "tight", Content: `GRAPH[EDGE[SOURCE"a"TARGET"b"Value 1E2]]`, Edges: "a-b=100"},
	{Name: "comments", Content: "\ufeff# edge [\r\n" + file("# ]\r"+edge), Edges: "1-2=2.5"},
	{Name: "bad weight", Content: file("\redge [ source 1 target 2 weight NAN ]"), Edges: "1-2 invalid nan on line 3"},
	{
		Name:    "list as weight",
		Content: file("edge [ source 1 target 2 weight [ a 1 ] ]"),
		Edges:   "1-2 invalid [ on line 2",
	},

	{Name: "cut short", Content: "graph [\n" + edge, Error: "file:2:…cut short"},
	{Name: "bracket missing", Content: file("node [ id 1\n" + edge + "]"), Error: "file:3:…inside a node"},
	{Name: "bracket too many", Content: file(edge + "] " + edge), Error: `file:2:…"]"`},
	{Name: "open quote", Content: file(`node [ id 1 label "Ada ]`), Error: "file:2:…quote"},
	{Name: "no quotes", Content: file(`node [ id 1 label Ada Byron ]`), Error: `file:2:…"Byron"…quotes`},
	{Name: "no id", Content: file(`node [ label "Ada" ]`), Error: "file:2:…no id"},
	{Name: "repeated id", Content: file(nodes + nodes), Error: "listed again"},
	{Name: "no target", Content: file("edge [ source 1 ]"), Error: "file:2:…target"},
	{Name: "two weights", Content: file("edge [ source 1 target 2 weight 1 weight 2 ]"), Error: "several values"},
	{Name: "no direction", Content: file(`directed "yes"`), Error: `"yes"`},
	{Name: "two graphs", Content: file(edge) + file(edge), Error: "more than one graph"},
	{Name: "Latin-1", Content: file("node [ id 1 label \"Zo\xeb\" ]"), Error: "file:2:…encoding"},
	{Name: "too deep", Content: file(strings.Repeat("a [ ", 300)), Error: "limit of 200"},
	{Name: "empty", Error: "no graph"},
}

func TestRead(t *testing.T) { readertest.Run(t, Plugin{}, cases) }

func FuzzRead(f *testing.F) { readertest.Fuzz(f, Plugin{}, cases, nil) }

func BenchmarkGML(b *testing.B) {
	readertest.Benchmark(b, Plugin{}, readertest.Format{
		Start: "graph [\n",
		Node:  "  node [\n    id %d\n    label \"p%[1]d\"\n  ]\n",
		Edge:  "  edge [\n    source %d\n    target %d\n    weight %d\n  ]\n",
		End:   "]\n",
	}.Write, nil)
}

func TestNANAmongCapitalsIsAssumedToBeAName(t *testing.T) {
	content := file(`node [ id 1 label "ADA" ] node [ id 2 label "BORIS" ] ` + nan)
	n, err := readertest.Read(t, Plugin{}, readertest.File(t, content), nil)
	if err != nil || len(n.Assumptions) != 1 {
		t.Fatalf("got %v, %v", n, err)
	}
}
