// Package diffusive is the diffusive distance, whose kernel is
//
//	K = exp(−tL) − √f √fᵀ,    L = Π^(−½) [diag(C1) − C] Π^(−½).
//
// No eigendecomposition is made: K is a Chebyshev polynomial of L or of its
// resolvent, squared as often as the plan says.
package diffusive

import (
	"context"
	"math"

	"rvf/framework/graph"
	"rvf/framework/linalg"
	"rvf/framework/sdk"
)

// Plugin is the diffusive distance.
type Plugin struct{}

// Info implements sdk.Plugin.
func (Plugin) Info() sdk.Info {
	return sdk.Info{
		Name:    "diffusive",
		Version: sdk.Version,
		Summary: "How differently two nodes spread through the network in a time t",
		Options: []sdk.Option{
			{
				Name: "t", Type: sdk.Number, Default: 5.0, Positive: true,
				Help: "diffusion time, as the mean number of jumps",
			},
			{
				Name: "normalize", Type: sdk.Boolean, Default: true,
				Help: "divide the edge weights by their sum, so that their unit does not matter",
			},
		},
		Concurrent: true,
	}
}

// Memory implements sdk.Estimator.
func (Plugin) Memory(g *sdk.Graph, options sdk.Options) int64 {
	p, err := newGenerator(g, options).plan()
	if err != nil {
		return 0 // Extract refuses at once
	}
	return int64(p.matrices()) * linalg.SymmetricBytes(g.Len())
}

// Extract returns the scalar products Π^(−½) K Π^(−½).
func (Plugin) Extract(_ context.Context, g *sdk.Graph, options sdk.Options) (sdk.Geometry, error) {
	l := newGenerator(g, options)
	p, err := l.plan()
	if err != nil {
		return sdk.Geometry{}, err
	}
	k, logScale := l.kernel(p)
	k.SetScaled(k, graph.Reciprocals(l.roots))
	return sdk.Geometry{Form: sdk.ScalarProducts, Matrix: k, LogScale: logScale, CastWeights: g.Weights}, nil
}

// kernel returns K/exp(logScale). The stationary part √f √fᵀ goes before any
// squaring, while what remains is still far above the rounding of the whole.
func (l *generator) kernel(p plan) (k *linalg.Symmetric, logScale float64) {
	fraction := math.Ldexp(1, -p.squarings)
	stationary, squarings := 1.0, p.squarings
	switch p.route {
	case sparseRoute:
		width := fraction * (l.ceiling - p.floor)
		k = sparsePolynomial(l.sparse(p.floor, p.floor > 0), l.Len(), decay(width))
		if p.floor > 0 {
			logScale, stationary = -fraction*p.floor, math.Exp(-width)
		}
	case denseRoute:
		k, logScale, stationary = l.denseDecay(fraction)
	case resolventRoute:
		step := math.Ldexp(fraction*resolventStep, -resolventSquarings)
		k = densePolynomial(l.resolvent(step), resolventDecay())
		squarings += resolventSquarings
	}
	k.AddOuter(-stationary, l.roots)
	for range squarings {
		size, square := diagonalSize(k), linalg.NewSymmetric(l.Len())
		square.AddProduct(1/(size*size), k, k)
		k.Release()
		k, logScale = square, 2*(logScale+math.Log(size))
	}
	return k, logScale
}

// diagonalSize is Σ |k_ii|. The trace would not do: a polynomial that is yet to
// be squared may be negative on the part of the spectrum that then vanishes.
func diagonalSize(k *linalg.Symmetric) (size float64) {
	for i := range k.Len() {
		size += math.Abs(k.At(i, i))
	}
	return size
}
