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
