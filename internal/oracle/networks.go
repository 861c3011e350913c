package oracle

import (
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/graph"
)

// Build returns a graph of n nodes whose weights are their shares of strength.
func Build(n int, directed bool, edges []graph.Edge) *graph.Graph {
	g := &graph.Graph{Directed: directed, Edges: graph.Merge(n, edges, directed)}
	for i := range n {
		g.Names = append(g.Names, fmt.Sprintf("n%05d", i))
	}
	return Weigh(g, g.Strengths())
}

// Weigh returns g with node weights in proportion to those given.
func Weigh(g *graph.Graph, weights []float64) *graph.Graph {
	weighted := *g
	weighted.Weights = floats.ScaleTo(make([]float64, len(weights)), 1/floats.Sum(weights), weights)
	return &weighted
}

// Skew returns g with node weights spread at random over some powers of ten.
func Skew(g *graph.Graph, decades float64, random *rand.Rand) *graph.Graph {
	weights := make([]float64, g.Len())
	for i := range weights {
		weights[i] = math.Pow(10, -decades*random.Float64())
	}
	return Weigh(g, weights)
}

// Edge is a graph.Edge between ints.
func Edge(from, to int, weight float64) graph.Edge {
	return graph.Edge{From: int32(from), To: int32(to), Weight: weight}
}

// Joining returns the unweighted graph that joins j < i where joined says so.
func Joining(n int, joined func(i, j int) bool) *graph.Graph {
	var edges []graph.Edge
	for i := range n {
		for j := range i {
			if joined(i, j) {
				edges = append(edges, Edge(i, j, 1))
			}
		}
	}
	return Build(n, false, edges)
}

// Path joins each node to the next.
func Path(n int) *graph.Graph { return Joining(n, func(i, j int) bool { return i == j+1 }) }

// Cycle is a Path with its ends joined.
func Cycle(n int) *graph.Graph {
	return Joining(n, func(i, j int) bool { return i == j+1 || i == j+n-1 })
}

// Star joins node 0 to the others.
func Star(n int) *graph.Graph { return Joining(n, func(_, j int) bool { return j == 0 }) }

// Clique joins every pair.
func Clique(n int) *graph.Graph { return Joining(n, func(int, int) bool { return true }) }

// Random returns a strongly connected graph: a cycle in random order and some
// more edges, loops among them, that favour a few hubs.
func Random(n, more int, directed bool, random *rand.Rand) *graph.Graph {
	var edges []graph.Edge
	order := random.Perm(n)
	for i := range n {
		edges = append(edges, Edge(order[i], order[(i+1)%n], 1+random.ExpFloat64()))
	}
	for range more {
		edges = append(edges, Edge(random.IntN(n), random.IntN(1+random.IntN(n)), 3*random.ExpFloat64()))
	}
	return Build(n, directed, edges)
}
