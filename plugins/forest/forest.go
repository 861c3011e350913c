// Package forest is Chebotarev and Shamis's forest distance, whose scalar
// products are the regularised Laplacian (I + αL)⁻¹.
package forest

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/core/laplacian"
	"rvf/framework/sdk"
)

// Plugin is the forest distance.
type Plugin struct{}

// Info implements sdk.Plugin.
func (Plugin) Info() sdk.Info {
	return sdk.Info{
		Name:    "forest",
		Version: sdk.Version,
		Summary: "Distance from the regularised Laplacian (I + αL)⁻¹, finite on disconnected networks",
		Options: []sdk.Option{
			{Name: "alpha", Type: sdk.Number, Default: 1.0, Positive: true, Help: "how much long paths count"},
			{
				Name: "normalize", Type: sdk.Boolean, Default: true,
				Help: "scale the edge weights to a mean strength of 1, so that their unit does not matter",
			},
		},
		Concurrent: true,
	}
}

// Memory implements sdk.Estimator.
func (Plugin) Memory(g *sdk.Graph, _ sdk.Options) int64 { return laplacian.Memory(g) }

// Extract implements sdk.Distance.
func (Plugin) Extract(_ context.Context, g *sdk.Graph, options sdk.Options) (sdk.Geometry, error) {
	alpha := options.Float("alpha")
	if options.Bool("normalize") {
		alpha *= float64(g.Len()) / floats.Sum(g.Strengths())
	}
	ones := slices.Repeat([]float64{1}, g.Len())
	return sdk.Geometry{Form: sdk.ScalarProducts, Matrix: laplacian.Leaking(g, alpha, ones).Lower}, nil
}
