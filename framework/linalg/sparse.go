package linalg

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"rvf/framework/internal/bulk"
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
	for i, count := range counts {
		s.ends[i] -= int(count)
	}
	list(func(row, column int32, value float64) {
		at := s.ends[row]
		s.columns[at], s.values[at] = column, value
		s.ends[row]++
	})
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
	first := 0
	if i > 0 {
		first = s.ends[i-1]
	}
	return s.columns[first:s.ends[i]], s.values[first:s.ends[i]]
}

// Strip is a matrix of StripWidth columns, narrow enough to stay in the cache.
type Strip struct{ Matrix }

// NewStrip returns a zero strip.
func NewStrip(rows int) Strip {
	return Strip{View(rows, StripWidth, StripWidth, aligned(rows*StripWidth))}
}

// MulRow sets dst, a row of a Strip, to beta·dst + (row i of s)·x.
func (s *Sparse) MulRow(dst []float64, beta float64, i int, x Strip) {
	columns, values := s.Row(i)
	simd.combine(dst[:StripWidth], beta, x.data[:s.cols*StripWidth], columns, values)
}
