package wire

import (
	"fmt"

	"gonum.org/v1/gonum/mat"

	"rvf/framework/graph"
	"rvf/framework/internal/bulk"
	"rvf/framework/linalg"
)

// SendGraph writes the request of Extract or Estimate.
func (s *Stream) SendGraph(g *graph.Graph, options []byte) error {
	s.Send(&GraphHeader{Options: options, Names: g.Names, Weights: g.Weights, Directed: g.Directed, Edges: uint64(len(g.Edges))})
	return WriteArray(s, g.Edges)
}

// ReceiveGraph reads what SendGraph wrote.
func (s *Stream) ReceiveGraph() (g *graph.Graph, options []byte, err error) {
	var header GraphHeader
	if err := s.Receive(&header); err != nil {
		return nil, nil, err
	}
	if n := uint64(len(header.Names)); header.Edges > n*n {
		return nil, nil, fmt.Errorf("%d nodes cannot have %d edges", n, header.Edges)
	}
	g = &graph.Graph{Names: header.Names, Weights: header.Weights, Directed: header.Directed, Edges: bulk.Make[graph.Edge](int(header.Edges))}
	return g, header.Options, ReadArray(s, g.Edges)
}

// SendMatrix completes the header with the matrix's shape, and writes both.
func (s *Stream) SendMatrix(header *GeometryHeader, matrix mat.Matrix) error {
	rows, columns := matrix.Dims()
	header.Rows, header.Columns = uint64(rows), uint64(columns)
	s.Send(header)
	scratch := make([]float64, columns)
	for i := range rows {
		if header.Triangle {
			columns = i + 1
		}
		if err := WriteArray(s, rowOf(matrix, i, scratch[:columns])); err != nil {
			return err
		}
	}
	return nil
}

// rowOf returns the first len(scratch) entries of row i, in place where it can.
func rowOf(matrix mat.Matrix, i int, scratch []float64) []float64 {
	if m, ok := matrix.(*linalg.Symmetric); ok && len(scratch) == i+1 {
		return m.Row(i)
	}
	if m, ok := matrix.(mat.RawRowViewer); ok {
		return m.RawRowView(i)[:len(scratch)]
	}
	for j := range scratch {
		scratch[j] = matrix.At(i, j)
	}
	return scratch
}

// ReceiveMatrix reads the matrix of a header whose shape the caller has checked.
func (s *Stream) ReceiveMatrix(header *GeometryHeader) (mat.Matrix, error) {
	rows, columns := int(header.Rows), int(header.Columns)
	if !header.Triangle {
		data := bulk.Make[float64](rows * columns)
		return mat.NewDense(rows, columns, data), ReadArray(s, data)
	}
	matrix := linalg.NewSymmetric(rows)
	for i := range rows {
		if err := ReadArray(s, matrix.Row(i)); err != nil {
			matrix.Release()
			return nil, err
		}
	}
	return matrix, nil
}

// MaxCoordinates is the most columns that coordinates of n nodes may have: 4n,
// or what fills 1 GiB.
func MaxCoordinates(n uint64) uint64 { return max(4*n, 1<<27/max(n, 1)) }
