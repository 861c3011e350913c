package match

import (
	"cmp"
	"slices"
)

// HeaviestFirst orders nodes by weight, then by strength, then by index.
func HeaviestFirst(weights, strengths []float64) []int {
	return Heaviest(weights, strengths, len(weights))
}

// Heaviest returns the first k nodes of HeaviestFirst, without sorting the others.
func Heaviest(weights, strengths []float64, k int) []int {
	heavierFirst := func(i, j int) int {
		if weights[i] != weights[j] {
			return cmp.Compare(weights[j], weights[i])
		}
		return cmp.Or(cmp.Compare(strengths[j], strengths[i]), i-j)
	}
	order := make([]int, 0, min(2*k, len(weights)))
	bar := -1 // a node that k others are known to precede
	for i := range weights {
		if bar >= 0 && heavierFirst(bar, i) < 0 {
			continue
		}
		order = append(order, i)
		if len(order) > 2*k {
			slices.SortFunc(order, heavierFirst)
			order, bar = order[:k], order[k]
		}
	}
	slices.SortFunc(order, heavierFirst)
	return order[:min(k, len(order))]
}
