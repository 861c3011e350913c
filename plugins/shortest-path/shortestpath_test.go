package shortestpath

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"rvf/framework/sdk"
	"rvf/internal/oracle"
)

func TestMatchesDijkstra(t *testing.T) {
	g := oracle.Random(60, 90, false, rand.New(rand.NewPCG(1, 1)))
	for option, length := range map[string]func(float64) float64{
		"inverse": func(weight float64) float64 { return 1 / weight },
		"hops":    func(float64) float64 { return 1 },
	} {
		reference := simple.NewWeightedUndirectedGraph(0, 0)
		for _, e := range g.Edges {
			if e.From != e.To {
				from, to := simple.Node(e.From), simple.Node(e.To)
				reference.SetWeightedEdge(simple.WeightedEdge{F: from, T: to, W: length(e.Weight)})
			}
		}
		paths := path.DijkstraAllPaths(reference)
		want := oracle.Matrix(60, 60, func(i, j int) float64 { return paths.Weight(int64(i), int64(j)) })
		geometry, err := Plugin{}.Extract(t.Context(), g, sdk.Options{"length": option})
		if gap := oracle.Gap(geometry.Matrix, want); err != nil || gap > 1e-14 {
			t.Errorf("%s: off by %g, %v", option, gap, err)
		}
	}
}
