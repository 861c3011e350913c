package rv

import (
	"cmp"
	"math"
	"slices"

	"rvf/framework/graph"
	"rvf/framework/linalg"
)

// What a change must reach to be worth a sentence.
const (
	// leastChange is its size beside the length of the node's row of R/‖R‖, in the version where that is longer.
	leastChange = 0.15
	// The tie must grow or shrink by leastTieRatio, and by leastTieGap of the node's ties.
	leastTieRatio, leastTieGap = 1.5, 0.03
)

// Company returns the shared nodes that one is closer to in B than in A, and those that it is farther from,
// whatever their prominence. These are the largest entries, largest first, of its row of R_B/‖R_B‖ − R_A/‖R_A‖.
//
// Two nodes also move when their other ties change. So that the edges bear a statement out, a node is named
// only if the tie between the two has changed in the same direction. The graphs are the versions'.
// Both lists are empty for a node that is not shared, and where r has no value.
func (c *Comparison) Company(node Node, graphA, graphB *graph.Graph, most int) (closer, farther []Node) {
	k, shared := slices.BinarySearch(c.a.nodes, int32(node.A))
	if !shared || math.IsNaN(c.R) {
		return nil, nil
	}
	before := c.a.unitRelations(k, c.h, c.relations.aa)
	after := c.b.unitRelations(k, c.h, c.relations.bb)
	least := leastChange * math.Sqrt(max(linalg.Dot(before, before), linalg.Dot(after, after)))
	change := func(l int) float64 { return after[l] - before[l] }

	var changed []int
	for l := range c.h {
		if math.Abs(change(l)) > max(least, resolution) {
			changed = append(changed, l)
		}
	}
	slices.SortStableFunc(changed, func(l, m int) int { return cmp.Compare(math.Abs(change(m)), math.Abs(change(l))) })
	tiesA, tiesB := tiesOf(graphA, c.a.nodes[k]), tiesOf(graphB, c.b.nodes[k])
	for _, l := range changed {
		i, j := c.a.nodes[l], c.b.nodes[l]
		switch {
		case change(l) > 0 && tiesB[j].clearlyExceeds(tiesA[i]):
			closer = append(closer, Node{int(i), int(j)})
		case change(l) < 0 && tiesA[i].clearlyExceeds(tiesB[j]):
			farther = append(farther, Node{int(i), int(j)})
		}
	}
	return closer[:min(most, len(closer))], farther[:min(most, len(farther))]
}

// unitRelations returns row k of R/‖R‖ as scalar products, which are high where nodes are close.
func (s *side) unitRelations(k int, h []float64, squaredNorm float64) []float64 {
	row := make([]float64, len(h))
	s.ScalarProducts(row, int(s.nodes[k]), s.nodes)
	for l, product := range row {
		row[l] = math.Sqrt(h[k]*h[l]/squaredNorm) * (product - s.fit[k] - s.fit[l])
	}
	row[k] = 0
	return row
}

// tie is the weight between two nodes, as a part of the first one's ties and of the whole network's.
type tie struct{ ofNode, ofNetwork float64 }

func (t tie) clearlyExceeds(other tie) bool {
	return t.ofNode >= max(leastTieRatio*other.ofNode, other.ofNode+leastTieGap) &&
		t.ofNetwork >= leastTieRatio*other.ofNetwork
}

// tiesOf returns a node's ties, in either direction, by their other end.
func tiesOf(g *graph.Graph, node int32) map[int32]tie {
	weights := map[int32]float64{}
	var own, total float64
	for _, e := range g.Edges {
		total += e.Weight
		if (e.From == node) != (e.To == node) {
			weights[e.From+e.To-node] += e.Weight
			own += e.Weight
		}
	}
	ties := make(map[int32]tie, len(weights))
	for other, weight := range weights {
		ties[other] = tie{weight / own, weight / total}
	}
	return ties
}
