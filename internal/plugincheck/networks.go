package plugincheck

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/graph"
	"rvf/framework/sdk"
)

// network is a test case, before it is fitted to a distance's needs.
type network struct {
	name    string
	graph   *sdk.Graph
	uniform bool // node weights; otherwise they are strengths
	// rare marks a case that only unusual settings produce, where a failure is a caution.
	rare bool
}

// networks are in order of size, so that the first to fail is a small one.
func networks(largest int) []network {
	all := []network{
		{name: "two nodes", graph: build(2, false, 0, 1)},
		{name: "path of 3", graph: build(3, false, 0, 1, 1, 2)},
		{name: "directed cycle of 3", graph: build(3, true, 0, 1, 1, 2, 2, 0)},
		{name: "directed, with a dead end", graph: build(3, true, 0, 1, 1, 0, 1, 2)},
		{name: "triangle with a loop", graph: build(3, false, 0, 1, 1, 2, 2, 0, 0, 0)},
		{name: "star of 4", graph: build(4, false, 0, 1, 0, 2, 0, 3)},
		{name: "cycle of 4", graph: build(4, false, 0, 1, 1, 2, 2, 3, 3, 0)},
		{name: "uniform node weights", graph: build(4, false, 0, 1, 1, 2, 2, 0, 2, 3), uniform: true},
		{name: "an isolated node", graph: build(4, false, 0, 1, 1, 2), uniform: true, rare: true},
		{name: "two components", graph: build(5, false, 0, 1, 1, 2, 3, 4)},
		{name: "path of 8", graph: build(8, false, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7)},
		{name: "directed, 20 nodes", graph: random(20, true)},
		{name: "30 nodes", graph: random(30, false)},
	}
	if largest > 30 {
		all = append(all, network{name: fmt.Sprintf("%d nodes", largest), graph: random(largest, false)})
	}
	return all
}

// build joins pairs of nodes by edges of unequal weights.
func build(n int, directed bool, ends ...int32) *sdk.Graph {
	g := &sdk.Graph{Directed: directed}
	for i := range n {
		g.Names = append(g.Names, fmt.Sprint("node", i+1))
	}
	for pair := range slices.Chunk(ends, 2) {
		g.Edges = append(g.Edges, sdk.Edge{From: pair[0], To: pair[1], Weight: float64(1 + len(g.Edges)%7)})
	}
	g.Edges = graph.Merge(n, g.Edges, directed)
	return g
}

// random is a ring, which connects it strongly, with chords that favour a few hubs.
func random(n int, directed bool) *sdk.Graph {
	rng := rand.New(rand.NewPCG(1, uint64(n)))
	var ends []int32
	for i := range int32(n) {
		ends = append(ends, i, (i+1)%int32(n))
		for range 2 {
			if j := rng.Int32N(1 + rng.Int32N(int32(n))); j != i {
				ends = append(ends, i, j)
			}
		}
	}
	return build(n, directed, ends...)
}

// fit returns the graph as a run would give it to a distance, or nil if a run would not.
func (w network) fit(needs sdk.Needs) *sdk.Graph {
	g := *w.graph
	if g.Len() < 2 || len(g.Edges) == 0 {
		return nil
	}
	if !needs.Direction {
		g = *g.Undirected()
	}
	if _, components := g.Components(true); needs.Connected && components > 1 {
		return nil
	}
	g.Weights = g.Strengths()
	if slices.Contains(g.Weights, 0) && !w.rare {
		return nil
	}
	if w.uniform {
		g.Weights = slices.Repeat([]float64{1}, g.Len())
	}
	floats.Scale(1/floats.Sum(g.Weights), g.Weights)
	return &g
}

// relabel moves node i, with its name and weight, to position[i].
func relabel(g *sdk.Graph, position []int) *sdk.Graph {
	moved := &sdk.Graph{Directed: g.Directed, Names: make([]string, g.Len()), Weights: make([]float64, g.Len())}
	for i, p := range position {
		moved.Names[p], moved.Weights[p] = g.Names[i], g.Weights[i]
	}
	for _, e := range g.Edges {
		e.From, e.To = int32(position[e.From]), int32(position[e.To])
		moved.Edges = append(moved.Edges, e)
	}
	moved.Edges = graph.Merge(g.Len(), moved.Edges, g.Directed)
	return moved
}

// edgeList shows a graph as a file that rvf reads.
func edgeList(g *sdk.Graph) string {
	const shown = 40
	kind := "undirected"
	if g.Directed {
		kind = "directed"
	}
	lines := []string{
		fmt.Sprintf("The smallest failing network found has %d nodes:", g.Len()),
		"source,target,weight,type",
	}
	for _, e := range g.Edges[:min(len(g.Edges), shown)] {
		lines = append(lines, fmt.Sprintf("%s,%s,%v,%s", g.Names[e.From], g.Names[e.To], e.Weight, kind))
	}
	if len(g.Edges) > shown {
		lines = append(lines, fmt.Sprintf("and %d more edges", len(g.Edges)-shown))
	}
	return strings.Join(lines, "\n    ")
}
