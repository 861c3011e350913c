package linalg

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"rvf/framework/internal/bulk"
	"rvf/internal/parallel"
)

// Sparse is a matrix that stores only some entries of each row, in any order. The others are 0.
// Build one with CollectSparse, or from the zero value with Append and EndRow.
type Sparse struct {
	ends    []int
	columns []int32
	values  []float64
	cols    int
}

// NewSparse returns a matrix with room for so many entries in each row, to be set through Row or Entries.
func NewSparse(counts []int32, cols int) *Sparse {
	s, entries := &Sparse{ends: make([]int, len(counts)), cols: cols}, 0
	for i, count := range counts {
		entries += int(count)
		s.ends[i] = entries
	}
	s.columns, s.values = bulk.Make[int32](entries), bulk.Make[float64](entries)
	return s
}

// CollectSparse returns the matrix of the entries that list adds, in any order.
// It calls list twice: to count them, and to store them.
func CollectSparse(rows, cols int, list func(add func(row, column int32, value float64))) *Sparse {
	counts := make([]int32, rows)
	list(func(row, _ int32, _ float64) { counts[row]++ })
	s := NewSparse(counts, cols)
	s.rewind(counts)
	list(s.put)
	return s
}

// SparseBytes returns the memory that a Sparse takes.
func SparseBytes(rows, entries int) int64 { return 8*int64(rows) + 12*int64(entries) }

// Entries returns the entries of all the rows, one row after another.
func (s *Sparse) Entries() (columns []int32, values []float64) { return s.columns, s.values }

// Dims implements mat.Matrix.
func (s *Sparse) Dims() (rows, cols int) { return len(s.ends), s.cols }

// T implements mat.Matrix.
func (s *Sparse) T() mat.Matrix { return mat.Transpose{Matrix: s} }

// At implements mat.Matrix. It searches the row.
func (s *Sparse) At(i, j int) float64 {
	columns, values := s.Row(i)
	if k := slices.Index(columns, int32(j)); k >= 0 {
		return values[k]
	}
	return 0
}

// Release hands the memory back at once. The matrix must not be used afterwards.
func (s *Sparse) Release() {
	bulk.Release(s.columns)
	bulk.Release(s.values)
	*s = Sparse{}
}

// Transposed returns the transpose of the given rows, which it numbers by their place in the list.
func (s *Sparse) Transposed(rows []int32) *Sparse {
	counts := make([]int32, s.cols)
	for _, i := range rows {
		columns, _ := s.Row(int(i))
		for _, column := range columns {
			counts[column]++
		}
	}
	t := NewSparse(counts, len(rows))
	t.rewind(counts)
	for place, i := range rows {
		columns, values := s.Row(int(i))
		for k, column := range columns {
			t.put(column, int32(place), values[k])
		}
	}
	return t
}

// rewind empties the rows of a new matrix, so that put can fill them in any order.
func (s *Sparse) rewind(counts []int32) {
	for i, count := range counts {
		s.ends[i] -= int(count)
	}
}

func (s *Sparse) put(row, column int32, value float64) {
	at := s.ends[row]
	s.columns[at], s.values[at] = column, value
	s.ends[row]++
}

// DotRow returns (row i of s)·x.
func (s *Sparse) DotRow(i int, x []float64) (sum float64) {
	columns, values := s.Row(i)
	for k, column := range columns {
		sum += values[k] * x[column]
	}
	return sum
}

// AddRow adds alpha·(row i of s) to y.
func (s *Sparse) AddRow(alpha float64, i int, y []float64) {
	columns, values := s.Row(i)
	for k, column := range columns {
		y[column] += alpha * values[k]
	}
}

// Mul sets dst to s·x. Both are row-major, with rows of whole blocks of BlockWidth.
func (s *Sparse) Mul(dst, x Matrix) {
	// lookAhead entries hide the time that a row of x takes to come from memory.
	const lookAhead = 48
	if s.cols > 0 {
		_ = x.At(s.cols-1, x.Cols-1) // the vector code checks no bounds
	}
	parallel.Ranges(len(s.ends), func(first, end int) {
		for i := first; i < end; i++ {
			columns, values := s.Row(i)
			ahead := s.columns[min(s.start(i)+lookAhead, len(s.columns)-len(columns)):]
			for c := 0; c < x.Cols; c += BlockWidth {
				simd.gather(dst.Row(i)[c:][:BlockWidth], x.data[c:], x.rowStride, columns, values, ahead)
			}
		}
	})
}

// Append adds an entry to the row being built.
func (s *Sparse) Append(column int32, value float64) {
	if column < 0 {
		panic("linalg: negative column")
	}
	s.columns, s.values = append(s.columns, column), append(s.values, value)
	s.cols = max(s.cols, int(column)+1)
}

// EndRow ends the row being built.
func (s *Sparse) EndRow() { s.ends = append(s.ends, len(s.columns)) }

// Row returns the entries of row i.
func (s *Sparse) Row(i int) (columns []int32, values []float64) {
	first, end := s.Range(i)
	return s.columns[first:end], s.values[first:end]
}

// Range returns where row i lies among the Entries.
func (s *Sparse) Range(i int) (first, end int) { return s.start(i), s.ends[i] }

func (s *Sparse) start(i int) int {
	if i == 0 {
		return 0
	}
	return s.ends[i-1]
}

// Strip is a matrix of StripWidth columns, narrow enough to stay in the cache.
type Strip struct {
	Matrix
	whole []float64
}

// NewStrip returns a zero strip.
func NewStrip(rows int) Strip {
	whole := recycled(rows*StripWidth + 8)
	return Strip{View(rows, StripWidth, StripWidth, fromCacheLine(whole)), whole}
}

// Release lets the strip's memory be used again. It may be called once, and ends all use of the strip.
func (s Strip) Release() { recycle(s.whole) }

// MulRow sets dst, a row of a Strip, to beta·dst + (row i of s)·x.
func (s *Sparse) MulRow(dst []float64, beta float64, i int, x Strip) {
	columns, values := s.Row(i)
	simd.combine(dst[:StripWidth], beta, x.data[:s.cols*StripWidth], columns, values)
}

// MulRows is MulRow for the rows from first to before end, into the same rows of dst.
func (s *Sparse) MulRows(dst Strip, beta float64, first, end int, x Strip) {
	combine, from, start := simd.combine, x.data[:s.cols*StripWidth], s.start(first)
	for i := first; i < end; i++ {
		stop := s.ends[i]
		combine(dst.data[i*StripWidth:][:StripWidth], beta, from, s.columns[start:stop], s.values[start:stop])
		start = stop
	}
}
