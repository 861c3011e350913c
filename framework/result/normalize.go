package result

import (
	"cmp"
	"slices"
)

// Normalize puts the lists that a run fills into their one order, and drops
// repeats, so that a merge of shards equals a single run. It needs the Settings.
func (r *Result) Normalize() {
	network, distance := ranking{}, ranking{}
	for i, name := range r.Settings.Networks {
		network[name] = i + 1
	}
	for i, d := range r.Distances {
		distance[d.Label] = i + 1
	}
	notices := func(a, b *Notice) int {
		return cmp.Or(
			network.compare(a.Network, b.Network),
			network.compare(a.Other, b.Other),
			distance.compare(a.Label, b.Label),
			cmp.Compare(a.Kind, b.Kind),
			cmp.Compare(a.Message, b.Message),
		)
	}
	arrange(&r.Skipped, notices)
	arrange(&r.Warnings, notices)
	arrange(&r.Failures, notices)
	arrange(&r.Plugins, func(a, b *Plugin) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
	})
	// Of the records of one network, the first is kept, so those with a drawing go first.
	slices.SortStableFunc(r.Networks, func(a, b Network) int { return lacksDrawing(a) - lacksDrawing(b) })
	slices.SortStableFunc(r.Networks, func(a, b Network) int { return network.compare(a.Name, b.Name) })
	r.Networks = slices.CompactFunc(r.Networks, func(a, b Network) bool { return a.Name == b.Name })
	if r.Networks == nil {
		r.Networks = []Network{}
	}
	arrange(&r.Agreements, func(a, b *Agreement) int {
		return cmp.Or(
			network.compare(a.Network, b.Network),
			distance.compare(a.First, b.First),
			distance.compare(a.Second, b.Second),
		)
	})
	arrange(&r.Embeddings, func(a, b *Embedding) int {
		return cmp.Or(distance.compare(a.Label, b.Label), network.compare(a.Network, b.Network))
	})
	arrange(&r.Comparisons, func(a, b *Comparison) int {
		return cmp.Or(distance.compare(a.Label, b.Label), network.compare(a.A, b.A), network.compare(a.B, b.B))
	})
}

func lacksDrawing(n Network) int {
	if n.Drawing == nil {
		return 1
	}
	return 0
}

// ranking gives names their places, from 1. An empty name comes first.
type ranking map[string]int

func (places ranking) compare(a, b string) int {
	if a == b {
		return 0
	}
	return places[a] - places[b]
}

// arrange sorts a list, drops its repeats, and makes it an empty array in JSON if it is nil.
func arrange[T any](list *[]T, compare func(a, b *T) int) {
	items := *list
	if items == nil {
		*list = []T{}
	}
	for i := 1; i < len(items); i++ {
		if compare(&items[i-1], &items[i]) >= 0 {
			slices.SortFunc(items, func(a, b T) int { return compare(&a, &b) })
			*list = slices.CompactFunc(items, func(a, b T) bool { return compare(&a, &b) == 0 })
			return
		}
	}
}
