package input

import (
	"slices"

	"rvf/framework/graph"
)

// Replicate returns a prepared network again, with other weights on the same
// edges of n. Its nodes and their given weights stay, even where two components
// tie in size; strengths and default node weights follow the edges.
func (n *Network) Replicate(edges []graph.Edge, like *Prepared) (*Prepared, error) {
	p := *like
	p.Graph = &graph.Graph{Names: n.Graph.Names, Directed: n.Graph.Directed, Edges: edges}
	given := n.given
	if len(like.Keys) < len(n.Keys) {
		keep := marks(n.Keys, func(key string) bool {
			_, kept := slices.BinarySearch(like.Keys, key)
			return kept
		})
		p.Graph, given = p.Graph.Induced(keep), where(given, keep, true)
	}
	var err error
	p.Graph.Weights, p.Strengths, err = weigh(p.Graph.Strengths(), given)
	if !like.Graph.Directed {
		p.Graph = p.Graph.Undirected()
	}
	return &p, err
}
