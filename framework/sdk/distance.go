package sdk

import (
	"context"

	"rvf/framework/core/kernel"
	"rvf/framework/graph"
)

// Graph is the network that a distance receives: at least two nodes, with
// names matched, repeated edges summed and node weights set.
type Graph = graph.Graph

// Edge is an edge of a Graph.
type Edge = graph.Edge

// Distance extracts squared Euclidean distances between the nodes of a network.
type Distance interface {
	Plugin
	Extract(ctx context.Context, g *Graph, options Options) (Geometry, error)
}

// Estimator is a Distance that can say how many bytes Extract will hold at its
// peak, result included. The host asks before it schedules a large network, and
// otherwise assumes three full n×n matrices. A distance that returns coordinates
// needs this to be run on networks that are too large for those.
type Estimator interface {
	Memory(g *Graph, options Options) int64
}

// Geometry is what a distance returns: a Matrix, and the Form that it has.
type Geometry = kernel.Geometry

// Form says what a Geometry's matrix holds.
type Form = kernel.Form

// The forms of a Geometry. All but Coordinates are n×n.
const (
	SquaredDistances = kernel.SquaredDistances
	Distances        = kernel.Distances      // the host squares them
	ScalarProducts   = kernel.ScalarProducts // about any origin
	Coordinates      = kernel.Coordinates    // one row for each node; may be a *linalg.Sparse
)
