package diffusive

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/core/laplacian"
	"rvf/framework/graph"
	"rvf/framework/linalg"
	"rvf/framework/sdk"
)

// generator is tL. Its methods write it, or its resolvent, as a matrix X whose
// spectrum lies in [−1, 1], with the slowest decay at 1.
type generator struct {
	*sdk.Graph
	rate     float64   // t, over c_•• if normalised
	roots    []float64 // √f
	diagonal []float64
	// ceiling bounds the spectrum.
	ceiling float64
}

func newGenerator(g *sdk.Graph, options sdk.Options) *generator {
	l := &generator{Graph: g, rate: options.Float("t"), roots: graph.Roots(g.Weights)}
	l.diagonal = make([]float64, g.Len())
	if options.Bool("normalize") {
		l.rate /= floats.Sum(g.Strengths())
	}
	for _, e := range g.Edges {
		if e.From != e.To {
			l.diagonal[e.From] += l.rate * e.Weight
			l.diagonal[e.To] += l.rate * e.Weight
		}
	}
	floats.Div(l.diagonal, g.Weights)
	// Any larger bound holds too, and a network of loops alone needs one above 0.
	l.ceiling = max(l.spectrumBound(), 1e-9)
	return l
}

// spectrumBound is Gershgorin's bound on Π⁻¹[diag(C1) − C], with its discs scaled by
// a positive x: the largest (|M|x)_i/x_i. For x = 1 that is twice the largest diagonal
// entry. Where a few nodes are much quicker than the rest, power iteration nearly halves it.
func (l *generator) spectrumBound() float64 {
	const rounds = 6
	quickest := floats.Max(l.diagonal)
	bound := 2 * quickest
	if !(quickest > 2*floats.Dot(l.diagonal, l.Weights)) {
		return bound
	}
	x, neighbours := slices.Repeat([]float64{1}, l.Len()), make([]float64, l.Len())
	for range rounds {
		clear(neighbours)
		for _, e := range l.Edges {
			if e.From != e.To {
				neighbours[e.From] += l.rate * e.Weight * x[e.To]
				neighbours[e.To] += l.rate * e.Weight * x[e.From]
			}
		}
		var largest float64
		for i, d := range l.diagonal {
			ratio := d + neighbours[i]/(l.Weights[i]*x[i])
			largest = max(largest, ratio)
			x[i] = max(x[i]*ratio/quickest, 1e-100)
		}
		if largest < bound { // not where it is NaN
			bound = largest
		}
	}
	return bound
}

// tie returns minus the entry of tL for an edge.
func (l *generator) tie(e sdk.Edge) float64 {
	return l.rate * e.Weight / (l.roots[e.From] * l.roots[e.To])
}

// dense returns X = I − 2tL/ceiling.
func (l *generator) dense() *linalg.Symmetric {
	x, factor := linalg.NewSymmetric(l.Len()), 2/l.ceiling
	for _, e := range l.Edges {
		x.Row(int(e.From))[e.To] = factor * l.tie(e)
	}
	for i, d := range l.diagonal {
		x.Set(i, i, 1-factor*d)
	}
	return x
}

// resolvent returns X = 2(I + step·tL)⁻¹ − I, whose accuracy does not depend on the ceiling.
func (l *generator) resolvent(step float64) *linalg.Symmetric {
	x := laplacian.Leaking(l.Graph, step*l.rate, l.Weights).Lower
	x.SetScaled(x, l.roots)
	x.Scale(2)
	x.AddIdentity(-1)
	return x
}

// sparseOperator is 2X, the form that Chebyshev's recurrence uses.
type sparseOperator struct {
	*linalg.Sparse
	n int
	// deflated marks an extra row, which takes √fᵀx, and an extra column, which gives it back along √f.
	deflated bool
}

// sparse returns X = I − 2(M − floor)/(ceiling − floor). M is tL or, deflated,
// tL + ceiling·√f √fᵀ, whose spectrum then starts at tλ₂.
func (l *generator) sparse(floor float64, deflated bool) *sparseOperator {
	n, factor := int32(l.Len()), 4/(l.ceiling-floor)
	x := linalg.CollectSparse(l.Len()+1, l.Len()+1, func(add func(row, column int32, value float64)) {
		for i := range n {
			add(i, i, 2-factor*(l.diagonal[i]-floor))
			if deflated {
				add(i, n, -factor*l.ceiling*l.roots[i])
				add(n, i, l.roots[i])
			}
		}
		for _, e := range l.Edges {
			if e.From != e.To {
				value := factor * l.tie(e)
				add(e.From, e.To, value)
				add(e.To, e.From, value)
			}
		}
	})
	return &sparseOperator{Sparse: x, n: l.Len(), deflated: deflated}
}

// apply sets dst to 2X·x + beta·dst, from the row first on.
// Both have n + 1 rows, the last for scratch.
func (x *sparseOperator) apply(dst linalg.Strip, beta float64, from linalg.Strip, first int) {
	if x.deflated {
		x.MulRow(from.Row(x.n), 0, x.n, from)
	}
	x.MulRows(dst, beta, first, x.n, from)
}
