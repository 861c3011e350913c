package match

import (
	"cmp"
	"context"
	"slices"

	"rvf/framework/graph"
)

// Version is a network as it is matched: Keys are in bytewise order.
type Version struct {
	Name  string
	Graph *graph.Graph
	Keys  []string
}

func (v Version) find(key string) (int, bool) { return slices.BinarySearch(v.Keys, key) }

// Entry is a name that some version lacks, with what it may stand for.
type Entry struct {
	Node
	// Network is the first version that has the name.
	Network string
	// Partners are names in earlier versions, the best first.
	Partners []Partner
	// Likely says that the first partner is good and has no close rival.
	Likely bool

	key     string
	holders []int // the versions that have it
	claimed bool  // it is another's likely partner
}

// Partner is a name that an Entry may stand for.
type Partner struct {
	*Entry
	Score float64
	Why   string
	// SimilarTies says that the two are joined alike to the matched nodes.
	SimilarTies bool
}

// Draft matches each version's new names against those of the versions before
// it. It returns the likely entries, then the other unmatched ones, each by weight.
func Draft(ctx context.Context, versions []Version) ([]*Entry, error) {
	var entries []*Entry
	byKey := map[string]*Entry{}
	for k, v := range versions {
		for i, key := range v.Keys {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if byKey[key] == nil {
				node := NewNode(v.Graph.Names[i], v.Graph.Weights[i])
				byKey[key] = &Entry{Node: node, Network: v.Name, key: key}
				entries = append(entries, byKey[key])
			}
			byKey[key].holders = append(byKey[key].holders, k)
		}
	}
	known := newPool() // indexed like entries, which are in the order of their first versions
	for k, v := range versions {
		fresh := entries[len(known.nodes):]
		if end := slices.IndexFunc(fresh, func(e *Entry) bool { return e.holders[0] > k }); end >= 0 {
			fresh = fresh[:end]
		}
		if k > 0 && len(fresh) > 0 {
			suggestByName(ctx, known, entries, fresh, v)
			suggestBySpelling(entries[:len(versions[0].Keys)], fresh)
			suggestByTies(versions[0], v, byKey)
		}
		if k == len(versions)-1 {
			break // no later version looks for these names
		}
		for _, e := range fresh {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			known.add(e.Node)
		}
	}
	entries = slices.DeleteFunc(entries, func(e *Entry) bool { return len(e.holders) == len(versions) || e.claimed })
	slices.SortStableFunc(entries, func(a, b *Entry) int { return cmp.Compare(b.rank(), a.rank()) })
	return entries, ctx.Err()
}

func (e *Entry) rank() float64 {
	if e.Likely {
		return 1 + e.Weight
	}
	return e.Weight
}

// suggestByName seeks partners for the fresh names of v among the earlier ones that it lacks.
func suggestByName(ctx context.Context, known *pool, earlier, fresh []*Entry, v Version) {
	var nodes []Node
	for _, e := range fresh {
		nodes = append(nodes, e.Node)
	}
	free := func(i int) bool {
		_, held := v.find(earlier[i].key)
		return !held && !earlier[i].Likely
	}
	taken := map[int]bool{}
	for _, p := range known.rank(ctx, nodes, free) {
		e, partner := fresh[p.B], earlier[p.A]
		if taken[p.A] || meet(e, partner) {
			continue
		}
		e.Partners = append(e.Partners, Partner{Entry: partner, Score: p.Score, Why: p.Why})
		if p.Likely {
			e.Likely, partner.claimed, taken[p.A] = true, true, true
		}
	}
}

// meet reports whether a version has both names, which are then two nodes.
func meet(a, b *Entry) bool {
	return slices.ContainsFunc(a.holders, func(k int) bool {
		_, both := slices.BinarySearch(b.holders, k)
		return both
	})
}
