package linalg

import (
	"gonum.org/v1/gonum/mat"
)

// TileSize is the side of the tiles that the blocked algorithms work on. It is
// a multiple of every micro-kernel's shape, and one packed tile (288 KiB) stays
// in a core's L2 cache.
const TileSize = 192

// Symmetric is a symmetric matrix that stores little more than its lower
// triangle. Rows are grouped in panels of TileSize; a panel is an ordinary
// row-major matrix that ends with its diagonal tile. What that tile holds above
// the diagonal is scratch. Zero rows pad the last panel to whole bands.
type Symmetric struct {
	n      int
	data   []float64
	panels []Matrix
}

// NewSymmetric returns a zero n×n matrix.
func NewSymmetric(n int) *Symmetric {
	s := &Symmetric{n: n, data: recycled(int(SymmetricBytes(n) / 8))}
	rest := s.data
	for first := 0; first < n; first += TileSize {
		rows, stride := panelShape(n, first)
		s.panels = append(s.panels, Matrix{Rows: rows, Cols: first + rows, rowStride: stride, colStride: 1, data: rest})
		rest = rest[Padded(rows)*stride:]
	}
	return s
}

// SymmetricBytes returns the memory that an n×n Symmetric takes.
func SymmetricBytes(n int) int64 {
	var size int64
	for first := 0; first < n; first += TileSize {
		rows, stride := panelShape(n, first)
		size += 8 * int64(Padded(rows)) * int64(stride)
	}
	return size
}

func panelShape(n, first int) (rows, stride int) {
	rows = min(TileSize, n-first)
	return rows, strideFor(first + rows)
}

// Len returns the number of rows.
func (s *Symmetric) Len() int { return s.n }

// Row returns entries (i, 0) to (i, i), which the caller may change.
func (s *Symmetric) Row(i int) []float64 {
	p := &s.panels[uint(i)/TileSize]
	return p.data[int(uint(i)%TileSize)*p.rowStride:][:i+1]
}

// At returns entry (i, j).
func (s *Symmetric) At(i, j int) float64 { return s.Row(max(i, j))[min(i, j)] }

// Set sets entries (i, j) and (j, i).
func (s *Symmetric) Set(i, j int, v float64) { s.Row(max(i, j))[min(i, j)] = v }

// Dims implements mat.Matrix.
func (s *Symmetric) Dims() (rows, cols int) { return s.n, s.n }

// T implements mat.Matrix.
func (s *Symmetric) T() mat.Matrix { return s }

// SymmetricDim implements mat.Symmetric.
func (s *Symmetric) SymmetricDim() int { return s.n }

// Release hands the memory back at once, without waiting for the garbage
// collector. The matrix must not be used afterwards.
func (s *Symmetric) Release() {
	recycle(s.data)
	*s = Symmetric{}
}

// Panels returns the number of panels.
func (s *Symmetric) Panels() int { return len(s.panels) }

// Panel returns the rows from i·TileSize on, up to the end of their diagonal tile.
func (s *Symmetric) Panel(i int) Matrix { return s.panels[i] }

// Tile returns the tile in panel i and tile column j ≤ i.
func (s *Symmetric) Tile(i, j int) Matrix {
	return s.panels[i].Slice(0, s.panels[i].Rows, j*TileSize, s.panels[j].Cols)
}

// Leading returns a view of the first n rows and columns, for work by tiles and rows.
func (s *Symmetric) Leading(n int) *Symmetric {
	view := &Symmetric{n: n}
	for i, panel := range s.panels[:Tiles(n)] {
		rows, _ := panelShape(n, i*TileSize)
		view.panels = append(view.panels, panel.Slice(0, rows, 0, i*TileSize+rows))
	}
	return view
}

// Clone returns a copy.
func (s *Symmetric) Clone() *Symmetric {
	clone := NewSymmetric(s.n)
	for i := range s.n {
		copy(clone.Row(i), s.Row(i))
	}
	return clone
}
