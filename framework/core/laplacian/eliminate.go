package laplacian

import "slices"

// link is a node's tie to a neighbour, with its weight in each direction.
type link struct {
	node    int32
	out, in float64
}

// elimination is the sparse phase. Nodes are then placed with the core first
// and the first node eliminated last, so each depends only on earlier places.
type elimination struct {
	links  [][]link // a node's remaining links, or those it had when it went
	leaks  []float64
	pivots []float64
	core   int     // the number of nodes left
	nodes  []int32 // by place
	places []int32 // by node
}

// degreeLimit is the degree up to which eliminating one of the remaining nodes
// alone, at a cost of about degree² + degree·remaining, beats the 3·remaining²
// much faster operations that it adds to the core.
func degreeLimit(remaining int) int { return 4 + remaining/25 }

// worthEliminating reports whether enough nodes have few neighbours to repay the bookkeeping.
func (s system) worthEliminating() bool {
	degrees := s.degrees()
	few := slices.DeleteFunc(degrees, func(degree int) bool { return degree > degreeLimit(s.Len()) })
	return len(few) > s.Len()/20
}

func (s system) degrees() []int {
	degrees := make([]int, s.Len())
	for _, e := range s.Edges {
		degrees[e.From]++
		degrees[e.To]++
	}
	return degrees
}

// eliminate removes the node of least degree for as long as that pays.
func eliminate(s system) *elimination {
	n := s.Len()
	e := &elimination{
		links:  s.links(),
		leaks:  s.leaks,
		pivots: make([]float64, n),
		core:   n,
		nodes:  make([]int32, n),
		places: make([]int32, n),
	}
	degrees := make([]int32, n) // by place, so that the search for the least is one short scan
	for v := range n {
		e.nodes[v], e.places[v], degrees[v] = int32(v), int32(v), int32(len(e.links[v]))
	}
	slots := make([]int32, n)
	for e.core > tileSize {
		least := slices.Min(degrees[:e.core])
		if int(least) > degreeLimit(e.core) {
			break
		}
		place := slices.Index(degrees, least)
		e.core--
		v, last := e.nodes[place], e.nodes[e.core]
		e.nodes[place], e.places[last], degrees[place] = last, int32(place), degrees[e.core]
		e.nodes[e.core], e.places[v] = v, int32(e.core)
		e.remove(v, slots)
		for _, l := range e.links[v] {
			degrees[e.places[l.node]] = int32(len(e.links[l.node]))
		}
	}
	return e
}

// links lists each node's neighbours once, whichever way their edges run.
func (s system) links() [][]link {
	links := make([][]link, s.Len())
	for v, degree := range s.degrees() {
		links[v] = make([]link, 0, degree)
	}
	s.eachEdge(func(from, to int32, weight float64) {
		back := weight
		if s.Directed {
			back = 0
		}
		links[from] = append(links[from], link{to, weight, back})
		links[to] = append(links[to], link{from, back, weight})
	})
	slots := make([]int, s.Len())
	for v, all := range links {
		merged := all[:0]
		for _, l := range all {
			if at := slots[l.node]; at < len(merged) && merged[at].node == l.node {
				merged[at].out += l.out
				merged[at].in += l.in
			} else {
				slots[l.node], merged = len(merged), append(merged, l)
			}
		}
		links[v] = merged
	}
	return links
}

// remove passes v's links on to its neighbours. Slots is zero before and after.
func (e *elimination) remove(v int32, slots []int32) {
	star, pivot := e.links[v], e.leaks[v]
	for k, l := range star {
		pivot += l.out
		slots[l.node] = int32(k + 1)
	}
	e.pivots[v] = pivot
	slots[v] = -1
	// seenBy[k] is the last neighbour, from 1, that already had a link to star[k].
	seenBy := make([]int, len(star))
	for i, via := range star {
		toV, fromV := via.in/pivot, via.out/pivot
		e.leaks[via.node] += toV * e.leaks[v]
		links, back := e.links[via.node], 0
		for at := range links {
			if slot := slots[links[at].node]; slot > 0 {
				links[at].out += toV * star[slot-1].out
				links[at].in += fromV * star[slot-1].in
				seenBy[slot-1] = i + 1
			} else if slot < 0 {
				back = at
			}
		}
		links[back] = links[len(links)-1]
		links = links[:len(links)-1]
		for k, l := range star {
			if k != i && seenBy[k] != i+1 {
				links = append(links, link{l.node, toV * l.out, fromV * l.in})
			}
		}
		e.links[via.node] = links
	}
	slots[v] = 0
	for _, l := range star {
		slots[l.node] = 0
	}
}

// writeCore moves the remaining links into m, and returns the leaks by place.
func (e *elimination) writeCore(m Square) []float64 {
	leaks := make([]float64, e.core)
	for i, v := range e.nodes[:e.core] {
		leaks[i] = e.leaks[v]
		lower, upper := m.Lower.Row(i), m.Upper.Row(i)
		for _, l := range e.links[v] {
			if j := int(e.places[l.node]); j < i {
				lower[j], upper[j] = l.out, l.in
			}
		}
		e.links[v] = nil
	}
	return leaks
}
