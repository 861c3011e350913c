// Package kernel turns a distance's matrix into the weighted kernel
// K = √Π B √Π, checks that it is squared Euclidean, and finds its MDS axes.
//
// B = −½ H D Hᵀ holds the scalar products about the centroid. It is stored as a
// triangle, or, where that is far cheaper, as the coordinates that give it.
package kernel

import (
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"rvf/framework/core/eigen"
	"rvf/framework/graph"
	"rvf/framework/linalg"
)

// Kernel is a checked squared Euclidean configuration (f, D).
type Kernel struct {
	// Weights is f.
	Weights []float64
	roots   []float64
	// B is scaled so that its squares neither overflow nor vanish. The true scalar products are exp(LogScale)·B.
	b        scalarProducts
	LogScale float64
	// RowSquares holds Σ_j K_ij² for each node, and Norm is ‖K‖_F.
	RowSquares []float64
	Norm       float64
	// CastWeights are the Geometry's.
	CastWeights []float64
	// Correction is set where one was asked for, even if none was needed.
	Correction *Correction
}

// scalarProducts is what both ways to store B can do.
type scalarProducts interface {
	At(i, j int) float64
	MulVec(x []float64) []float64
	Release()
	// row sets dst[l] to B's entry for i and nodes[l], or for i and l if nodes is nil.
	row(dst []float64, i int, nodes []int32)
	among(nodes []int32) Block
	// leading returns the largest eigenpairs of K, whose norm is given.
	leading(roots []float64, norm float64, count int) eigen.Pairs
	stored() mat.Matrix
	bytes() int64
}

// New checks a geometry of g's nodes and returns its kernel. It takes over a
// *linalg.Symmetric or *linalg.Sparse. Correction is empty, Lingoes or Clip.
func New(geometry Geometry, g *graph.Graph, correction string) (*Kernel, error) {
	if err := geometry.checkShape(g.Len()); err != nil {
		return nil, err
	}
	k := &Kernel{Weights: g.Weights, LogScale: geometry.LogScale, CastWeights: geometry.CastWeights}
	k.roots = graph.Roots(k.Weights)
	if correction != "" {
		k.Correction = &Correction{Method: correction}
	}
	var err error
	if geometry.Form == Coordinates {
		// Coordinates are Euclidean by construction.
		err = k.setCoordinates(geometry.Matrix, g.Names)
	} else {
		err = k.setMatrix(geometry, g.Names)
	}
	if err != nil {
		k.Release()
		return nil, err
	}
	return k, nil
}

func (g Geometry) checkShape(n int) error {
	rows, cols := g.Matrix.Dims()
	notPositive := func(w float64) bool { return !(w > 0 && finite(w)) }
	switch {
	case g.CastWeights != nil && (len(g.CastWeights) != n || slices.ContainsFunc(g.CastWeights, notPositive)):
		return errors.New("the cast weights are not one positive number for each node")
	case !finite(g.LogScale):
		return fmt.Errorf("the matrix's scale is %v", g.LogScale)
	case rows != n || cols != n && g.Form != Coordinates:
		return fmt.Errorf("the matrix is %d×%d, for %d nodes", rows, cols, n)
	}
	return nil
}

// Len returns the number of nodes.
func (k *Kernel) Len() int { return len(k.Weights) }

// Roots returns √f, which the caller must not change.
func (k *Kernel) Roots() []float64 { return k.roots }

// Inertia returns Δ = tr K, in the units of B.
func (k *Kernel) Inertia() (inertia float64) {
	for i, f := range k.Weights {
		inertia += f * k.b.At(i, i)
	}
	return inertia
}

// ScalarProduct returns B_ij.
func (k *Kernel) ScalarProduct(i, j int) float64 { return k.b.At(i, j) }

// ScalarProducts sets dst[l] to B's entry for i and nodes[l].
func (k *Kernel) ScalarProducts(dst []float64, i int, nodes []int32) { k.b.row(dst, i, nodes) }

// MulScalarProducts returns B·x.
func (k *Kernel) MulScalarProducts(x []float64) []float64 { return k.b.MulVec(x) }

// SquaredDistance returns D_ij, in the units of B.
func (k *Kernel) SquaredDistance(i, j int) float64 {
	return max(0, k.b.At(i, i)+k.b.At(j, j)-2*k.b.At(i, j))
}

// Row fills dst with the start of row i of K.
func (k *Kernel) Row(dst []float64, i int) {
	k.b.row(dst, i, nil)
	for j, root := range k.roots[:len(dst)] {
		dst[j] *= k.roots[i] * root
	}
}

// MulVec returns K·x.
func (k *Kernel) MulVec(x []float64) []float64 {
	roots := k.Roots()
	y := k.b.MulVec(floats.MulTo(make([]float64, len(x)), roots, x))
	floats.Mul(y, roots)
	return y
}

// Block is B among some nodes, written out. Node k of those is row Places[k] of the triangle.
type Block struct {
	Triangle *linalg.Symmetric
	Places   []int32
}

// Among returns B among some nodes, which ascend. That is free for a kernel
// that is stored as a triangle, and takes quadratic time and memory otherwise.
func (k *Kernel) Among(nodes []int32) Block { return k.b.among(nodes) }

// Square completes B above its diagonal and returns it, where that takes no more memory.
// Otherwise it returns an empty matrix. No other goroutine may use the kernel meanwhile.
func (k *Kernel) Square() linalg.Matrix {
	t, ok := k.b.(triangle)
	if !ok || t.Panels() > 1 {
		return linalg.Matrix{}
	}
	linalg.Mirror(t.Tile(0, 0))
	return t.Tile(0, 0)
}

// IsCoordinates reports whether the kernel is stored as coordinates.
func (k *Kernel) IsCoordinates() bool {
	_, ok := k.b.(*points)
	return ok
}

// Stored returns what the kernel holds beside its fields: a *linalg.Symmetric or a *linalg.Sparse.
func (k *Kernel) Stored() mat.Matrix { return k.b.stored() }

// Restore completes a kernel whose fields are set, with what Stored returned.
func (k *Kernel) Restore(stored mat.Matrix) {
	k.roots = graph.Roots(k.Weights)
	switch m := stored.(type) {
	case *linalg.Symmetric:
		k.b = triangle{m}
	case *linalg.Sparse:
		k.b = newPoints(m, k.Weights)
	}
}

// Bytes returns the memory that B holds.
func (k *Kernel) Bytes() int64 { return k.b.bytes() }

// Release hands that memory back at once. Only the kernel's fields may be used afterwards.
func (k *Kernel) Release() {
	if k.b != nil {
		k.b.Release()
	}
}

func allNodes(n int) []int32 {
	nodes := make([]int32, n)
	for i := range nodes {
		nodes[i] = int32(i)
	}
	return nodes
}
