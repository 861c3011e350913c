package kernel

import (
	"gonum.org/v1/gonum/floats"

	"rvf/framework/linalg"
	"rvf/internal/parallel"
)

// Moments compares two kernels on the nodes that they share, with weights h that sum to 1.
type Moments struct {
	// AA is Σ_ij h_i h_j A_ij², and BB likewise. AB holds Σ_j h_j A_ij B_ij for each shared node i.
	AA, BB float64
	AB     []float64
	// RoundingA and RoundingB bound the errors of AA and BB, which are differences of larger sums.
	RoundingA, RoundingB float64
}

// CoordinateMoments compares the scalar products of two kernels that are stored as coordinates,
// without forming them. Shared node k is inA[k] of a and inB[k] of b.
func CoordinateMoments(a, b *Kernel, inA, inB []int32, h []float64) Moments {
	pointsA, pointsB := a.b.(*points), b.b.(*points)
	lengths := pointsA.rowLengths(inA)
	for k, length := range pointsB.rowLengths(inB) {
		lengths[k] = max(lengths[k], length)
	}
	ranks := newRanking(lengths, h)
	var x, y *selection
	parallel.Do(
		func() { x = pointsA.selected(inA, h, ranks) },
		func() { y = pointsB.selected(inB, h, ranks) },
	)
	defer x.byColumn.Release()
	defer y.byColumn.Release()
	sums := sumCycles(x, y, ranks)
	aa, sizeA := x.centreSquares(sums.squaresX, h)
	bb, sizeB := y.centreSquares(sums.squaresY, h)
	ab := centreRows(sums.rows, x, y, h)
	// Rounding adds up over the nodes where they are all alike, as in a star.
	relative := max(1e-12, 4e-16*float64(len(h)))
	return Moments{AA: aa, AB: ab, BB: bb, RoundingA: relative * sizeA, RoundingB: relative * sizeB}
}

// rowSquares returns Σ_j f_j B_ij² for each node, and the size of the terms that cancel in their weighted sum.
func (p *points) rowSquares(f []float64) (squares []float64, size float64) {
	nodes := allNodes(len(f))
	ranks := newRanking(p.rowLengths(nodes), f)
	x := p.selected(nodes, f, ranks)
	defer x.byColumn.Release()
	squares = sumCycles(x, x, ranks).rows
	_, size = x.centreSquares(linalg.Dot(f, squares), f)
	centreRows(squares, x, x, f)
	for i, square := range squares {
		squares[i] = max(square, 0)
	}
	return squares, size
}

func (p *points) rowLengths(nodes []int32) []int32 {
	lengths := make([]int32, len(nodes))
	for k, i := range nodes {
		columns, _ := p.x.Row(int(i))
		lengths[k] = int32(len(columns))
	}
	return lengths
}

// selection is some of the points, with weights h.
type selection struct {
	*points
	nodes []int32
	// On those nodes: offsets is e, and means is G h.
	offsets, means []float64
	// rows holds each rank's weight and entries, and byColumn lists the ranks in each column.
	rows     []step
	byColumn *linalg.Sparse
}

func (p *points) selected(nodes []int32, h []float64, ranks *ranking) *selection {
	s := &selection{points: p, nodes: nodes, means: p.mulGram(nodes, h)}
	s.offsets, s.rows = make([]float64, len(nodes)), make([]step, len(nodes))
	ranked := make([]int32, len(nodes))
	for k, i := range nodes {
		s.offsets[k] = p.e[i]
	}
	for rank, k := range ranks.order {
		ranked[rank], s.rows[rank] = nodes[k], newStep(h[k], p.x, nodes[k])
	}
	s.byColumn = p.x.Transposed(ranked)
	return s
}

// centreSquares turns Σ_ij h_i h_j G_ij² into that of B, and also returns the size of the terms that cancel.
func (s *selection) centreSquares(ofGram float64, h []float64) (squares, size float64) {
	weighted := floats.MulTo(make([]float64, len(h)), h, s.offsets)
	mean := floats.Sum(weighted)
	size = ofGram + 2*linalg.Dot(weighted, s.offsets) + 2*mean*mean
	return size - 4*linalg.Dot(weighted, s.means), size
}

// centreRows turns each Σ_j h_j G_ij G′_ij into that of (G_ij − e_i − e_j)(G′_ij − e′_i − e′_j), in place.
func centreRows(products []float64, x, y *selection, h []float64) []float64 {
	weightedX := floats.MulTo(make([]float64, len(h)), h, x.offsets)
	weightedY := floats.MulTo(make([]float64, len(h)), h, y.offsets)
	meanX, meanY, both := floats.Sum(weightedX), floats.Sum(weightedY), linalg.Dot(weightedX, y.offsets)
	throughX := x.mulGram(x.nodes, weightedY)
	throughY := throughX
	if y != x {
		throughY = y.mulGram(y.nodes, weightedX)
	}
	for i := range products {
		ex, ey := x.offsets[i], y.offsets[i]
		products[i] -= throughX[i] + ey*x.means[i]
		products[i] -= throughY[i] + ex*y.means[i]
		products[i] += ex*ey + ex*meanY + ey*meanX + both
	}
	return products
}
