package corpus

import (
	"maps"
	"slices"

	"rvf/framework/result"
)

// adjust applies Benjamini and Hochberg's correction: with the m values in
// rising order, the i-th becomes the least m·p_j/j over j ≥ i.
func adjust(tests []*result.Relational) {
	// A permutation test has few possible values, so count them rather than sort the tests.
	counts := map[result.Number]int{}
	for _, test := range tests {
		counts[test.P]++
	}
	adjusted := make(map[result.Number]result.Number, len(counts))
	least, rank := result.Number(1), len(tests)
	for _, p := range slices.Backward(slices.Sorted(maps.Keys(counts))) {
		least = min(least, p*(result.Number(len(tests))/result.Number(rank)))
		adjusted[p] = least
		rank -= counts[p]
	}
	for _, test := range tests {
		test.PAdjusted = adjusted[test.P]
	}
}
