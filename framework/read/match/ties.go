package match

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// No spelling links Ned to Eddard, but their ties do.
const (
	anchorCount  = 200 // the heaviest matched nodes, against which ties are measured
	leadCount    = 30  // the heaviest unmatched nodes, whose ties are compared
	fewestAnchor = 5
	alikeTies    = 0.7 // the least cosine
)

// suggestByTies offers, for a heavy node of b without a likely partner, the node
// of a whose ties to the matched nodes are most like its own, if that is mutual.
// Such a partner is only ever a candidate.
func suggestByTies(a, b Version, entries map[string]*Entry) {
	var anchors [][2]int
	matched := [2][]bool{make([]bool, len(a.Keys)), make([]bool, len(b.Keys))}
	for _, j := range HeaviestFirst(b.Graph.Weights, b.Graph.Weights) {
		e := entries[b.Keys[j]]
		if e.Likely {
			e = e.Partners[0].Entry
		}
		i, ok := a.find(e.key)
		matched[1][j] = ok || e.Network != b.Name
		if ok {
			anchors, matched[0][i] = append(anchors, [2]int{i, j}), true
		}
	}
	anchors = anchors[:min(len(anchors), anchorCount)]
	if len(anchors) < fewestAnchor {
		return
	}
	leadsA, leadsB := leads(a, matched[0], anchors, 0), leads(b, matched[1], anchors, 1)
	for _, y := range leadsB {
		x, cosine := nearest(y, leadsA)
		if cosine < alikeTies {
			continue
		}
		e, partner := entries[y.key], entries[x.key]
		if back, _ := nearest(x, leadsB); back.key != y.key || meet(e, partner) {
			continue
		}
		why := "similar ties"
		if i := slices.IndexFunc(e.Partners, func(p Partner) bool { return p.Entry == partner }); i >= 0 {
			why = e.Partners[i].Why + ", and similar ties"
			e.Partners = slices.Delete(e.Partners, i, i+1)
		}
		best := Partner{Entry: partner, Score: likely * cosine, Why: why, SimilarTies: true}
		e.Partners = slices.Insert(e.Partners, 0, best)
	}
}

// lead is a heavy unmatched node. ties holds the root of its weight to each anchor.
type lead struct {
	key    string
	weight float64
	ties   []float64
}

func leads(v Version, matched []bool, anchors [][2]int, side int) (leads []lead) {
	anchorAt := slices.Repeat([]int{-1}, len(v.Keys))
	for k, anchor := range anchors {
		anchorAt[anchor[side]] = k
	}
	ties := make([][]float64, len(v.Keys))
	for _, i := range HeaviestFirst(v.Graph.Weights, v.Graph.Weights) {
		if !matched[i] && len(leads) < leadCount {
			ties[i] = make([]float64, len(anchors))
			leads = append(leads, lead{v.Keys[i], v.Graph.Weights[i], ties[i]})
		}
	}
	for _, e := range v.Graph.Edges {
		for _, ends := range [2][2]int32{{e.From, e.To}, {e.To, e.From}} {
			if own, k := ties[ends[0]], anchorAt[ends[1]]; own != nil && k >= 0 {
				own[k] += math.Sqrt(e.Weight)
			}
		}
	}
	return leads
}

// nearest compares nodes that are within a factor of 3 in weight.
func nearest(x lead, others []lead) (best lead, cosine float64) {
	for _, y := range others {
		c := floats.Dot(x.ties, y.ties) / (floats.Norm(x.ties, 2) * floats.Norm(y.ties, 2))
		if c > cosine && max(x.weight, y.weight) <= 3*min(x.weight, y.weight) {
			best, cosine = y, c
		}
	}
	return best, cosine
}
