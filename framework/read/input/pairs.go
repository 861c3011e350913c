package input

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"rvf/framework/read/match"
	"rvf/framework/result"
	"rvf/internal/english"
)

// A run looks for partners among each network's heaviest nodes only, and speaks
// where they hold enough weight to move RV.
const (
	searched       = 64
	notableWeight  = 0.01
	suggestedPairs = 3
	// Similar ties are enough to pair two leads, but only where most of the cast is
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
		for _, i := range match.Heaviest(n.Graph.Weights, n.strengths, searched) {
			if match.HasWord(n.Keys[i]) {
				h.nodes = append(h.nodes, match.NewNode(n.Graph.Names[i], n.Graph.Weights[i]))
				h.keys = append(h.keys, n.Keys[i])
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
		notice.Message = fmt.Sprintf("The nodes of %s are named by row numbers, and those of %s are not; "+
			"give %[1]s a node table with the names (nodes: FILE).", a.Record.Name, b.Record.Name)
		return []result.Notice{notice}
	}
	x, y := a.heavyUnshared(b), b.heavyUnshared(a)
	var pairs [][2]match.Node
	if hasUnsharedLead(x) && hasUnsharedLead(y) {
		pairs = leadsWithSimilarTies(a, b)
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
	notice.Message = fmt.Sprintf("Some unshared nodes of %s and %s may be one node under two names, as %s. "+
		"They hold %s and %s of the weight, and RV is too low if they are the same; "+
		"rvf match drafts an alias table.",
		a.Record.Name, b.Record.Name, strings.Join(examples, ", or "),
		english.Percent(weightA), english.Percent(weightB))
	return []result.Notice{notice}
}

// hasUnsharedLead reports whether the unshared nodes include a lead, and yet hold little of the weight.
func hasUnsharedLead(unshared []match.Node) bool {
	var weight float64
	for _, node := range unshared {
		weight += node.Weight
	}
	return len(unshared) > 0 && unshared[0].Weight >= leadWeight && weight <= mostUnshared
}

// leadsWithSimilarTies finds what no spelling shows: a hero under a nickname.
func leadsWithSimilarTies(a, b *Network) (pairs [][2]match.Node) {
	versions := []match.Version{a.heaviestPart(), b.heaviestPart()}
	entries, _ := match.Draft(context.Background(), versions) // it fails only when cancelled
	for _, e := range entries {
		if e.Likely || len(e.Partners) == 0 {
			continue
		}
		if best := e.Partners[0]; best.SimilarTies && min(e.Weight, best.Weight) >= leadWeight {
			pairs = append(pairs, [2]match.Node{best.Node, e.Node})
		}
	}
	return pairs
}

// heaviestPart is the Version of the heaviest nodes, so that a notice costs little in a large network.
func (n *Network) heaviestPart() match.Version {
	const most = 1000
	if n.Graph.Len() <= most {
		return n.Version()
	}
	keep := make([]bool, n.Graph.Len())
	for _, i := range match.Heaviest(n.Graph.Weights, n.strengths, most) {
		keep[i] = true
	}
	part := n.Graph.Induced(keep)
	part.Weights = where(n.Graph.Weights, keep, true)
	return match.Version{Name: n.Record.Name, Graph: part, Keys: where(n.Keys, keep, true)}
}

// Version is the network as its names are matched.
func (n *Network) Version() match.Version {
	return match.Version{Name: n.Record.Name, Graph: &n.Graph, Keys: n.Keys}
}
