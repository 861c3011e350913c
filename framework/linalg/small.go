package linalg

import "sync"

const (
	// SmallSize is the side up to which a matrix is best factorised whole, on one core and in narrow panels.
	SmallSize = 2 * TileSize
	// NarrowPanel is the height of those panels: a multiple of every micro-kernel's shape.
	NarrowPanel = 24
)

// Workbench holds the memory for work on one small matrix.
type Workbench struct {
	packed        *packedTile
	square, panel []float64
}

var workbenches = sync.Pool{New: func() any {
	return &Workbench{packed: newPackedTile(), panel: aligned(NarrowPanel * strideFor(SmallSize))}
}}

// NewWorkbench returns a workbench, which Release hands back.
func NewWorkbench() *Workbench { return workbenches.Get().(*Workbench) }

// Release ends the use of the workbench and its matrices.
func (w *Workbench) Release() { workbenches.Put(w) }

// Square returns the workbench's n×n matrix, with any content.
func (w *Workbench) Square(n int) Matrix {
	if size := n * strideFor(n); len(w.square) < size {
		w.square = aligned(size + size/8)
	}
	return View(n, n, strideFor(n), w.square)
}

// Product returns a·b, which is at most NarrowPanel high or wide. It lasts until the next product.
func (w *Workbench) Product(a, b Matrix) Matrix {
	product := View(a.Rows, b.Cols, strideFor(b.Cols), w.panel)
	clear(w.panel[:a.Rows*product.rowStride])
	w.AddProduct(product, 1, a, b, false)
	return product
}

// AddProduct adds alpha·a·b to c; with lower set, only where that reaches c's lower triangle.
// No side may exceed SmallSize, and b may have no more entries than a tile.
func (w *Workbench) AddProduct(c Matrix, alpha float64, a, b Matrix, lower bool) {
	w.packed.pack(b)
	w.packed.multiply(c, alpha, a, lower)
}

// IsDefinite reports whether diag(d)·s·diag(d) + shift·I is positive definite.
func IsDefinite(s *Symmetric, d []float64, shift float64) bool {
	if s.n > SmallSize {
		scaled := NewSymmetric(s.n)
		defer scaled.Release()
		scaled.SetScaled(s, d)
		scaled.AddIdentity(shift)
		_, definite := Factorize(scaled)
		return definite
	}
	w := NewWorkbench()
	defer w.Release()
	a := w.Square(s.n)
	for i := range s.n {
		// Cholesky's method does not depend on the scale of the rows, so only the shift needs it.
		row := a.Row(i)
		copy(row, s.Row(i))
		clear(row[i+1 : min(i+NarrowPanel+8, s.n)]) // products reach that far, and leftovers could be subnormal
		row[i] += shift / (d[i] * d[i])
	}
	// Panels go from the last, since the rows to their left are then contiguous.
	for first := (s.n - 1) / NarrowPanel * NarrowPanel; first >= 0; first -= NarrowPanel {
		end := min(first+NarrowPanel, s.n)
		inverse := a.Slice(first, end, first, end)
		if !factorAndInvert(inverse) {
			return false
		}
		if first > 0 {
			solved := w.Product(inverse, a.Slice(first, end, 0, first))
			w.AddProduct(a.Slice(0, first, 0, first), -1, solved.T(), solved, true)
		}
	}
	return true
}
