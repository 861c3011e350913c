package graph_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
	"gonum.org/v1/gonum/mat"

	"rvf/framework/graph"
	"rvf/internal/oracle"
)

func TestMergeIgnoresTheOrderOfRows(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var edges []graph.Edge
	want := mat.NewDense(6, 6, nil)
	for range 200 {
		i, j, w := random.IntN(6), random.IntN(6), random.Float64()
		edges = append(edges, oracle.Edge(i, j, w))
		want.Set(i, j, want.At(i, j)+w)
	}
	first := oracle.Build(6, true, slices.Clone(edges))
	slices.Reverse(edges)
	if second := oracle.Build(6, true, edges); !slices.Equal(first.Edges,
		second.Edges) || !mat.EqualApprox(first.Adjacency(), want, 1e-13) {
		t.Fatalf("edges %v and %v", first.Edges, second.Edges)
	}
	mean := oracle.Matrix(6, 6, func(i, j int) float64 { return (want.At(i, j) + want.At(j, i)) / 2 })
	if !mat.EqualApprox(first.Undirected().Adjacency(), mean, 1e-13) {
		t.Error("Undirected is not (C + Cᵀ)/2")
	}
}

func TestComponentsAgreeWithGonum(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	for range 200 {
		n := 2 + random.IntN(20)
		var edges []graph.Edge
		strong, weak := simple.NewDirectedGraph(), simple.NewDirectedGraph()
		for i := range n {
			strong.AddNode(simple.Node(i))
			weak.AddNode(simple.Node(i))
		}
		for range random.IntN(2 * n) {
			if i, j := random.IntN(n), random.IntN(n); i != j {
				edges = append(edges, oracle.Edge(i, j, 1))
				edge := simple.Edge{F: simple.Node(i), T: simple.Node(j)}
				strong.SetEdge(edge)
				weak.SetEdge(edge)
				weak.SetEdge(edge.ReversedEdge())
			}
		}
		for follow, reference := range map[bool]*simple.DirectedGraph{true: strong, false: weak} {
			label, count := oracle.Build(n, true, slices.Clone(edges)).Components(follow)
			want := topo.TarjanSCC(reference)
			if count != len(want) {
				t.Fatalf("%d components, want %d", count, len(want))
			}
			for _, component := range want {
				for _, node := range component {
					if label[node.ID()] != label[component[0].ID()] {
						t.Fatalf("labels %v split %v", label, component)
					}
				}
			}
		}
	}
}
