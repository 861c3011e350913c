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
	if !directed {
		for i, e := range edges {
			edges[i].From, edges[i].To = max(e.From, e.To), min(e.From, e.To)
		}
	}
	if len(edges) < n/8 { // too few to repay a pass over the nodes
		slices.SortFunc(edges, Compare)
	} else {
		countingSort(n, edges)
	}
	return sumRepeats(edges)
}

// Compare orders edges as Graph.Edges does.
func Compare(a, b Edge) int {
	return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To))
}

func countingSort(n int, edges []Edge) {
	byFrom, byTo := make([]int, n+1), make([]int, n+1)
	for _, e := range edges {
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
}

func sumRepeats(edges []Edge) []Edge {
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
	sub := &Graph{Directed: g.Directed, Edges: among(g.Edges, renumber(keep))}
	for i, name := range g.Names {
		if keep[i] {
			sub.Names = append(sub.Names, name)
		}
	}
	return sub
}

// renumber gives each kept node its new index, and the others -1.
func renumber(keep []bool) []int32 {
	index, next := make([]int32, len(keep)), int32(0)
	for i, kept := range keep {
		index[i] = -1
		if kept {
			index[i] = next
			next++
		}
	}
	return index
}

// among returns the edges between kept nodes, renumbered.
func among(edges []Edge, index []int32) []Edge {
	kept := bulk.Make[Edge](len(edges))[:0]
	for _, e := range edges {
		if from, to := index[e.From], index[e.To]; from >= 0 && to >= 0 {
			kept = append(kept, Edge{from, to, e.Weight})
		}
	}
	if len(kept) < len(edges)/2 {
		return slices.Clone(kept)
	}
	return kept
}
