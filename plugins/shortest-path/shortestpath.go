// Package shortestpath is the length of the shortest path, whose square is not
// Euclidean in general: most networks need a correction.
package shortestpath

import (
	"context"
	"math"
	"slices"

	"rvf/framework/linalg"
	"rvf/framework/sdk"
)

// Plugin is the shortest-path distance.
type Plugin struct{}

// Info implements sdk.Plugin.
func (Plugin) Info() sdk.Info {
	return sdk.Info{
		Name:    "shortest-path",
		Version: sdk.Version,
		Summary: "Length of the shortest path; not Euclidean in general, so it needs a correction",
		Options: []sdk.Option{{
			Name: "length", Type: sdk.Text, Default: "inverse", Choices: []string{"inverse", "hops"},
			Help: "an edge's length: 1/weight, or 1",
		}},
		Needs:      sdk.Needs{Connected: true},
		Concurrent: true,
	}
}

// Memory implements sdk.Estimator.
func (Plugin) Memory(g *sdk.Graph, _ sdk.Options) int64 { return linalg.SymmetricBytes(g.Len()) }

// Extract searches from every node.
func (Plugin) Extract(_ context.Context, g *sdk.Graph, options sdk.Options) (sdk.Geometry, error) {
	steps, hops := make([][]step, g.Len()), options.String("length") == "hops"
	for _, e := range g.Edges {
		length := 1 / e.Weight
		if hops {
			length = 1
		}
		steps[e.From] = append(steps[e.From], step{e.To, length})
		steps[e.To] = append(steps[e.To], step{e.From, length})
	}
	distances := linalg.NewSymmetric(g.Len())
	distances.EachRow(func(source int, row []float64) { copy(row, search(steps, int32(source))) })
	return sdk.Geometry{Form: sdk.Distances, Matrix: distances}, nil
}

type step struct {
	to     int32
	length float64
}

// search is Bellman and Ford's method with a queue. Networks have short paths,
// so a node is seldom queued twice, and no heap is needed.
func search(steps [][]step, source int32) []float64 {
	n := len(steps)
	distances, queued := slices.Repeat([]float64{math.Inf(1)}, n), make([]bool, n)
	distances[source] = 0
	for queue := append(make([]int32, 0, 2*n), source); len(queue) > 0; queue = queue[1:] {
		v := queue[0]
		queued[v] = false
		for _, s := range steps[v] {
			if d := distances[v] + s.length; d < distances[s.to] {
				distances[s.to] = d
				if !queued[s.to] {
					queue, queued[s.to] = append(queue, s.to), true
				}
			}
		}
	}
	return distances
}
