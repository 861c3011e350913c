package iocsv

import (
	"math"
	"slices"

	"rvf/framework/sdk"
)

// isSymmetric allows for the rounding of the program that computed the matrix.
// Each node's edges must lie together, sorted by target.
func isSymmetric(n *sdk.Network) bool {
	type span struct{ start, end int }
	rows := make([]span, len(n.Nodes))
	for i, from := range n.From {
		if rows[from].end == 0 {
			rows[from].start = i
		}
		rows[from].end = i + 1
	}
	// Taken by source, each edge's mirror is the first of its row that is still unmatched.
	values, unmatched := n.Attributes[0].Values, slices.Clone(rows)
	for from, row := range rows {
		for i := row.start; i < row.end; i++ {
			mirror := &unmatched[n.To[i]]
			if mirror.start == mirror.end || int(n.To[mirror.start]) != from {
				return false
			}
			if math.Abs(values[mirror.start]-values[i]) > 1e-12*math.Abs(values[i]) {
				return false
			}
			mirror.start++
		}
	}
	return true
}

func isTriangular(n *sdk.Network) bool {
	var above, below bool
	for i, from := range n.From {
		above, below = above || from < n.To[i], below || from > n.To[i]
	}
	return above != below
}

// keepEdges removes the other edges of a matrix.
func keepEdges(n *sdk.Network, keep func(from, to int32) bool) {
	values, kept := n.Attributes[0].Values, 0
	for i := range n.From {
		if keep(n.From[i], n.To[i]) {
			n.From[kept], n.To[kept], n.Lines[kept], values[kept] = n.From[i], n.To[i], n.Lines[i], values[i]
			kept++
		}
	}
	n.From, n.To, n.Lines, n.Attributes[0].Values = n.From[:kept], n.To[:kept], n.Lines[:kept], values[:kept]
}

// comesBothWays reports whether an edge list gives many of its pairs in both
// orders, and is not simply a symmetric network written twice. weights may be nil.
func comesBothWays(n *sdk.Network, weights []float64) bool {
	// A long list is judged on the pairs whose hash is low, so that both orders are in the sample.
	const sampled = 2000
	most := min(len(n.From), len(n.Nodes)*len(n.Nodes))
	limit := math.MaxUint64 / uint64(most/sampled+1)
	sums := map[uint64][2]float64{}
	for i, from := range n.From {
		to := n.To[i]
		pair := uint64(min(from, to))<<32 | uint64(max(from, to))
		if pair*0x9e3779b97f4a7c15 > limit || from == to {
			continue
		}
		sum, order, weight := sums[pair], 0, 1.0
		if from > to {
			order = 1
		}
		if weights != nil {
			weight = weights[i]
		}
		sum[order] += weight
		sums[pair] = sum
	}
	var both, uneven int
	for _, sum := range sums {
		if sum[0] != 0 && sum[1] != 0 {
			both++
		}
		if math.Abs(sum[0]-sum[1]) > 1e-9*math.Abs(sum[0]) {
			uneven++
		}
	}
	return both >= 2 && 10*both >= len(sums) && uneven > 0
}
