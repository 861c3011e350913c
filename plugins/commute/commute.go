// Package commute is the commute-time distance: the expected number of steps
// of a random walk from one node to another and back.
package commute

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/core/laplacian"
	"rvf/framework/sdk"
)

// Plugin is the commute distance.
type Plugin struct{}

// Info implements sdk.Plugin.
func (Plugin) Info() sdk.Info {
	return sdk.Info{
		Name:       "commute",
		Version:    sdk.Version,
		Summary:    "Expected steps of a random walk from one node to the other and back",
		Needs:      sdk.Needs{Connected: true, Direction: true},
		Concurrent: true,
	}
}

// Memory implements sdk.Estimator.
func (Plugin) Memory(g *sdk.Graph, _ sdk.Options) int64 { return laplacian.Memory(g) }

var errPrecision = errors.New("precision is lost: some commute times are beyond the range of a float64, " +
	"as where a walk must go far against a strong drift. Use the diffusive distance, or read the network as undirected")

// Extract returns scalar products about a ground node. With C scaled to
// c_•• = 1 and G the inverse of the grounded Laplacian, they are G itself for
// an undirected network. The heaviest node is the ground, since centring
// cancels least where the origin is near the centroid.
func (Plugin) Extract(_ context.Context, g *sdk.Graph, _ sdk.Options) (sdk.Geometry, error) {
	strengths := g.Strengths()
	scale, ground := 1/floats.Sum(strengths), floats.MaxIdx(g.Weights)
	green := laplacian.Grounded(g, scale, ground)
	geometry := sdk.Geometry{Form: sdk.ScalarProducts, Matrix: green.Lower}
	if g.Directed {
		symmetrize(green, sojourns(g, scale, green, ground))
	} else {
		floats.Scale(scale, strengths)
		geometry.CastWeights = strengths
	}
	if trace := green.Lower.Trace(); math.IsNaN(trace - trace) {
		return sdk.Geometry{}, errPrecision
	}
	return geometry, nil
}

// sojourns returns μ_j = π_j/c_j•, for the stationary distribution π. Since μ
// is a left null vector of the Laplacian, μ_j = μ_ground Σ_k c_ground,k G_kj.
func sojourns(g *sdk.Graph, scale float64, green laplacian.Square, ground int) []float64 {
	mu := make([]float64, g.Len())
	mu[ground] = 1
	for _, e := range g.Edges {
		if int(e.From) == ground {
			for j := range mu {
				mu[j] += scale * e.Weight * green.At(int(e.To), j)
			}
		}
	}
	var total float64
	for _, e := range g.Edges {
		total += mu[e.From] * (scale * e.Weight)
	}
	floats.Scale(1/total, mu)
	return mu
}

// symmetrize leaves (G_ij/μ_j + G_ji/μ_i)/2 in the lower triangle. These are
// scalar products, because D_ij = (G_jj − G_ij)/μ_j + (G_ii − G_ji)/μ_i.
func symmetrize(green laplacian.Square, mu []float64) {
	green.Lower.EachRow(func(i int, row []float64) {
		for j, back := range green.Upper.Row(i) {
			row[j] = (row[j]/mu[j] + back/mu[i]) / 2
		}
	})
	green.Upper.Release()
}
