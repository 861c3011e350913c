package builder

import (
	"math"

	"rvf/framework/sdk"
)

// KeepEdges removes the other edges from every column of a network.
func KeepEdges(n *sdk.Network, keep func(from, to int32) bool) {
	kept := make([]bool, len(n.From))
	for i, from := range n.From {
		kept[i] = keep(from, n.To[i])
	}
	n.From, n.To, n.Lines = compact(n.From, kept), compact(n.To, kept), compact(n.Lines, kept)
	n.Arrows, n.Part = compact(n.Arrows, kept), compact(n.Part, kept)
	for i := range n.Attributes {
		n.Attributes[i].Values = compact(n.Attributes[i].Values, kept)
	}
}

func compact[T any](column []T, kept []bool) []T {
	size := 0
	for i, value := range column {
		if kept[i] {
			column[size] = value
			size++
		}
	}
	return column[:size]
}

// NoteTriangle says when a matrix is directed only because one of its triangles is empty.
func NoteTriangle(n *sdk.Network, options sdk.Options) {
	var above, below bool
	for i, from := range n.From {
		above, below = above || from < n.To[i], below || from > n.To[i]
	}
	if above != below && options["directed"] == nil {
		n.Assumef("only one triangle of the matrix is filled, so its edges run one way; " +
			"if they are mutual, set the option directed: false")
	}
}

// NoteBothWays says when a file that declares no direction seems to have one.
func NoteBothWays(n *sdk.Network, options sdk.Options) {
	var weights []float64
	if chosen := n.LikelyWeight(options); chosen >= 0 {
		weights = n.Attributes[chosen].Values
	}
	if options["directed"] != nil {
		return
	}
	switch many, symmetric := comesBothWays(n, weights); {
	case many && symmetric && options["min_weight"] != nil:
		n.Assumef("each pair comes in both orders, so min_weight is compared with twice its weight; " +
			"double min_weight if you mean one row's, and set the option directed: false to confirm this")
	case many && !symmetric:
		n.Assumef("many pairs come in both orders, and their weights are summed, since nothing says that the edges " +
			"have a direction; set the option directed to true to keep it, or to false to confirm this")
	}
}

// comesBothWays reports whether an edge list gives many of its pairs in both
// orders, and whether it is simply a symmetric network written twice. weights may be nil.
func comesBothWays(n *sdk.Network, weights []float64) (many, symmetric bool) {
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
	return both >= 2 && 10*both >= len(sums), uneven == 0
}
