package bulk

import (
	"slices"
	"testing"
)

// Pages are given back whole, so one that an array only partly covers must stay.
func TestReleaseSparesTheNeighbours(t *testing.T) {
	const before, length = 3, 2*hugePage + 5
	all := Make[byte](before + length + 100)
	for i := range all {
		all[i] = 1
	}
	Release(all[before : before+length])
	if slices.Contains(all[:before], 0) || slices.Contains(all[before+length:], 0) {
		t.Error("bytes beside the array were lost")
	}
}
