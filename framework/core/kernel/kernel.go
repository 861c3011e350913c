// Package kernel turns a distance's matrix into the weighted kernel
// K = √Π B √Π, checks that it is squared Euclidean, and finds its MDS axes.
package kernel

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/core/eigen"
	"rvf/framework/graph"
	"rvf/framework/linalg"
	"rvf/internal/parallel"
)

// Kernel is a checked squared Euclidean configuration (f, D).
type Kernel struct {
	// Weights is f.
	Weights []float64
	// B holds the scalar products about the centroid of f, −½ H D Hᵀ, scaled so
	// that their squares neither overflow nor vanish. The true ones are exp(LogScale)·B.
	B        *linalg.Symmetric
	LogScale float64
	// RowSquares holds Σ_j K_ij² for each node, and Norm is ‖K‖_F.
	RowSquares []float64
	Norm       float64
	// CastWeights are the Geometry's.
	CastWeights []float64
	// Correction is set where one was asked for, even if none was needed.
	Correction *Correction
}

// New checks a geometry of g's nodes and returns its kernel. It takes over a
// *linalg.Symmetric. Correction is empty, Lingoes or Clip.
func New(geometry Geometry, g *graph.Graph, correction string) (*Kernel, error) {
	if w := geometry.CastWeights; w != nil && (len(w) != g.Len() || slices.ContainsFunc(w, func(v float64) bool { return !(v > 0 && finite(v)) })) {
		return nil, errors.New("the cast weights are not one positive number for each node")
	}
	if !finite(geometry.LogScale) {
		return nil, fmt.Errorf("the matrix's scale is %v", geometry.LogScale)
	}
	m, squaredDistances, err := geometry.triangle(g.Names, g.Weights)
	if err != nil {
		return nil, err
	}
	k := &Kernel{Weights: g.Weights, B: m, LogScale: geometry.LogScale, CastWeights: geometry.CastWeights}
	if err = k.centreInput(squaredDistances, g.Names); err == nil {
		err = k.check(correction, g.Names)
	}
	if err != nil {
		m.Release()
		return nil, err
	}
	return k, nil
}

// centreInput checks the properties of single entries, then forms B.
func (k *Kernel) centreInput(squaredDistances bool, names []string) error {
	means := k.B.MulVec(k.Weights)
	if !finite(floats.Dot(means, k.Weights)) {
		return k.findNotFinite(names)
	}
	// size is the order of magnitude of K before centring.
	var size float64
	for i, f := range k.Weights {
		size += f * math.Abs(means[i])
		if !squaredDistances {
			size += f * math.Abs(k.B.At(i, i))
		}
	}
	_, exponent := math.Frexp(size)
	exponent = max(exponent, -1000)
	factor := math.Ldexp(1, -exponent)
	k.LogScale += float64(exponent) * math.Ln2
	if squaredDistances {
		for i, name := range names {
			if self := k.B.At(i, i); math.Abs(self) > rounding*max(math.Abs(means[i]), size) {
				return notEuclidean("its diagonal is not zero: %q is at %.6g from itself", name, self)
			}
		}
		factor /= -2
	}
	k.centre(means, factor)
	switch {
	case !finite(k.Norm):
		return errors.New("the matrix's entries differ too much in size: precision is lost")
	case k.Norm < 1e-13:
		return errors.New("the matrix is all zero as distances: every node is at the same point, so there is nothing to compare")
	}
	return nil
}

func (k *Kernel) findNotFinite(names []string) error {
	for i := range names {
		for j, v := range k.B.Row(i) {
			if !finite(v) {
				return notEuclidean("it is not finite: the entry for %q and %q is %v", names[i], names[j], v)
			}
		}
	}
	return notEuclidean("its entries are too large to add up")
}

// centre sets B to factor·H B Hᵀ, given means = B f, and measures K.
func (k *Kernel) centre(means []float64, factor float64) {
	f := k.Weights
	floats.AddConst(-linalg.Dot(means, f)/2, means)
	k.RowSquares = linalg.SumLanes(parallel.Lanes(len(f), func(first, end int) []float64 {
		sums, squares := make([]float64, end, linalg.Padded(end)), make([]float64, end)
		for i := first; i < end; i++ {
			row := k.B.Row(i)
			means, squares, mean := means[:len(row)], squares[:len(row)], means[i]
			for j, v := range row {
				v = factor * (v - mean - means[j])
				row[j], squares[j] = v, v*v
			}
			sums[i] = linalg.DotAxpy(squares[:i], f, f[i], sums) + squares[i]*f[i]
		}
		return sums
	}))
	floats.Mul(k.RowSquares, f)
	k.Norm = math.Sqrt(floats.Sum(k.RowSquares))
}

// Len returns the number of nodes.
func (k *Kernel) Len() int { return len(k.Weights) }

// Inertia returns Δ = tr K, in the units of B.
func (k *Kernel) Inertia() (inertia float64) {
	for i, f := range k.Weights {
		inertia += f * k.B.At(i, i)
	}
	return inertia
}

// SquaredDistance returns D_ij, in the units of B.
func (k *Kernel) SquaredDistance(i, j int) float64 {
	return max(0, k.B.At(i, i)+k.B.At(j, j)-2*k.B.At(i, j))
}

// Row sets dst to row i of K.
func (k *Kernel) Row(dst []float64, i int) {
	for j, f := range k.Weights {
		dst[j] = math.Sqrt(k.Weights[i]*f) * k.B.At(i, j)
	}
}

// MulVec returns K·x.
func (k *Kernel) MulVec(x []float64) []float64 {
	roots := k.Roots()
	y := k.B.MulVec(floats.MulTo(make([]float64, len(x)), roots, x))
	floats.Mul(y, roots)
	return y
}

// Bytes returns the memory that the kernel's matrix holds.
func (k *Kernel) Bytes() int64 { return linalg.SymmetricBytes(k.Len()) }

// Release hands that memory back at once. Only the kernel's fields may be used afterwards.
func (k *Kernel) Release() { k.B.Release() }

// Roots returns √f.
func (k *Kernel) Roots() []float64 { return graph.Roots(k.Weights) }

func (k *Kernel) matrix() eigen.Scaled { return eigen.Scaled{A: k.B, D: k.Roots()} }
