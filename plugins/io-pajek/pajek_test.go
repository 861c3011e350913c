package iopajek

import (
	"testing"

	"rvf/framework/sdk"
	"rvf/plugins/internal/readertest"
)

const vertices = "*Vertices 3\n1 \"Ada B\" 0.1 0.2 ic Red\n2 b\n"

var cases = []readertest.Case{
	{Name: "edges", Content: vertices + "*Edges\n1 2 2.5\n2\t3\n", Edges: "Ada B-b=2.5 b-3=1"},
	{Name: "arcs and no edges", Content: "% a\r\n" + vertices + "*arcs\r\n\r\n2 3\r\n*Edges\r\n", Edges: "b>3"},
	{Name: "mixed lists", Content: vertices + "*Arcslist\n2 1 -3\n*Edgeslist\n3 2\n1", Edges: "b>Ada B b>3 3-b"},
	{Name: "settings", Content: vertices + "*Edges\n2 3 c Blue\n2 3 4 w 2\n2 3 [1-4]", Edges: "b-3=1 b-3=4 b-3=1"},
	{Name: "relations", Content: vertices + "*Arcs :1 \"likes\"\n2 3\n*Arcs\n2: 3 2", Edges: "b>3 3>b"},
	{Name: "symmetric matrix", Content: "*Vertices 2\n*Matrix\n0 4\n4 1", Edges: "2-1=4 2-2=1"},
	{Name: "wrapped matrix", Content: "*Vertices 2\n*Matrix\n0\n4 3\n0", Edges: "1>2=4 2>1=3"},
	{
		Name: "symmetric matrix with direction", Content: "*Vertices 2\n*Matrix\n0 4\n4 0",
		Options: sdk.Options{"directed": true}, Edges: "1>2=4 2>1=4",
	},
	{Name: "two kinds of node", Content: "*Vertices 3 1\n*Matrix\n5 6", Edges: "1-2=5 1-3=6"},
	{
		Name:    "project",
		Content: "*Partition p\n*Vertices 3\n1\n*Network n\n" + vertices + "*Edges\n2 3\n*Vector v\n*Vertices 3\n1 1",
		Edges:   "b-3",
	},
	{Name: "decimal comma", Content: vertices + "*Edges\n2 3 1,5", Edges: "b-3 invalid 1,5 on line 5"},
	{Name: "missing weight", Content: vertices + "*Edges\n2 3 NA c Red", Edges: "b-3 invalid NA on line 5"},

	{Name: "from 0", Content: vertices + "*Edges\n0 1", Error: `file:5:…"0"…1 to 3`},
	{Name: "no target", Content: vertices + "*Edges\n1", Error: "file:5:…target"},
	{Name: "no section", Content: vertices + "1 2", Error: "file:4:…*Edges"},
	{Name: "short matrix", Content: "*Vertices 2\n*Matrix\n0 4\n4", Error: "file:2:…3 values"},
	{Name: "missing cell", Content: "*Vertices 2\n*Matrix\n0 4\nNaN 0", Error: "file:4:…NaN"},
	{Name: "two networks", Content: vertices + vertices, Error: "file:4:…more than one network"},
	{Name: "unknown section", Content: vertices + "*Hyperedges", Error: "file:4:…unknown"},
	{Name: "too many vertices", Content: "*Vertices 2000001", Error: "limit of 2,000,000"},
	{Name: "an edge list", Content: "a b 1", Error: "file:1:…csv"},
	{Name: "empty", Error: "no *Vertices"},
}

func TestRead(t *testing.T) { readertest.Run(t, Plugin{}, cases) }

func TestSummedRelationsAreReported(t *testing.T) {
	n, err := readertest.Read(t, Plugin{}, readertest.File(t, vertices+"*Arcs :1\n1 2\n*Arcs :2\n1 2"), nil)
	if err != nil || len(n.Assumptions) != 1 {
		t.Fatalf("got %+v, %v", n, err)
	}
}

func FuzzRead(f *testing.F) { readertest.Fuzz(f, Plugin{}, cases, nil) }
