package builder

import (
	"math"

	"rvf/framework/sdk"
)

// Matrix is a square matrix whose row i and column i are node i.
type Matrix struct {
	Size   int
	Values []float64 // row after row
	// Lines gives each row's line in the file. It may be nil.
	Lines []int
}

// AddTo adds an edge for each cell that is not 0. The edges of a symmetric
// matrix are undirected, unless the options say otherwise. It overwrites missing cells.
func (m Matrix) AddTo(n *sdk.Network, options sdk.Options) error {
	if err := m.clearMissing(); err != nil {
		return err
	}
	directed := options.Bool("directed") || !m.isSymmetric()
	cellsOf := func(i int) []float64 {
		if directed {
			return m.row(i)
		}
		return m.row(i)[:i+1]
	}
	edges := 0
	for i := range m.Size {
		for _, value := range cellsOf(i) {
			if value != 0 {
				edges++
			}
		}
	}
	n.Reserve(edges)
	weight := n.Attribute("weight")
	for i := range m.Size {
		line := m.line(i)
		for j, value := range cellsOf(i) {
			if value != 0 {
				n.Join(int32(i), int32(j), line)
				n.SetDirected(directed)
				n.SetNumber(weight, value)
			}
		}
	}
	if directed {
		NoteTriangle(n, options)
	}
	return nil
}

func (m Matrix) row(i int) []float64 { return m.Values[i*m.Size : (i+1)*m.Size] }

func (m Matrix) line(row int) int {
	if m.Lines == nil {
		return 0
	}
	return m.Lines[row]
}

// clearMissing takes for 0 what is not finite on the diagonal, and in a row and
// column that are wholly missing. Anywhere else it is an error.
func (m Matrix) clearMissing() error {
	absent := make([]bool, m.Size)
	for i := range absent {
		absent[i] = m.isAbsent(i)
	}
	for i := range m.Size {
		row := m.row(i)
		for j, value := range row {
			if math.Abs(value) <= math.MaxFloat64 {
				continue
			}
			if i != j && !absent[i] && !absent[j] {
				return sdk.Errorf(m.line(i), "row %d has %v in column %d (counting from 1), "+
					"which is not a finite number; write 0 where there is no edge", i+1, value, j+1)
			}
			row[j] = 0
		}
	}
	return nil
}

func (m Matrix) isAbsent(node int) bool {
	for j, value := range m.row(node) {
		if j != node && (!math.IsNaN(value) || !math.IsNaN(m.Values[j*m.Size+node])) {
			return false
		}
	}
	return true
}

// isSymmetric allows for the rounding of the program that computed the matrix.
func (m Matrix) isSymmetric() bool {
	const tile = 64 // columns at a time, so that their mirrors stay in the cache
	for start := 0; start < m.Size; start += tile {
		for i := start; i < m.Size; i++ {
			for j := start; j < min(start+tile, i); j++ {
				value, mirror := m.Values[i*m.Size+j], m.Values[j*m.Size+i]
				if math.Abs(value-mirror) > 1e-12*math.Abs(value) {
					return false
				}
			}
		}
	}
	return true
}
