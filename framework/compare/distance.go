package compare

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"rvf/framework/internal/options"
	"rvf/framework/internal/steps"
	"rvf/framework/sdk"
)

// inProcess validates a distance's options and adds their defaults.
func inProcess(distance sdk.Distance, o Options) (*steps.Distance, error) {
	if distance == nil {
		return nil, errors.New("a comparison needs a distance, such as hellinger.Plugin{}")
	}
	info := distance.Info()
	resolved, err := options.Resolve(info.Options, o.Distance)
	if err != nil {
		return nil, fmt.Errorf("distance %q: %w", info.Name, err)
	}
	return steps.NewDistance(info, &caller{Distance: distance, concurrent: info.Concurrent}, resolved, o.Correction)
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
