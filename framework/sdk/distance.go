package sdk

import (
	"context"

	"gonum.org/v1/gonum/mat"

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
// otherwise assumes three full n×n matrices.
type Estimator interface {
	Memory(g *Graph, options Options) int64
}

// Form says what a Geometry's matrix holds.
type Form string

// The forms of a Geometry. All but Coordinates are n×n.
const (
	SquaredDistances Form = "squared_distances"
	Distances        Form = "distances"       // the host squares them
	ScalarProducts   Form = "scalar_products" // about any origin
	Coordinates      Form = "coordinates"     // one row for each node
)

// Geometry places the nodes, in the order of Graph.Names, in a Euclidean space.
type Geometry struct {
	Form Form
	// Matrix travels as one triangle if it is a mat.Symmetric. A
	// *linalg.Symmetric is released once it is sent.
	Matrix mat.Matrix
	// LogScale says that the true squared distances are exp(LogScale) times
	// those that Matrix gives, for values that a float64 cannot hold.
	LogScale float64
	// CastWeights is the w for which D_ij tends to 1/w_i + 1/w_j as relations
	// fade. It gives the cast-only reference; nil leaves that undefined.
	CastWeights []float64
}
