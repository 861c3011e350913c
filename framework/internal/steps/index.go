package steps

import (
	"slices"

	"rvf/framework/read/input"
)

// Index lists the matching keys of an experiment's nodes, sorted. A node's
// place in it is its id, which is the same in every version.
type Index []string

// NewIndex skips networks that are nil.
func NewIndex(networks []*input.Network) Index {
	switch {
	case len(networks) > 1:
		half := len(networks) / 2
		return union(NewIndex(networks[:half]), NewIndex(networks[half:]))
	case len(networks) == 1 && networks[0] != nil:
		return networks[0].Keys
	}
	return nil
}

func union(a, b Index) Index {
	both := make(Index, 0, max(len(a), len(b)))
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] == b[0]:
			both, a, b = append(both, a[0]), a[1:], b[1:]
		case a[0] < b[0]:
			both, a = append(both, a[0]), a[1:]
		default:
			both, b = append(both, b[0]), b[1:]
		}
	}
	return append(append(both, a...), b...)
}

// IDs returns the ids of sorted keys, and skips the keys that no network has.
func (x Index) IDs(keys []string) []int32 {
	ids := make([]int32, 0, len(keys))
	next := 0
	for _, key := range keys {
		found := next < len(x) && x[next] == key
		if !found {
			var skipped int
			skipped, found = slices.BinarySearch(x[next:], key)
			next += skipped
		}
		if found {
			ids = append(ids, int32(next))
			next++
		}
	}
	return ids
}
