// Package linalg is the fast dense linear algebra that the host and the plugins
// share. Vector code (AVX-512 or AVX2) is chosen at run time, and no result
// depends on the number of cores.
package linalg

import (
	"gonum.org/v1/gonum/floats"

	"rvf/framework/internal/bulk"
)

// Matrix is a view of a rectangle of numbers. Copies of a view share them.
type Matrix struct {
	Rows, Cols           int
	rowStride, colStride int
	data                 []float64
}

// NewMatrix returns a zero matrix.
func NewMatrix(rows, cols int) Matrix {
	stride := strideFor(cols)
	return View(rows, cols, stride, bulk.Make[float64](rows*stride))
}

// View sees row-major data, whose rows start stride apart, as a Matrix.
func View(rows, cols, stride int, data []float64) Matrix {
	return Matrix{Rows: rows, Cols: cols, rowStride: stride, colStride: 1, data: data}
}

// Padded rounds a length up to whole cache lines, which are whole vectors too.
func Padded(n int) int { return (n + 7) &^ 7 }

// strideFor spaces long rows an odd number of cache lines apart, so that the
// entries of a column do not compete for one cache set.
func strideFor(cols int) int {
	if cols <= 64 {
		return Padded(cols)
	}
	return Padded(cols) | 8
}

// T returns the transposed view.
func (m Matrix) T() Matrix {
	return Matrix{Rows: m.Cols, Cols: m.Rows, rowStride: m.colStride, colStride: m.rowStride, data: m.data}
}

// At returns entry (i, j).
func (m Matrix) At(i, j int) float64 { return m.data[i*m.rowStride+j*m.colStride] }

// Set sets entry (i, j).
func (m Matrix) Set(i, j int, v float64) { m.data[i*m.rowStride+j*m.colStride] = v }

// Row returns row i of a view that is not transposed.
func (m Matrix) Row(i int) []float64 { return m.data[i*m.rowStride:][:m.Cols] }

// Slice returns the view of rows [i0, i1) and columns [j0, j1).
func (m Matrix) Slice(i0, i1, j0, j1 int) Matrix {
	m.Rows, m.Cols = i1-i0, j1-j0
	m.data = m.data[min(i0*m.rowStride+j0*m.colStride, len(m.data)):]
	return m
}

// RowRange returns the view of rows [i0, i1).
func (m Matrix) RowRange(i0, i1 int) Matrix { return m.Slice(i0, i1, 0, m.Cols) }

// ColRange returns the view of columns [j0, j1).
func (m Matrix) ColRange(j0, j1 int) Matrix { return m.Slice(0, m.Rows, j0, j1) }

// Scale multiplies m by factor. A factor of 0 also clears what is not finite.
func (m Matrix) Scale(factor float64) {
	for i := range m.Rows {
		if factor == 0 {
			clear(m.Row(i))
		} else if factor != 1 {
			floats.Scale(factor, m.Row(i))
		}
	}
}

// Copy sets m, which is not transposed, to a view of the same shape.
func (m Matrix) Copy(from Matrix) {
	if from.colStride == 1 {
		for i := range m.Rows {
			copy(m.Row(i), from.Row(i))
		}
		return
	}
	// Transposing four rows at a time reads them in order and fills half a cache line per step.
	columns, j := from.T(), 0
	for ; j+4 <= m.Cols; j += 4 {
		c0 := columns.Row(j)
		c1, c2, c3 := columns.Row(j + 1)[:len(c0)], columns.Row(j + 2)[:len(c0)], columns.Row(j + 3)[:len(c0)]
		for i := range c0 {
			to := (*[4]float64)(m.data[i*m.rowStride+j:])
			to[0], to[1], to[2], to[3] = c0[i], c1[i], c2[i], c3[i]
		}
	}
	for ; j < m.Cols; j++ {
		for i, v := range columns.Row(j) {
			m.Set(i, j, v)
		}
	}
}

// Tiles returns the number of tiles that cover n rows or columns.
func Tiles(n int) int { return (n + TileSize - 1) / TileSize }

// Tile returns the tile in tile row i and tile column j.
func (m Matrix) Tile(i, j int) Matrix {
	return m.Slice(i*TileSize, min((i+1)*TileSize, m.Rows), j*TileSize, min((j+1)*TileSize, m.Cols))
}
