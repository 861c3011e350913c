package graph

// Part is a chapter, a scene or an episode. The edges of all parts sum to those of their graph.
type Part struct {
	Name string
	// Edges index the nodes of the whole graph, and have the form of its Edges.
	Edges []Edge
}
