package wire

import (
	"fmt"
	"io"
	"math"

	"gonum.org/v1/gonum/mat"

	"rvf/framework/internal/bulk"
	"rvf/framework/linalg"
)

// HeaderOf describes the shape of a matrix. Coordinates may travel sparse, and other matrices as a triangle.
func HeaderOf(matrix mat.Matrix, coordinates bool) *GeometryHeader {
	rows, columns := matrix.Dims()
	_, symmetric := matrix.(mat.Symmetric)
	header := &GeometryHeader{Rows: uint64(rows), Columns: uint64(columns), Triangle: symmetric && !coordinates}
	if sparse, ok := matrix.(*linalg.Sparse); ok && coordinates {
		entries, _ := sparse.Entries()
		header.Sparse, header.Entries = true, uint64(len(entries))
	}
	return header
}

// MaxCoordinates is the most columns that coordinates of n nodes may have: 4n,
// or what fills 1 GiB. Sparse ones may also have as many columns as entries.
func MaxCoordinates(n uint64) uint64 { return max(4*n, 1<<27/max(n, 1)) }

// CheckSize refuses a header whose columns or entries are too many for its rows.
func CheckSize(header *GeometryHeader) error {
	limit := MaxCoordinates(header.Rows)
	if header.Sparse {
		limit = max(limit, header.Entries)
	}
	switch {
	case header.Entries > math.MaxInt32:
		return fmt.Errorf("%d entries are over the limit of %d", header.Entries, math.MaxInt32)
	case header.Columns > limit:
		return fmt.Errorf("%d coordinates for each of %d nodes are over the limit of %d "+
			"(scalar products would be smaller)", header.Columns, header.Rows, limit)
	case header.Entries > header.Rows*header.Columns:
		return fmt.Errorf("a %d×%d matrix cannot have %d entries", header.Rows, header.Columns, header.Entries)
	}
	return nil
}

// Bytes returns the size of the matrix that follows a checked header.
func Bytes(header *GeometryHeader) uint64 {
	switch {
	case header.Sparse:
		return 4*header.Rows + 12*header.Entries
	case header.Triangle:
		return 4 * header.Rows * (header.Rows + 1)
	}
	return 8 * header.Rows * header.Columns
}

// WriteMatrix writes a matrix in the shape that HeaderOf gave it.
func WriteMatrix(w io.Writer, header *GeometryHeader, matrix mat.Matrix) error {
	if header.Sparse {
		return writeSparse(w, matrix.(*linalg.Sparse))
	}
	rows, columns := matrix.Dims()
	scratch := make([]float64, columns)
	for i := range rows {
		if header.Triangle {
			columns = i + 1
		}
		if err := WriteArray(w, rowOf(matrix, i, scratch[:columns])); err != nil {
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

func writeSparse(w io.Writer, matrix *linalg.Sparse) error {
	rows, _ := matrix.Dims()
	counts := make([]int32, rows)
	for i := range counts {
		columns, _ := matrix.Row(i)
		counts[i] = int32(len(columns))
	}
	columns, values := matrix.Entries()
	if err := WriteArray(w, counts); err != nil {
		return err
	}
	if err := WriteArray(w, columns); err != nil {
		return err
	}
	return WriteArray(w, values)
}

// ReadMatrix reads the matrix of a header whose size the caller has checked.
func ReadMatrix(r io.Reader, header *GeometryHeader) (mat.Matrix, error) {
	rows, columns := int(header.Rows), int(header.Columns)
	if header.Sparse {
		return readSparse(r, header)
	}
	if !header.Triangle {
		data := bulk.Make[float64](rows * columns)
		return mat.NewDense(rows, columns, data), ReadArray(r, data)
	}
	matrix := linalg.NewSymmetric(rows)
	for i := range rows {
		if err := ReadArray(r, matrix.Row(i)); err != nil {
			matrix.Release()
			return nil, err
		}
	}
	return matrix, nil
}

func readSparse(r io.Reader, header *GeometryHeader) (mat.Matrix, error) {
	counts := make([]int32, header.Rows)
	if err := ReadArray(r, counts); err != nil {
		return nil, err
	}
	var entries uint64
	for _, count := range counts {
		if count < 0 {
			return nil, fmt.Errorf("a row has %d entries", count)
		}
		entries += uint64(count)
	}
	if entries != header.Entries {
		return nil, fmt.Errorf("the rows have %d entries, and %d were announced", entries, header.Entries)
	}
	matrix := linalg.NewSparse(counts, int(header.Columns))
	columns, values := matrix.Entries()
	if err := ReadArray(r, columns); err != nil {
		return nil, err
	}
	return matrix, ReadArray(r, values)
}
