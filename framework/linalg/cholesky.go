package linalg

import (
	"math"

	"rvf/framework/internal/bulk"
	"rvf/internal/parallel"
)

// Cholesky is the factor L of A = LLᵀ. Its diagonal tiles are stored inverted,
// which turns every triangular solve into a product. That costs a relative
// error of ε·√cond(A).
type Cholesky struct{ factor *Symmetric }

// Factorize overwrites a with its factor, and reports whether a is positive definite.
func Factorize(a *Symmetric) (Cholesky, bool) {
	scratch := NewMatrix(max(a.n-TileSize, 0), TileSize)
	for k := range a.Panels() {
		inverse := a.Tile(k, k)
		if !factorAndInvert(inverse) {
			return Cholesky{}, false
		}
		rest := a.Panels() - k - 1
		column := func(i, _ int) Matrix { return a.Tile(k+1+i, k) }
		saved := func(i, _ int) Matrix { return scratch.RowRange(i*TileSize, i*TileSize+column(i, 0).Rows) }
		parallel.For(rest, func(i int) {
			saved(i, 0).Copy(column(i, 0))
			column(i, 0).Scale(0)
		})
		Product{
			C: column, A: saved, B: func(int, int) Matrix { return inverse.T() },
			Alpha: 1, Rows: rest, Cols: 1, Depth: 1,
		}.Add()
		Product{
			C: func(i, j int) Matrix { return a.Tile(k+1+i, k+1+j) },
			A: column, B: func(_, j int) Matrix { return column(j, 0).T() },
			Alpha: -1, Rows: rest, Cols: rest, Depth: 1, Lower: true,
		}.Add()
	}
	bulk.Release(scratch.data)
	return Cholesky{a}, true
}

// factorAndInvert replaces a tile by the inverse M of its factor, row by row:
// l = M a, the pivot is a_ii − ‖l‖², and the new row of M is (−lᵀM, 1)/√pivot.
func factorAndInvert(tile Matrix) bool {
	l := make([]float64, tile.Rows)
	for i := range tile.Rows {
		row := tile.Row(i)
		for j := range i {
			l[j] = Dot(tile.Row(j)[:j+1], row)
		}
		pivot := row[i] - Dot(l[:i], l)
		if !(pivot > 0) {
			return false
		}
		clear(row)
		row[i] = 1 / math.Sqrt(pivot)
		for j := range i {
			Axpy(-l[j]*row[i], tile.Row(j)[:j+1], row)
		}
	}
	return true
}

// Solve sets dst to A⁻¹x.
func (c Cholesky) Solve(dst, x Matrix) {
	dst.Copy(x)
	scratch := NewMatrix(TileSize, x.Cols)
	split := func(p int) (panel, inverse, above, own, saved Matrix) {
		inverse, first := c.factor.Tile(p, p), p*TileSize
		return c.factor.Panel(p).ColRange(0, first), inverse,
			dst.RowRange(0, first), dst.RowRange(first, first+inverse.Rows), scratch.RowRange(0, inverse.Rows)
	}
	for p := range c.factor.Panels() {
		panel, inverse, above, own, saved := split(p)
		saved.Copy(own)
		saved.AddProduct(-1, panel, above)
		own.SetProduct(inverse, saved)
	}
	for p := c.factor.Panels() - 1; p >= 0; p-- {
		panel, inverse, above, own, saved := split(p)
		saved.Copy(own)
		own.SetProduct(inverse.T(), saved)
		above.AddProduct(-1, panel.T(), own)
	}
}
