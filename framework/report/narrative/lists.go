package narrative

import "slices"

// find returns the first item that matches, or nil.
func find[T any](items []T, match func(T) bool) *T {
	if i := slices.IndexFunc(items, match); i >= 0 {
		return &items[i]
	}
	return nil
}

// where returns the items that match.
func where[T any](items []T, match func(T) bool) (kept []T) {
	for _, item := range items {
		if match(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// howMany counts the items that match.
func howMany[T any](items []T, match func(T) bool) (n int) {
	for _, item := range items {
		if match(item) {
			n++
		}
	}
	return n
}

// each converts every item.
func each[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// atMost returns the first n items.
func atMost[T any](n int, items []T) []T { return items[:min(n, len(items))] }

// groupBy gathers the items that have the same key, in the order in which the keys first appear.
func groupBy[T any](items []T, key func(T) string) (groups [][]T) {
	place := map[string]int{}
	for _, item := range items {
		k := key(item)
		if _, seen := place[k]; !seen {
			place[k] = len(groups)
			groups = append(groups, nil)
		}
		groups[place[k]] = append(groups[place[k]], item)
	}
	return groups
}

// said drops the sentences that are empty.
func said(sentences ...string) []string {
	return where(sentences, func(sentence string) bool { return sentence != "" })
}
