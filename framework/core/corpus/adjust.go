package corpus

import (
	"maps"
	"slices"
)

// AdjustP applies Benjamini and Hochberg's correction: with the m values in
// rising order, the i-th becomes the least m·p_j/j over j ≥ i.
func AdjustP(values []float64) []float64 {
	// A permutation test has few possible values, so count them rather than sort the tests.
	counts := map[float64]int{}
	for _, p := range values {
		counts[p]++
	}
	byValue := make(map[float64]float64, len(counts))
	least, rank := 1.0, len(values)
	for _, p := range slices.Backward(slices.Sorted(maps.Keys(counts))) {
		least = min(least, p*(float64(len(values))/float64(rank)))
		byValue[p] = least
		rank -= counts[p]
	}
	adjusted := make([]float64, len(values))
	for i, p := range values {
		adjusted[i] = byValue[p]
	}
	return adjusted
}
