package linalg

// Sparse is a matrix stored row by row, which multiplies Strips.
type Sparse struct {
	ends    []int
	columns []int32
	values  []float64
	cols    int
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
