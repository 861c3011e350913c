package steps

import (
	"context"
	"errors"
	"slices"
	"sync"

	"rvf/framework/sdk"
)

// InProcess calls a distance directly.
func InProcess(distance sdk.Distance) Extractor {
	return &caller{Distance: distance, concurrent: distance.Info().Concurrent}
}

// caller gives a distance what it would have in a process of its own: a graph
// that it may change, and one call at a time unless it allows more.
type caller struct {
	sdk.Distance
	concurrent bool
	turn       sync.Mutex
}

func (c *caller) Extract(ctx context.Context, g *sdk.Graph, o sdk.Options) (sdk.Geometry, error) {
	if err := ctx.Err(); err != nil {
		return sdk.Geometry{}, err
	}
	if !c.concurrent {
		c.turn.Lock()
		defer c.turn.Unlock()
	}
	own := *g
	own.Names, own.Weights, own.Edges = slices.Clone(g.Names), slices.Clone(g.Weights), slices.Clone(g.Edges)
	geometry, err := c.Distance.Extract(ctx, &own, o)
	if err == nil && geometry.Matrix == nil {
		err = errors.New("the distance returned a Geometry without a Matrix")
	}
	return geometry, err
}
