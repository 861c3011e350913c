// Package graph holds the weighted network (f, C) that distances are computed on.
package graph

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// Edge joins two nodes, given by their index.
type Edge struct {
	From, To int32
	Weight   float64
}

// Graph is a network with node weights f and affinities C.
type Graph struct {
	Names []string
	// Weights is f: positive, and summing to 1.
	Weights  []float64
	Directed bool
	// Edges are sorted by From, then To, with positive weights and no repeats.
	// An undirected edge is listed once, with From ≥ To, and stands for both
	// c_ij and c_ji. A loop stands for c_ii.
	Edges []Edge
}

// Len returns the number of nodes.
func (g *Graph) Len() int { return len(g.Names) }

// Strengths returns (c_i• + c_•i)/2 for each node. Their sum is c_••.
func (g *Graph) Strengths() []float64 {
	strengths := make([]float64, g.Len())
	for rest := g.Edges; len(rest) > 0; {
		// A node's run of edges is summed in a register.
		from, sum := rest[0].From, 0.0
		for ; len(rest) > 0 && rest[0].From == from; rest = rest[1:] {
			w := rest[0].Weight
			if g.Directed || rest[0].To == from {
				w /= 2
			}
			sum += w
			strengths[rest[0].To] += w
		}
		strengths[from] += sum
	}
	return strengths
}

// Adjacency returns C as a dense matrix whose rows are the sources.
func (g *Graph) Adjacency() *mat.Dense {
	c := mat.NewDense(g.Len(), g.Len(), nil)
	for _, e := range g.Edges {
		c.Set(int(e.From), int(e.To), e.Weight)
		if !g.Directed {
			c.Set(int(e.To), int(e.From), e.Weight)
		}
	}
	return c
}

// Roots returns the square roots of weights.
func Roots(weights []float64) []float64 {
	roots := make([]float64, len(weights))
	for i, w := range weights {
		roots[i] = math.Sqrt(w)
	}
	return roots
}

// Reciprocals returns 1/x for each x.
func Reciprocals(values []float64) []float64 {
	reciprocals := make([]float64, len(values))
	for i, x := range values {
		reciprocals[i] = 1 / x
	}
	return reciprocals
}
