package input

import (
	"maps"
	"slices"

	"rvf/framework/read/match"
	"rvf/internal/english"
	"rvf/internal/suggest"
)

// exclusion finds the nodes of cast.exclude, under their own names or their aliases.
type exclusion struct {
	names map[string]string // by key
	found map[string]bool
}

func newExclusion(names []string, key func(string) string) exclusion {
	e := exclusion{map[string]string{}, map[string]bool{}}
	for _, name := range names {
		e.names[key(name)] = name
	}
	return e
}

func (e exclusion) mark(nodes []node) {
	for i := range nodes {
		if _, ok := e.names[nodes[i].key]; ok {
			nodes[i].excluded, e.found[nodes[i].key] = true, true
		}
	}
}

// warnOfMisses tells a misspelt name from that of a node which this version lacks.
func (e exclusion) warnOfMisses(n *Network, nodes []node) {
	var missed, kept []string
	for _, key := range slices.Sorted(maps.Keys(e.names)) {
		if !e.found[key] {
			missed = append(missed, e.names[key])
		}
	}
	if len(missed) == 0 {
		return
	}
	n.notef("cast.exclude: not in this network: %s", suggest.List(missed, named))
	for _, group := range byKey(nodes) {
		if !group[0].excluded {
			kept = append(kept, group[0].name)
		}
	}
	for _, pair := range match.Rank(match.Unweighted(missed), match.Unweighted(kept)) {
		if pair.Likely {
			n.warnf("cast", "cast.exclude lists %q, which is no node here; if you mean %q, list that too",
				missed[pair.A], kept[pair.B])
		}
	}
}

// includedNodes marks the nodes of the graph that cast.exclude does not name.
func includedNodes(nodes []node, size int) []bool {
	included := make([]bool, size)
	for i, group := range byKey(nodes) {
		included[i] = !slices.ContainsFunc(group, isExcluded)
	}
	return included
}

func (n *Network) exclude(keep []bool) {
	if names := n.filter(keep); len(names) > 0 {
		n.notef("cast.exclude: %s removed: %s", english.Count(len(names), "node"), suggest.List(names, named))
	}
}

// keepTop keeps the k heaviest nodes. Ties go to the stronger, then by name.
func (n *Network) keepTop(k int) {
	if k == 0 || k >= n.Graph.Len() {
		return
	}
	strengths := n.measureStrengths()
	weights := n.given
	if weights == nil {
		weights = strengths
	}
	keep := make([]bool, n.Graph.Len())
	for _, i := range match.Heaviest(weights, strengths, k) {
		keep[i] = true
	}
	n.notef("cast.top: %s removed", english.Count(len(n.filter(keep)), "lighter node"))
}

// keepShared keeps the nodes that every network has. A node that this leaves
// without weight in one network is no longer shared, hence the rounds.
func keepShared(networks []*Network) {
	removed := make([]int, len(networks))
	for again := true; again; {
		again = false
		holders := map[string]int{}
		for _, n := range networks {
			for _, key := range n.Keys {
				holders[key]++
			}
		}
		for i, n := range networks {
			everywhere := marks(n.Keys, func(key string) bool { return holders[key] == len(networks) })
			unshared := len(n.filter(everywhere))
			removed[i] += unshared
			again = again || len(n.Keys) < len(everywhere)-unshared
		}
	}
	for i, n := range networks {
		n.notef("cast.shared: %s removed", english.Count(removed[i], "unshared node"))
	}
}
