package graph

import "slices"

// Part is a chapter, a scene or an episode. The edges of all parts sum to those of their graph.
type Part struct {
	Name string
	// Edges index the nodes of the whole graph, and have the form of its Edges.
	Edges []Edge
}

// Split sorts edges between n nodes into the named parts. partOf gives each
// edge's index among the names. It leaves edges as they are.
func Split(n int, edges []Edge, directed bool, names []string, partOf []int32) []Part {
	sizes := make([]int, len(names))
	for _, part := range partOf {
		sizes[part]++
	}
	parts, room := make([]Part, len(names)), make([]Edge, len(edges))
	for i, size := range sizes {
		parts[i] = Part{Name: names[i], Edges: room[:0:size]}
		room = room[size:]
	}
	for i, part := range partOf {
		parts[part].Edges = append(parts[part].Edges, edges[i])
	}
	for i := range parts {
		parts[i].Edges = slices.Clip(Merge(n, parts[i].Edges, directed))
	}
	return parts
}

// InducedParts returns the parts of the graph that Induced returns for the same nodes.
func InducedParts(parts []Part, keep []bool) []Part {
	index := renumber(keep)
	induced := slices.Clone(parts)
	for i, part := range parts {
		induced[i].Edges = among(part.Edges, index)
	}
	return induced
}
