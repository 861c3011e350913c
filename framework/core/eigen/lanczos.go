// Package eigen finds a few extreme eigenpairs of a symmetric matrix, never the
// whole spectrum of a large one.
package eigen

import (
	"math"
	"math/rand/v2"

	"rvf/framework/linalg"
)

// Operator sets dst to A·x, for a symmetric A.
type Operator func(dst, x linalg.Matrix)

// Pairs are eigenvalues, largest first, with their vectors as rows.
type Pairs struct {
	Values  []float64
	Vectors linalg.Matrix
	// Residuals are ‖Av − λv‖, which bound the eigenvalues' errors.
	Residuals []float64
	// Converged counts the leading pairs that met the tolerance.
	Converged int
}

const (
	// tolerance bounds a residual relative to its eigenvalue, whose own error is about its square.
	tolerance = 1e-8
	// noise is the residual, relative to ‖A‖, below which rounding prevails.
	noise = 1e-13
	// The basis grows to basisBlocks blocks, then restarts from the best keptBlocks.
	basisBlocks, keptBlocks = 8, 2
)

// direct reports whether reducing the whole matrix is cheaper than iterating.
func direct(n, count int) bool { return n <= 4*basisBlocks*linalg.Padded(count) }

// Leading returns the count largest eigenpairs of an n×n operator, which it
// applies at most about passes times. It is block Lanczos with thick restarts.
// The block is at least count wide, so repeated eigenvalues are all found.
func Leading(apply Operator, n, count, passes int) Pairs {
	if direct(n, count) {
		return leadingDense(materialize(apply, n), count)
	}
	width := linalg.Padded(count)
	l := lanczos{
		basis:  linalg.NewMatrix(basisBlocks*width, n),
		block:  linalg.NewMatrix(n, width),
		image:  linalg.NewMatrix(n, width),
		random: rand.New(rand.NewPCG(1, 1)),
	}
	projected := linalg.NewSymmetric(l.basis.Rows) // the operator in the basis
	kept := linalg.NewMatrix(keptBlocks*width, n)
	for i := range n {
		fillRandom(l.image.Row(i), l.random)
	}
	for pass := 1; ; pass++ {
		l.extend()
		apply(l.image, l.block)
		overlaps := l.project(l.image)
		for i := l.size - width; i < l.size; i++ {
			for j := range i + 1 {
				projected.Set(i, j, overlaps.At(j, i-l.size+width))
			}
		}
		// For a small operator, a test of convergence costs more than a pass.
		full := l.size == l.basis.Rows
		if !full && (n < 2000 || pass%2 == 1 || l.size < kept.Rows) {
			continue
		}
		ritz := leadingDense(projected.Leading(l.size).Clone(), kept.Rows)
		pairs := l.assess(ritz, count)
		if pairs.Converged == count || pass >= passes {
			pairs.Vectors = linalg.NewMatrix(count, n)
			pairs.Vectors.SetProduct(ritz.Vectors.RowRange(0, count), l.basis.RowRange(0, l.size))
			return pairs
		}
		if full {
			kept.SetProduct(ritz.Vectors, l.basis)
			l.size = kept.Rows
			l.basis.RowRange(0, l.size).Copy(kept)
			for i, value := range ritz.Values {
				clear(projected.Row(i))
				projected.Set(i, i, value)
			}
		}
	}
}

type lanczos struct {
	basis linalg.Matrix // orthonormal rows, of which size are in use
	size  int
	// block holds the newest basis vectors as columns, and image what of A·block lies outside the basis.
	block, image linalg.Matrix
	random       *rand.Rand
}

// project removes from the columns of x their part in the basis, and returns its coefficients.
func (l *lanczos) project(x linalg.Matrix) linalg.Matrix {
	basis := l.basis.RowRange(0, l.size)
	overlaps := linalg.NewMatrix(l.size, x.Cols)
	overlaps.AddProduct(1, basis, x)
	x.AddProduct(-1, basis.T(), overlaps)
	return overlaps
}

// extend adds the image to the basis. A unit vector that keeps half its length
// through a projection is orthogonal to working precision; one that keeps
// nothing marks an invariant subspace, and gives way to a random one.
func (l *lanczos) extend() {
	rows := l.basis.RowRange(l.size, l.size+l.block.Cols)
	rows.Copy(l.image.T())
	for round, settled := 0, false; !settled; round++ {
		if round > 0 {
			l.project(l.block)
			rows.Copy(l.block.T())
		}
		settled = round > 0
		for k := range rows.Rows {
			length := orthonormalizeRow(rows, k)
			if length < 0.5 {
				settled = false
			}
			if length == 0 || round > 0 && length < 1e-8 {
				fillRandom(rows.Row(k), l.random)
				orthonormalizeRow(rows, k)
			}
		}
		l.block.Copy(rows.T())
	}
	l.size += rows.Rows
}

// assess finds the residuals of Ritz pairs: the image times their last coefficients.
func (l *lanczos) assess(ritz Pairs, count int) Pairs {
	pairs := Pairs{Values: ritz.Values[:count], Residuals: make([]float64, count)}
	residuals := l.block // free until the basis is extended
	residuals.SetProduct(l.image, ritz.Vectors.Slice(0, l.block.Cols, l.size-l.block.Cols, l.size).T())
	for i := range residuals.Rows {
		for k, r := range residuals.Row(i)[:count] {
			pairs.Residuals[k] += r * r
		}
	}
	for k, square := range pairs.Residuals {
		pairs.Residuals[k] = math.Sqrt(square)
	}
	pairs.countConverged(tolerance)
	return pairs
}

// allowed returns the residual at which pair k has converged.
func (p *Pairs) allowed(k int, tolerance float64) float64 {
	return max(tolerance*math.Abs(p.Values[k]), noise*math.Abs(p.Values[0]))
}

func (p *Pairs) countConverged(tolerance float64) {
	for p.Converged < len(p.Values) && p.Residuals[p.Converged] <= p.allowed(p.Converged, tolerance) {
		p.Converged++
	}
}

func materialize(apply Operator, n int) *linalg.Symmetric {
	identity, whole := linalg.NewMatrix(n, n), linalg.NewMatrix(n, n)
	for i := range n {
		identity.Set(i, i, 1)
	}
	apply(whole, identity)
	a := linalg.NewSymmetric(n)
	for i := range n {
		copy(a.Row(i), whole.Row(i))
	}
	return a
}
