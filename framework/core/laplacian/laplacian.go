// Package laplacian inverts a network's Laplacian without subtraction, as
// Grassmann, Taksar and Heyman do: a pivot is the sum of what leaves a node,
// never a diagonal less its updates. Every entry of the inverse is then exact
// to rounding, however much the weights differ.
//
// Eliminating node v, with pivot d = leak_v + Σ_k c_vk, leaves the others with
//
//	c_ij += c_iv c_vj / d        leak_i += c_iv leak_v / d
//
// and, once the inverse G is known on those, with p_k = c_vk/d and q_k = c_kv/d,
//
//	G_vj = Σ p_k G_kj        G_jv = Σ G_jk q_k        G_vv = 1/d + Σ p_k G_kv.
//
// Nodes with few neighbours go one by one, and the dense core that remains by tiles.
package laplacian

import (
	"rvf/framework/graph"
	"rvf/framework/internal/bulk"
	"rvf/framework/linalg"
)

// Square is a square matrix M held as the lower triangles of M and Mᵀ. For an
// undirected network they are one and the same.
type Square struct{ Lower, Upper *linalg.Symmetric }

func newSquare(n int, directed bool) Square {
	lower := linalg.NewSymmetric(n)
	if directed {
		return Square{lower, linalg.NewSymmetric(n)}
	}
	return Square{lower, lower}
}

// At returns M_ij.
func (m Square) At(i, j int) float64 {
	if j > i {
		return m.Upper.Row(j)[i]
	}
	return m.Lower.Row(i)[j]
}

func (m Square) set(i, j int, v float64) {
	if j <= i {
		m.Lower.Row(i)[j] = v
	}
	if j >= i {
		m.Upper.Row(j)[i] = v
	}
}

// sides returns M and, unless it is the same, Mᵀ. What is done for the lower
// triangle of each is thereby done for the whole matrix.
func (m Square) sides() []Square {
	if m.Lower == m.Upper {
		return []Square{m}
	}
	return []Square{m, {m.Upper, m.Lower}}
}

// Grounded returns the inverse of scale·(diag(C1) − C) less the row and column of the
// ground, which are zero in the result. The ground must be reachable from every node.
func Grounded(g *graph.Graph, scale float64, ground int) Square {
	leaks := make([]float64, g.Len())
	leaks[ground] = 1
	inverse := system{g, scale, leaks, int32(ground)}.invert()
	inverse.set(ground, ground, 0)
	return inverse
}

// Leaking returns the inverse of diag(leaks) + scale·(diag(C1) − C), for positive leaks.
func Leaking(g *graph.Graph, scale float64, leaks []float64) Square {
	return system{g, scale, append([]float64(nil), leaks...), -1}.invert()
}

// Memory returns the bytes that an inversion holds at its peak.
func Memory(g *graph.Graph) int64 {
	if g.Directed {
		return 4 * linalg.SymmetricBytes(g.Len())
	}
	return 2 * linalg.SymmetricBytes(g.Len())
}

type system struct {
	*graph.Graph
	scale  float64
	leaks  []float64
	ground int32 // or −1
}

// eachEdge visits the scaled edges between two nodes other than the ground,
// and turns those into the ground into leaks.
func (s system) eachEdge(visit func(from, to int32, weight float64)) {
	for _, e := range s.Edges {
		switch weight := s.scale * e.Weight; {
		case e.From == e.To:
		case e.To == s.ground:
			s.leaks[e.From] += weight
		case e.From != s.ground:
			visit(e.From, e.To, weight)
		case !s.Directed:
			s.leaks[e.To] += weight
		}
	}
}

func (s system) invert() Square {
	work := newSquare(s.Len(), s.Directed)
	if s.Len() <= linalg.SmallSize {
		s.invertSmall(work)
		return work
	}
	if !s.worthEliminating() {
		s.eachEdge(func(from, to int32, weight float64) { work.set(int(from), int(to), weight) })
		invertCore(work, s.leaks)
		return work
	}
	sparse := eliminate(s)
	core := Square{work.Lower.Leading(sparse.core), work.Upper.Leading(sparse.core)}
	if !s.Directed {
		core.Upper = core.Lower
	}
	leaks := sparse.writeCore(core)
	// The core's links can take as much memory as a third of the matrix.
	bulk.Collect(linalg.SymmetricBytes(sparse.core) / 3)
	invertCore(core, leaks)
	inverse := sparse.substitute(work)
	for _, side := range work.sides() {
		side.Lower.Release()
	}
	return inverse
}

// invertSmall takes the whole network as one block.
func (s system) invertSmall(inverse Square) {
	bench := linalg.NewWorkbench()
	defer bench.Release()
	whole := block{bench.Square(s.Len()), !s.Directed, bench}
	whole.Scale(0)
	s.eachEdge(func(from, to int32, weight float64) { whole.Set(int(from), int(to), weight) })
	whole.invert(s.leaks)
	for i := range s.Len() {
		copy(inverse.Lower.Row(i), whole.Row(i))
		for j := 0; s.Directed && j <= i; j++ {
			inverse.Upper.Row(i)[j] = whole.At(j, i)
		}
	}
}
