package kernel

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"rvf/framework/linalg"
)

const (
	// Where more than one coordinate in denseFill is stored, a dense product is the quicker way to XXᵀ.
	denseFill = 6
	// sameValue is the relative difference up to which two coordinates differ by rounding only.
	sameValue = 1e-14
	// leastAfterCentring is the part of ‖XXᵀ‖² that ‖K‖² must keep for their difference to have enough digits.
	leastAfterCentring = 1e-5
	// mostRescued is the most nodes whose B is written out when it does not.
	mostRescued = 8000
)

// setCoordinates checks coordinates, and stores B in the cheaper way.
func (k *Kernel) setCoordinates(coordinates mat.Matrix, names []string) error {
	if err := checkCoordinates(coordinates, names); err != nil {
		return err
	}
	n, dimensions := coordinates.Dims()
	entries := n * dimensions
	if sparse, ok := coordinates.(*linalg.Sparse); ok {
		columns, _ := sparse.Entries()
		entries = len(columns)
	}
	keep := keepsCoordinates(n, linalg.SparseBytes(n, entries))
	if !keep && entries*denseFill > n*dimensions {
		products, err := gram(coordinates, k.Weights)
		if err != nil {
			return err
		}
		k.b = triangle{products}
		return k.centreInput(false, names)
	}

	sparse := asSparse(coordinates)
	x, logScale, err := arrange(sparse, k.Weights)
	sparse.Release()
	if err != nil {
		return err
	}
	p := newPoints(x, k.Weights)
	k.b, k.LogScale = p, k.LogScale+logScale
	if keep {
		squares, size := p.rowSquares(k.Weights)
		k.setRowSquares(squares)
		if k.Norm*k.Norm > leastAfterCentring*size {
			return nil
		}
		if n > mostRescued {
			return ErrPrecision
		}
	}
	k.b = triangle{p.among(allNodes(n)).Triangle}
	p.Release()
	return k.centreInput(false, names)
}

// eachRow visits the stored entries of each row. The slices last until the next visit.
func eachRow(m mat.Matrix, visit func(i int, columns []int32, values []float64)) {
	rows, cols := m.Dims()
	if sparse, ok := m.(*linalg.Sparse); ok {
		for i := range rows {
			columns, values := sparse.Row(i)
			visit(i, columns, values)
		}
		return
	}
	columns, values := allNodes(cols), make([]float64, cols)
	for i := range rows {
		visit(i, columns, mat.Row(values, i, m))
	}
}

// checkCoordinates returns the first fault of a single entry.
func checkCoordinates(coordinates mat.Matrix, names []string) (err error) {
	_, dimensions := coordinates.Dims()
	lastRow := slices.Repeat([]int32{-1}, dimensions)
	eachRow(coordinates, func(i int, columns []int32, values []float64) {
		for k, column := range columns {
			switch {
			case err != nil:
				return
			case column < 0 || int(column) >= dimensions:
				err = fmt.Errorf("%q has a coordinate in column %d, and the columns are 0 to %d",
					names[i], column, dimensions-1)
			case lastRow[column] == int32(i):
				err = fmt.Errorf("%q has two coordinates in one column", names[i])
			case !finite(values[k]):
				err = notEuclidean("it is not finite: a coordinate of %q is %v", names[i], values[k])
			default:
				lastRow[column] = int32(i)
			}
		}
	})
	return err
}

func asSparse(m mat.Matrix) *linalg.Sparse {
	if sparse, ok := m.(*linalg.Sparse); ok {
		return sparse
	}
	rows, cols := m.Dims()
	sparse := linalg.NewSparse(slices.Repeat([]int32{int32(cols)}, rows), cols)
	eachRow(m, func(i int, columns []int32, values []float64) {
		toColumns, toValues := sparse.Row(i)
		copy(toColumns, columns)
		copy(toValues, values)
	})
	return sparse
}

// gram returns XXᵀ. It moves the origin to the heaviest node first, so that a distant origin costs no digits.
func gram(coordinates mat.Matrix, f []float64) (*linalg.Symmetric, error) {
	n, dimensions := coordinates.Dims()
	x := linalg.NewMatrix(n, dimensions)
	eachRow(coordinates, func(i int, columns []int32, values []float64) {
		row := x.Row(i)
		for k, column := range columns {
			row[column] = values[k]
		}
	})
	origin, mean := slices.Clone(x.Row(floats.MaxIdx(f))), make([]float64, dimensions)
	apart := false
	for i := range n {
		linalg.Axpy(-1, origin, x.Row(i))
		linalg.Axpy(f[i], x.Row(i), mean)
		for j := 0; !apart && j < dimensions; j++ {
			apart = math.Abs(x.At(i, j)) > sameValue*math.Abs(origin[j])
		}
	}
	if !apart {
		return nil, errOnePoint
	}
	for i := range n {
		linalg.Axpy(-1, mean, x.Row(i))
	}
	m, tiles := linalg.NewSymmetric(n), linalg.Tiles(n)
	linalg.Product{
		C: m.Tile, A: x.Tile, B: x.T().Tile,
		Alpha: 1, Rows: tiles, Cols: tiles, Depth: linalg.Tiles(dimensions), Lower: true,
	}.Add()
	return m, nil
}
