package input

import (
	"rvf/framework/graph"
)

// Excerpt returns the network that some of the parts make on their own: their edges, and the nodes at the
// ends of those. Given node weights keep their proportions, and default ones follow the edges.
func (n *Network) Excerpt(name string, parts []graph.Part) (*Network, error) {
	var edges []graph.Edge
	for _, part := range parts {
		edges = append(edges, part.Edges...)
	}
	excerpt := &Network{Graph: n.Graph, Keys: n.Keys, path: n.path, given: n.given, largest: n.largest}
	excerpt.Record.Name = name
	excerpt.Graph.Edges = graph.Merge(n.Graph.Len(), edges, n.Graph.Directed)
	excerpt.keep(marks(excerpt.Graph.Strengths(), func(strength float64) bool { return strength > 0 }))
	return excerpt, excerpt.finish()
}
