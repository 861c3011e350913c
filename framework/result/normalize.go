package result

import (
	"cmp"
	"slices"
)

// Normalize puts the lists that a run fills into their one order, and drops
// repeats, so that a merge of shards equals a single run. It takes the names of
// all the configuration's networks.
func (r *Result) Normalize(networks []string) {
	// An empty name has rank 0, and comes first.
	network, distance := make(map[string]int, len(networks)), map[string]int{}
	for i, name := range networks {
		network[name] = i + 1
	}
	for i, d := range r.Distances {
		distance[d.Label] = i + 1
	}
	byRank := func(rank map[string]int, a, b string) int {
		if a == b {
			return 0
		}
		return rank[a] - rank[b]
	}
	notices := func(a, b *Notice) int {
		return cmp.Or(byRank(network, a.Network, b.Network), byRank(network, a.Other, b.Other), byRank(distance, a.Label, b.Label),
			cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Message, b.Message))
	}
	arrange(&r.Warnings, notices)
	arrange(&r.Failures, notices)
	arrange(&r.Plugins, func(a, b *Plugin) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name)) })
	arrange(&r.Networks, func(a, b *Network) int { return byRank(network, a.Name, b.Name) })
	arrange(&r.Agreements, func(a, b *Agreement) int {
		return cmp.Or(byRank(network, a.Network, b.Network), byRank(distance, a.First, b.First), byRank(distance, a.Second, b.Second))
	})
	arrange(&r.Embeddings, func(a, b *Embedding) int {
		return cmp.Or(byRank(distance, a.Label, b.Label), byRank(network, a.Network, b.Network))
	})
	arrange(&r.Comparisons, func(a, b *Comparison) int {
		return cmp.Or(byRank(distance, a.Label, b.Label), byRank(network, a.A, b.A), byRank(network, a.B, b.B))
	})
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
