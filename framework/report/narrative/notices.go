package narrative

import (
	"slices"

	"rvf/framework/result"
)

// Varied chooses up to limit notices, taking each kind in turn so that a
// frequent kind hides no other, and returns them in their first order.
func Varied(notices []result.Notice, limit int) []result.Notice {
	if len(notices) <= limit {
		return notices
	}
	seen := map[string]int{}
	turn, order := make([]int, len(notices)), make([]int, len(notices))
	for i, notice := range notices {
		turn[i], order[i] = seen[notice.Kind], i
		seen[notice.Kind]++
	}
	slices.SortStableFunc(order, func(a, b int) int { return turn[a] - turn[b] })
	slices.Sort(order[:limit])
	chosen := make([]result.Notice, limit)
	for i := range chosen {
		chosen[i] = notices[order[i]]
	}
	return chosen
}
