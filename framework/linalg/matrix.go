// Package linalg is the fast dense linear algebra that the host and the plugins
// share. Vector code (AVX-512 or AVX2) is chosen at run time, and no result
// depends on the number of cores.
package linalg

// Matrix is a view of a rectangle of numbers. Copies of a view share them.
type Matrix struct {
	Rows, Cols           int
	rowStride, colStride int
	data                 []float64
}

// NewMatrix returns a zero matrix.
func NewMatrix(rows, cols int) Matrix {
	stride := strideFor(cols)
	return View(rows, cols, stride, allocate(rows*stride))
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
