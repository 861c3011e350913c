package input

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"rvf/framework/read/match"
	"rvf/framework/result"
	"rvf/internal/suggest"
)

// NamedByRowNumbers reports whether the names are mere row numbers, which
// "match: exact" has not vouched for.
func (n *Network) NamedByRowNumbers() bool { return n.rowNumbers }

// Comparable refuses to match two networks by names that are mere row numbers.
func Comparable(a, b *Network) error {
	if !a.rowNumbers || !b.rowNumbers {
		return nil
	}
	return fmt.Errorf("the nodes of %s and %s are named by row numbers (%s), which seldom mean the same in two files; "+
		"give each network a node table with the names (nodes: FILE; rvf init finds them), or set match: exact (--match exact) if the numbers do identify the nodes",
		a.Record.Name, b.Record.Name, suggest.List(a.Graph.Names, 3))
}

// A run looks for partners among each network's heaviest nodes only, and speaks
// where they hold enough weight to move RV.
const (
	searched       = 64
	notableWeight  = 0.01
	suggestedPairs = 3
	// Like ties are enough to pair two leads, but only where most of the cast is
	// shared: in a sequel, the new hero has the old one's ties.
	leadWeight, mostUnshared = 0.05, 0.3
)

// heavyNodes are parsed once, however many pairs a network is in.
type heavyNodes struct {
	once  sync.Once
	nodes []match.Node
	keys  []string
}

// heavyUnshared returns those of the heaviest nodes that have a word in their
// name and that other lacks.
func (n *Network) heavyUnshared(other *Network) (nodes []match.Node) {
	h := &n.heavy
	h.once.Do(func() {
		if !slices.ContainsFunc(n.Keys, match.HasWord) {
			return
		}
		order := match.HeaviestFirst(n.Graph.Weights, n.strengths)
		for _, i := range order[:min(searched, len(order))] {
			if match.HasWord(n.Keys[i]) {
				h.nodes, h.keys = append(h.nodes, match.NewNode(n.Graph.Names[i], n.Graph.Weights[i])), append(h.keys, n.Keys[i])
			}
		}
	})
	for i, key := range h.keys {
		if _, shared := slices.BinarySearch(other.Keys, key); !shared {
			nodes = append(nodes, h.nodes[i])
		}
	}
	return nodes
}

// MatchNotices warns where heavy unshared nodes have likely partners, or only
// one of the networks has names.
func MatchNotices(a, b *Network) []result.Notice {
	notice := result.Notice{Kind: "unmatched_names", Network: a.Record.Name, Other: b.Record.Name}
	if a.rowNumbers != b.rowNumbers {
		if b.rowNumbers {
			a, b = b, a
		}
		notice.Message = fmt.Sprintf("The nodes of %s are named by row numbers, and those of %s are not; give %[1]s a node table with the names (nodes: FILE).", a.Record.Name, b.Record.Name)
		return []result.Notice{notice}
	}
	x, y := a.heavyUnshared(b), b.heavyUnshared(a)
	var pairs [][2]match.Node
	if lacksLittleButALead(x) && lacksLittleButALead(y) {
		pairs = leadsWithLikeTies(a, b)
	}
	for _, p := range match.Rank(x, y) {
		if p.Likely {
			pairs = append(pairs, [2]match.Node{x[p.A], y[p.B]})
		}
	}
	var weightA, weightB float64
	var examples []string
	for _, p := range pairs {
		weightA, weightB = weightA+p[0].Weight, weightB+p[1].Weight
		if len(examples) < suggestedPairs {
			examples = append(examples, fmt.Sprintf("%q and %q", p[0].Name, p[1].Name))
		}
	}
	if max(weightA, weightB) < notableWeight {
		return nil
	}
	notice.Message = fmt.Sprintf("Some unshared nodes of %s and %s may be one node under two names, as %s. They hold %.0f%% and %.0f%% of the weight, "+
		"and RV is too low if they are the same; rvf match drafts an alias table.",
		a.Record.Name, b.Record.Name, strings.Join(examples, ", or "), 100*weightA, 100*weightB)
	return []result.Notice{notice}
}

func lacksLittleButALead(unshared []match.Node) bool {
	var weight float64
	for _, node := range unshared {
		weight += node.Weight
	}
	return len(unshared) > 0 && unshared[0].Weight >= leadWeight && weight <= mostUnshared
}

// leadsWithLikeTies finds what no spelling shows: a hero under a nickname.
func leadsWithLikeTies(a, b *Network) (pairs [][2]match.Node) {
	for _, e := range match.Draft([]match.Version{a.Version(), b.Version()}) {
		if !e.Likely && len(e.Partners) > 0 && e.Partners[0].LikeTies && min(e.Weight, e.Partners[0].Weight) >= leadWeight {
			pairs = append(pairs, [2]match.Node{e.Partners[0].Node, e.Node})
		}
	}
	return pairs
}

// Version is the network as its names are matched.
func (n *Network) Version() match.Version {
	return match.Version{Name: n.Record.Name, Graph: &n.Graph, Keys: n.Keys}
}
