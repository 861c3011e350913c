package kernel

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"rvf/framework/core/eigen"
	"rvf/framework/linalg"
	"rvf/internal/parallel"
)

var (
	errOnePoint = errors.New("the matrix is all zero as distances: " +
		"every node is at the same point, so there is nothing to compare")
	// ErrPrecision is the error of a geometry that a float64 cannot hold.
	ErrPrecision = errors.New("the matrix's entries differ too much in size: precision is lost")
)

// triangle is B written out.
type triangle struct{ *linalg.Symmetric }

func (t triangle) row(dst []float64, i int, nodes []int32) {
	if nodes == nil {
		for j := copy(dst, t.Row(i)); j < len(dst); j++ {
			dst[j] = t.Row(j)[i]
		}
	}
	for l, j := range nodes {
		dst[l] = t.At(i, int(j))
	}
}

func (t triangle) among(nodes []int32) Block { return Block{t.Symmetric, nodes} }

func (t triangle) leading(roots []float64, _ float64, count int) eigen.Pairs {
	return eigen.Scaled{A: t.Symmetric, D: roots}.Leading(count)
}

func (t triangle) stored() mat.Matrix { return t.Symmetric }

func (t triangle) bytes() int64 { return linalg.SymmetricBytes(t.Len()) }

// triangle returns the B of a kernel that is not stored as coordinates.
func (k *Kernel) triangle() *linalg.Symmetric { return k.b.(triangle).Symmetric }

// setMatrix checks an n×n geometry, and forms B from it.
func (k *Kernel) setMatrix(geometry Geometry, names []string) error {
	m, squaredDistances, err := geometry.triangle(names)
	if err != nil {
		return err
	}
	k.b = triangle{m}
	if err := k.centreInput(squaredDistances, names); err != nil {
		return err
	}
	return k.checkEuclidean(names)
}

// centreInput checks the properties of single entries, then forms B.
func (k *Kernel) centreInput(squaredDistances bool, names []string) error {
	b := k.triangle()
	means := b.MulVec(k.Weights)
	if !finite(floats.Dot(means, k.Weights)) {
		return k.findNotFinite(names)
	}
	// size is the order of magnitude of K before centring.
	var size float64
	for i, f := range k.Weights {
		size += f * math.Abs(means[i])
		if !squaredDistances {
			size += f * math.Abs(b.At(i, i))
		}
	}
	_, exponent := math.Frexp(size)
	exponent = max(exponent, -1000)
	factor := math.Ldexp(1, -exponent)
	k.LogScale += float64(exponent) * math.Ln2
	if squaredDistances {
		for i, name := range names {
			if self := b.At(i, i); math.Abs(self) > rounding*max(math.Abs(means[i]), size) {
				return notEuclidean("its diagonal is not zero: %q is at %.6g from itself", name, self)
			}
		}
		factor /= -2
	}
	k.centre(means, factor)
	switch {
	case !finite(k.Norm):
		return ErrPrecision
	case k.Norm < 1e-13:
		return errOnePoint
	}
	return nil
}

func (k *Kernel) findNotFinite(names []string) error {
	for i := range names {
		for j, v := range k.triangle().Row(i) {
			if !finite(v) {
				return notEuclidean("it is not finite: the entry for %q and %q is %v", names[i], names[j], v)
			}
		}
	}
	return notEuclidean("its entries are too large to add up")
}

// centre sets B to factor·H B Hᵀ, given means = B f, and measures K.
func (k *Kernel) centre(means []float64, factor float64) {
	b, f := k.triangle(), k.Weights
	floats.AddConst(-linalg.Dot(means, f)/2, means)
	squares := linalg.SumLanes(parallel.Lanes(len(f), func(first, end int) []float64 {
		sums, squares := make([]float64, end, linalg.Padded(end)), make([]float64, end)
		for i := first; i < end; i++ {
			row := b.Row(i)
			means, squares, mean := means[:len(row)], squares[:len(row)], means[i]
			for j, v := range row {
				v = factor * (v - mean - means[j])
				row[j], squares[j] = v, v*v
			}
			sums[i] = linalg.DotAxpy(squares[:i], f, f[i], sums) + squares[i]*f[i]
		}
		return sums
	}))
	k.setRowSquares(squares)
}

// setRowSquares takes Σ_j f_j B_ij² for each node.
func (k *Kernel) setRowSquares(squares []float64) {
	floats.Mul(squares, k.Weights)
	k.RowSquares, k.Norm = squares, math.Sqrt(floats.Sum(squares))
}
