package graph

import "slices"

// Components labels each node with its component, numbered in the order of
// their first nodes. With strong set, a directed graph's paths follow its arrows.
// It works on the edge list in place: gonum's graphs cost a map entry per edge.
func (g *Graph) Components(strong bool) (label []int32, count int) {
	if strong && g.Directed {
		label = g.strongRoots()
	} else {
		label = g.weakRoots()
	}
	number := make([]int32, len(label))
	for i, root := range label {
		if number[root] == 0 {
			count++
			number[root] = int32(count)
		}
		label[i] = number[root] - 1
	}
	return label, count
}

// weakRoots is union-find with path halving.
func (g *Graph) weakRoots() []int32 {
	parent := make([]int32, g.Len())
	for i := range parent {
		parent[i] = int32(i)
	}
	find := func(i int32) int32 {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	joins := 0
	// In a dense network, the last node's edges alone join everything.
	for _, e := range slices.Backward(g.Edges) {
		if a, b := find(e.From), find(e.To); a != b {
			parent[max(a, b)] = min(a, b)
			if joins++; joins == len(parent)-1 {
				break
			}
		}
	}
	for i := range parent {
		parent[i] = find(int32(i))
	}
	return parent
}

// strongRoots is Tarjan's algorithm.
func (g *Graph) strongRoots() []int32 {
	n := g.Len()
	start := make([]int, n+1)
	for _, e := range g.Edges {
		start[e.From+1]++
	}
	for i := range n {
		start[i+1] += start[i]
	}
	root, order, done := make([]int32, n), make([]int, n), make([]bool, n)
	var stack []int32
	var visited int
	var visit func(v int32) int
	visit = func(v int32) (low int) {
		visited++
		order[v], low = visited, visited
		height := len(stack)
		stack = append(stack, v)
		for _, e := range g.Edges[start[v]:start[v+1]] {
			if order[e.To] == 0 {
				low = min(low, visit(e.To))
			} else if !done[e.To] {
				low = min(low, order[e.To])
			}
		}
		if low == order[v] {
			for _, member := range stack[height:] {
				root[member], done[member] = v, true
			}
			stack = stack[:height]
		}
		return low
	}
	for v := range n {
		if order[v] == 0 {
			visit(int32(v))
		}
	}
	return root
}
