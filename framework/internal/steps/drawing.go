package steps

import (
	"cmp"
	"slices"

	"rvf/framework/graph"
	"rvf/framework/result"
)

// A drawing keeps each node's heaviest edge, and the heaviest others up to
// drawnEdges or one a node: more would only blacken a picture.
const drawnEdges = 2000

// Draw returns what a picture of a network needs.
func Draw(g *graph.Graph) *result.Drawing {
	strengths := g.Strengths()
	if g.Len() > ManyNodes {
		g, strengths = strongest(g, strengths)
	}
	chosen := append(heaviestEdges(g, max(drawnEdges, g.Len())), heaviestOfEachNode(g)...)
	slices.Sort(chosen)
	d := &result.Drawing{Nodes: g.Names, Strengths: strengths, From: []int32{}, To: []int32{}, Weights: []float64{}}
	for _, i := range slices.Compact(chosen) {
		e := g.Edges[i]
		d.From = append(d.From, e.From)
		d.To = append(d.To, e.To)
		d.Weights = append(d.Weights, e.Weight)
	}
	return d
}

// strongest returns the leading nodes with the edges among them, and their strengths in the whole network.
func strongest(g *graph.Graph, strengths []float64) (*graph.Graph, []float64) {
	least := lowestLeading(strengths)
	keep := make([]bool, g.Len())
	var kept []float64
	for i, strength := range strengths {
		if strength >= least && len(kept) < 2*leadingNodes { // a lattice has nothing but ties
			keep[i] = true
			kept = append(kept, strength)
		}
	}
	return g.Induced(keep), kept
}

// lowestLeading returns the least of the leadingNodes highest values.
func lowestLeading(values []float64) float64 {
	sorted := slices.Clone(values)
	slices.Sort(sorted)
	return sorted[len(sorted)-leadingNodes]
}

// heaviestEdges lists edges by their index, without loops.
func heaviestEdges(g *graph.Graph, limit int) (heaviest []int) {
	trim := func() {
		slices.SortFunc(heaviest, func(i, j int) int {
			return cmp.Or(cmp.Compare(g.Edges[j].Weight, g.Edges[i].Weight), i-j)
		})
		heaviest = heaviest[:min(limit, len(heaviest))]
	}
	var least float64
	for i, e := range g.Edges {
		if e.Weight <= least || e.From == e.To {
			continue
		}
		heaviest = append(heaviest, i)
		if len(heaviest) == 2*limit {
			trim()
			least = g.Edges[heaviest[limit-1]].Weight
		}
	}
	trim()
	return heaviest
}

func heaviestOfEachNode(g *graph.Graph) []int {
	edges, weights := slices.Repeat([]int{-1}, g.Len()), make([]float64, g.Len())
	for i, e := range g.Edges {
		if e.From == e.To {
			continue
		}
		if e.Weight > weights[e.From] {
			edges[e.From], weights[e.From] = i, e.Weight
		}
		if e.Weight > weights[e.To] {
			edges[e.To], weights[e.To] = i, e.Weight
		}
	}
	return slices.DeleteFunc(edges, func(i int) bool { return i < 0 })
}
