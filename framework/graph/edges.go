package graph

import (
	"cmp"
	"slices"

	"rvf/framework/internal/bulk"
)

// Merge puts edges between n nodes in the form of Graph.Edges: sorted, with
// repeats summed and zeros dropped. It reuses the slice. The sums do not depend
// on the order of the input.
func Merge(n int, edges []Edge, directed bool) []Edge {
	byFrom, byTo := make([]int, n+1), make([]int, n+1)
	for i := range edges {
		e := &edges[i]
		if !directed {
			e.From, e.To = max(e.From, e.To), min(e.From, e.To)
		}
		byFrom[e.From+1]++
		byTo[e.To+1]++
	}
	for i := range n {
		byFrom[i+1] += byFrom[i]
		byTo[i+1] += byTo[i]
	}
	// Two stable counting sorts, the minor key first.
	scratch := bulk.Make[Edge](len(edges))
	for _, e := range edges {
		scratch[byTo[e.To]] = e
		byTo[e.To]++
	}
	for _, e := range scratch {
		edges[byFrom[e.From]] = e
		byFrom[e.From]++
	}
	bulk.Release(scratch)

	merged := edges[:0]
	for len(edges) > 0 {
		repeats := 1
		for repeats < len(edges) && edges[repeats].From == edges[0].From && edges[repeats].To == edges[0].To {
			repeats++
		}
		if repeats > 2 {
			slices.SortFunc(edges[:repeats], func(a, b Edge) int { return cmp.Compare(a.Weight, b.Weight) })
		}
		sum := edges[0]
		for _, e := range edges[1:repeats] {
			sum.Weight += e.Weight
		}
		if sum.Weight != 0 {
			merged = append(merged, sum)
		}
		edges = edges[repeats:]
	}
	return merged
}

// Undirected returns the graph of (C + Cᵀ)/2, which is g itself if it is undirected.
func (g *Graph) Undirected() *Graph {
	if !g.Directed {
		return g
	}
	edges := slices.Clone(g.Edges)
	for i, e := range edges {
		if e.From != e.To {
			edges[i].Weight /= 2
		}
	}
	return &Graph{Names: g.Names, Weights: g.Weights, Edges: Merge(g.Len(), edges, false)}
}

// Induced returns the kept nodes, in their order, with the edges among them.
// It has no node weights.
func (g *Graph) Induced(keep []bool) *Graph {
	sub := &Graph{Directed: g.Directed}
	index := make([]int32, g.Len())
	for i, name := range g.Names {
		if keep[i] {
			index[i] = int32(sub.Len())
			sub.Names = append(sub.Names, name)
		}
	}
	for _, e := range g.Edges {
		if keep[e.From] && keep[e.To] {
			sub.Edges = append(sub.Edges, Edge{index[e.From], index[e.To], e.Weight})
		}
	}
	return sub
}
