package iojson

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rvf/framework/sdk"
	"rvf/plugins/internal/readertest"
)

const (
	link  = `{"source": 0, "target": 1, "value": 2.5}`
	named = `{"name": "Ada"}, {"name": "Zo\u00eb"}`

	cytoscapeNode = `{"data": {"id": "a", "name": "Ada"}, "position": {"x": 1}}`
	cytoscapeEdge = `{"data": {"id": "e", "source": "a", "target": "b", "weight": 3}, "selected": false}`
)

func file(nodes, links string) string {
	return `{"nodes": [` + nodes + "],\n" + `"links": [` + links + `]}`
}

var cases = []readertest.Case{
	{Name: "ids before positions", Content: file(`{"id": 1, "label": "b"}, {"id": 0}`, link), Edges: "0-b=2.5"},
	{Name: "positions", Content: file(named, link), Edges: "Ada-Zoë=2.5"},
	{Name: "positions of ids", Content: file(`{"id": "a"}, {"id": "b"}`, link), Edges: "a-b=2.5"},
	{Name: "names", Content: file(named, `{"source": "Zoë ", "target": "Ada"}`), Edges: "Zoë-Ada"},
	{Name: "node not listed", Content: file(`{"id": "a"}`, `{"source": "a", "target": "b"}`), Edges: "a-b"},
	{Name: "tuples", Content: file(`{"id": [0, 1]}`, `{"source": [0, 1], "target": [0, 2]}`), Edges: "[0, 1]-[0, 2]"},
	{
		Name:    "any order",
		Content: `{"edges": [` + link + `], "directed": true, "nodes": [` + named + `]}`,
		Edges:   "Ada>Zoë=2.5",
	},
	{Name: "flat list", Content: "[" + cytoscapeEdge + "," + cytoscapeNode + "]", Edges: "Ada-b=3"},
	{
		Name:    "elements",
		Content: `{"data": {}, "elements": {"nodes": [` + cytoscapeNode + `], "edges": [` + cytoscapeEdge + `]}}`,
		Edges:   "Ada-b=3",
	},
	{
		Name:    "ids chosen",
		Content: "[" + cytoscapeEdge + "," + cytoscapeNode + "]",
		Options: sdk.Options{"name": "id"},
		Edges:   "a-b=3",
	},
	{
		Name:    "Python's NaN",
		Content: file(`{"name": "\"NaN", "x": -Infinity}, {"name": "b", "x": NaN}`, link),
		Edges:   `"NaN-b=2.5`,
	},
	{
		Name:    "null weight",
		Content: file(named, link+`, {"source": 1, "target": 0, "value": null}`),
		Edges:   "Ada-Zoë=2.5 Zoë-Ada",
	},
	{
		Name:    "bad weight",
		Content: file(named, `{"source": 1, "target": 0, "value": NaN}`),
		Edges:   "Zoë-Ada invalid NaN on line 2",
	},

	{Name: "no such position", Content: file(`{"name": "a"}`, link), Error: `file:2:…"1"`},
	{Name: "no target", Content: file(named, `{"source": 0}`), Error: "file:2:…target"},
	{Name: "drawn by D3", Content: file(named, `{"source": {"index": 0}, "target": 1}`), Error: "whole node"},
	{Name: "repeated id", Content: file(`{"id": 0}, {"id": 0}, {"id": 1}`, link), Error: "listed again"},
	{Name: "two lists", Content: `{"links": [` + link + `], "edges": [` + link + `]}`, Error: "two lists"},
	{Name: "matrix", Content: "[[0, 1], [1, 0]]", Error: "list of objects"},
	{Name: "adjacency", Content: `{"nodes": [], "adjacency": []}`, Error: "node_link_data"},
	{Name: "no direction", Content: `{"directed": "both"}`, Error: "both"},
	{Name: "comma too many", Content: file(named, link+","), Error: "file:2:…not valid JSON"},
	{Name: "cut short", Content: strings.TrimSuffix(file(named, link), "]}"), Error: "file:2:…cut short"},
	{Name: "two documents", Content: file(named, link) + "{}", Error: "more follows"},
	{Name: "empty", Error: "empty"},
}

func TestRead(t *testing.T) { readertest.Run(t, Plugin{}, cases) }

func TestIsNetwork(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.json")
	for content, want := range map[string]bool{
		file(named, link):                             true,
		"[" + cytoscapeEdge + "]":                     true,
		`{"graph": {"x": NaN}, "nodes": [{"id": 1}, `: true,
		`{"networks": [{"nodes": "a.csv"}]}`:          false,
		`{"nodes": "a.csv", "networks": []}`:          false,
		`{"netwroks": []}`:                            false,
		"":                                            false,
	} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if IsNetwork(path) != want {
			t.Errorf("%s: want %v", content, want)
		}
	}
}

func FuzzRead(f *testing.F) { readertest.Fuzz(f, Plugin{}, cases, nil) }

func BenchmarkJSON(b *testing.B) {
	readertest.Benchmark(b, Plugin{}, readertest.Format{
		Start: `[`,
		Edge:  `{"source": "p%d", "target": "p%d", "weight": %d}, `,
		End:   `{"id": "p0"}]`,
	}.Write, nil)
}

func TestUndeclaredDirectionIsAnAssumption(t *testing.T) {
	const links = `"links": [{"source": "a", "target": "b", "value": 1}, {"source": "b", "target": "a", "value": 2},
		{"source": "a", "target": "c", "value": 3}, {"source": "c", "target": "a", "value": 4}]}`
	for start, want := range map[string]int{"{": 1, `{"directed": false, `: 0} {
		n, err := readertest.Read(t, Plugin{}, readertest.File(t, start+links), nil)
		if err != nil || len(n.Assumptions) != want {
			t.Errorf("%s: got %+v, %v", start, n, err)
		}
	}
}
