package linalg

import (
	"sync"

	"gonum.org/v1/gonum/floats"

	"rvf/internal/parallel"
)

// EachRow calls do on every row, on several cores at once.
func (s *Symmetric) EachRow(do func(i int, row []float64)) {
	parallel.Lanes(s.n, func(first, end int) (none struct{}) {
		for i := first; i < end; i++ {
			do(i, s.Row(i))
		}
		return none
	})
}

// Scale multiplies s by factor.
func (s *Symmetric) Scale(factor float64) {
	s.EachRow(func(_ int, row []float64) { floats.Scale(factor, row) })
}

// SetScaled sets s to diag(d)·from·diag(d). The two may be one matrix.
func (s *Symmetric) SetScaled(from *Symmetric, d []float64) {
	s.EachRow(func(i int, row []float64) {
		source, d, di := from.Row(i)[:len(row)], d[:len(row)], d[i]
		for j := range row {
			row[j] = di * d[j] * source[j]
		}
	})
}

// Add adds alpha·a to s.
func (s *Symmetric) Add(alpha float64, a *Symmetric) {
	s.EachRow(func(i int, row []float64) { Axpy(alpha, a.Row(i), row) })
}

// AddIdentity adds alpha·I to s.
func (s *Symmetric) AddIdentity(alpha float64) {
	for i := range s.n {
		s.Row(i)[i] += alpha
	}
}

// AddOuter adds alpha·xxᵀ to s.
func (s *Symmetric) AddOuter(alpha float64, x []float64) {
	s.EachRow(func(i int, row []float64) { Axpy(alpha*x[i], x[:i+1], row) })
}

// Trace returns the sum of the diagonal.
func (s *Symmetric) Trace() (trace float64) {
	for i := range s.n {
		trace += s.Row(i)[i]
	}
	return trace
}

// AddProduct adds alpha·a·b to s. The product must be symmetric, as that of two
// polynomials in one matrix is; only half of it is computed.
func (s *Symmetric) AddProduct(alpha float64, a, b *Symmetric) {
	tiles := s.Panels()
	Product{
		C: s.Tile, A: a.whole(), B: b.whole(), Alpha: alpha,
		Rows: tiles, Cols: tiles, Depth: tiles, Lower: true,
	}.Add()
}

// whole completes the diagonal tiles and returns every tile, above the diagonal too.
func (s *Symmetric) whole() Tiled {
	for p := range s.panels {
		Mirror(s.Tile(p, p))
	}
	return Joined(s, s)
}

// Mirror copies a square's lower triangle to its upper, in bands of a cache line's width.
func Mirror(m Matrix) {
	for first := 0; first < m.Rows; first += BlockWidth {
		end := min(first+BlockWidth, m.Rows)
		m.Slice(0, first, first, end).Copy(m.Slice(first, end, 0, first).T())
		for i := first; i < end; i++ {
			for j := first; j < i; j++ {
				m.data[j*m.rowStride+i] = m.data[i*m.rowStride+j]
			}
		}
	}
}

// Joined returns the tiles of the square matrix M whose lower triangle is that
// of lower, and whose transpose has that of upper. The diagonal tiles of lower
// must be whole.
func Joined(lower, upper *Symmetric) Tiled {
	return func(i, j int) Matrix {
		if j > i {
			return upper.Tile(j, i).T()
		}
		return lower.Tile(i, j)
	}
}

// MulVec returns s·x.
func (s *Symmetric) MulVec(x []float64) []float64 {
	return SumLanes(parallel.Lanes(s.n, func(first, end int) []float64 {
		return s.MulRows(make([]float64, 2*Padded(end)), x, first, end)
	}))
}

// MulRows returns what rows [first, end) of the triangle and their mirror image
// give to MulVec(x). It works in 2·Padded(end) zeros.
func (s *Symmetric) MulRows(zeros, x []float64, first, end int) []float64 {
	// A vector load would have to wait for the store of a single entry, so those are kept apart.
	y, along := zeros[:end], zeros[Padded(end):][:end]
	for i := first; i < end; i++ {
		row := s.Row(i)
		along[i] = DotAxpy(row[:i], x, x[i], y) + row[i]*x[i]
	}
	Axpy(1, along, y)
	return y
}

// SumLanes adds up the vectors that parallel.Lanes returned, of which the last is the longest.
func SumLanes(lanes [][]float64) []float64 {
	sum := lanes[len(lanes)-1]
	for _, lane := range lanes[:len(lanes)-1] {
		Axpy(1, lane, sum)
	}
	return sum
}

var blockBuffers sync.Pool

// blockBuffer returns n zero rows of BlockWidth entries.
func blockBuffer(n int) *[]float64 {
	if buffer, ok := blockBuffers.Get().(*[]float64); ok && cap(*buffer) >= n*BlockWidth {
		*buffer = (*buffer)[:n*BlockWidth]
		clear(*buffer)
		return buffer
	}
	return new(aligned(n * BlockWidth))
}

// Mul sets dst, which may be x, to s·x in one pass over s, for x of a few columns.
func (s *Symmetric) Mul(dst, x Matrix) {
	// Both are laid out as blocks of BlockWidth columns, one under another.
	n, blocks := Padded(s.n), Padded(x.Cols)/BlockWidth
	block := func(buffer []float64, b int) Matrix {
		return View(s.n, min(BlockWidth, x.Cols-b*BlockWidth), BlockWidth, buffer[b*n*BlockWidth:])
	}
	in := blockBuffer(blocks * n)
	for b := range blocks {
		to := block(*in, b)
		to.Copy(x.ColRange(b*BlockWidth, b*BlockWidth+to.Cols))
	}
	lanes := parallel.FewLanes(s.n, func(first, end int) *[]float64 {
		out := blockBuffer(blocks * n)
		s.mulBands(*out, *in, first, end)
		return out
	})
	for _, lane := range lanes[1:] {
		Axpy(1, *lane, *lanes[0])
	}
	for b := range blocks {
		from := block(*lanes[0], b)
		dst.ColRange(b*BlockWidth, b*BlockWidth+from.Cols).Copy(from)
	}
	for _, buffer := range append(lanes, in) {
		blockBuffers.Put(buffer)
	}
}

// mulBands adds to out what rows [first, end) of the triangle and their mirror image contribute.
func (s *Symmetric) mulBands(out, in []float64, first, end int) {
	height, size := simd.bandRows, Padded(s.n)*BlockWidth
	corner := make([]float64, height*height)
	for i := first; i < end; i += height {
		panel := s.panels[i/TileSize]
		band := panel.data[i%TileSize*panel.rowStride:]
		// The kernel applies a band and its transpose, so the diagonal counts half.
		for r := range height {
			copy(corner[r*height:], band[r*panel.rowStride+i:][:r+1])
			corner[r*height+r] /= 2
		}
		for offset := 0; offset < len(in); offset += size {
			x, y := in[offset:], out[offset:]
			xBand, yBand := x[i*BlockWidth:], y[i*BlockWidth:]
			simd.band(i, band, panel.rowStride, xBand, yBand, x, y)
			simd.band(height, corner, height, xBand, yBand, xBand, yBand)
		}
	}
}
