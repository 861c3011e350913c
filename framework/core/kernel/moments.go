package kernel

import (
	"gonum.org/v1/gonum/floats"

	"rvf/framework/linalg"
)

// RowMoments compares two kernels on the nodes that they share, with weights h that sum to 1.
type RowMoments struct {
	// For each shared node i, AA holds Σ_j h_j A_ij², AB holds Σ_j h_j A_ij B_ij, and BB holds Σ_j h_j B_ij².
	AA, AB, BB []float64
	// RoundingA and RoundingB bound the errors of Σ h AA and Σ h BB, which are differences of larger sums.
	RoundingA, RoundingB float64
}

// CoordinateMoments compares the scalar products of two kernels that are stored as coordinates,
// without forming them. Shared node k is inA[k] of a and inB[k] of b.
func CoordinateMoments(a, b *Kernel, inA, inB []int32, h []float64) RowMoments {
	pointsA, pointsB := a.b.(*points), b.b.(*points)
	lengths := pointsA.rowLengths(inA)
	for k, length := range pointsB.rowLengths(inB) {
		lengths[k] = max(lengths[k], length)
	}
	ranks := newRanking(lengths, h)
	x, y := pointsA.selected(inA, h, ranks), pointsB.selected(inB, h, ranks)
	defer x.byColumn.Release()
	defer y.byColumn.Release()
	aa, sizeA := rowProducts(x, x, h, ranks)
	bb, sizeB := rowProducts(y, y, h, ranks)
	ab, _ := rowProducts(x, y, h, ranks)
	// Rounding adds up over the nodes where they are all alike, as in a star.
	relative := max(1e-12, 4e-16*float64(len(h)))
	return RowMoments{AA: aa, AB: ab, BB: bb, RoundingA: relative * sizeA, RoundingB: relative * sizeB}
}

// rowSquares returns Σ_j f_j B_ij² for each node, and the size of the terms that cancel in their weighted sum.
func (p *points) rowSquares(f []float64) (squares []float64, size float64) {
	nodes := allNodes(len(f))
	ranks := newRanking(p.rowLengths(nodes), f)
	x := p.selected(nodes, f, ranks)
	defer x.byColumn.Release()
	squares, size = rowProducts(x, x, f, ranks)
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
	// ranked lists the nodes by rank, and byColumn lists the ranks in each column.
	ranked   []int32
	byColumn *linalg.Sparse
}

func (p *points) selected(nodes []int32, h []float64, ranks *ranking) *selection {
	s := &selection{points: p, nodes: nodes, means: p.mulGram(nodes, h)}
	s.offsets, s.ranked = make([]float64, len(nodes)), make([]int32, len(nodes))
	for k, i := range nodes {
		s.offsets[k] = p.e[i]
		s.ranked[k] = nodes[ranks.order[k]]
	}
	s.byColumn = p.x.Transposed(s.ranked)
	return s
}

// rowProducts returns Σ_j h_j B_ij B′_ij for each i, and the size of the terms that cancel in their weighted sum.
// It multiplies out (G_ij − e_i − e_j)(G′_ij − e′_i − e′_j).
func rowProducts(x, y *selection, h []float64, ranks *ranking) (products []float64, size float64) {
	products = sumCycles(x, y, ranks)
	weightedX := floats.MulTo(make([]float64, len(h)), h, x.offsets)
	weightedY := floats.MulTo(make([]float64, len(h)), h, y.offsets)
	meanX, meanY, both := floats.Sum(weightedX), floats.Sum(weightedY), linalg.Dot(weightedX, y.offsets)
	size = linalg.Dot(h, products) + 4*both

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
	return products, size
}
