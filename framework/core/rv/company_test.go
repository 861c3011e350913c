package rv

import (
	"slices"
	"testing"

	"rvf/framework/graph"
	"rvf/internal/oracle"
)

// twoCamps is two cliques of five nodes, where node 0 keeps company with the given one.
func twoCamps(camp int, unit float64) *graph.Graph {
	edges := []graph.Edge{oracle.Edge(4, 9, unit)}
	for i := 1; i < 10; i++ {
		for j := 1; j < i; j++ {
			if i/5 == j/5 {
				edges = append(edges, oracle.Edge(i, j, 3*unit))
			}
		}
	}
	edges = append(edges, oracle.Edge(0, 5*camp+1, 9*unit), oracle.Edge(0, 5*camp+2, 5*unit))
	return oracle.Build(10, false, edges)
}

func TestCompanyNamesTheTiesThatChanged(t *testing.T) {
	company := func(first, second *graph.Graph, node Node) (closer, farther []Node) {
		a := newSample(t, first, oracle.Hellinger(first, 0.3), span(0, 10))
		b := newSample(t, second, oracle.Hellinger(second, 0.3), span(0, 10))
		return Compare(a.Version, b.Version).Company(node, first, second, 3)
	}
	// Node 0 changes camp. It also moves relative to the camps' other nodes, but has no tie with them.
	closer, farther := company(twoCamps(0, 1), twoCamps(1, 100), Node{0, 0})
	if !slices.Equal(closer, []Node{{6, 6}, {7, 7}}) || !slices.Equal(farther, []Node{{1, 1}, {2, 2}}) {
		t.Errorf("closer to %v, and farther from %v", closer, farther)
	}
	if closer, farther := company(twoCamps(0, 1), twoCamps(0, 100), Node{0, 0}); len(closer)+len(farther) > 0 {
		t.Errorf("in another unit, closer to %v, and farther from %v", closer, farther)
	}
	if closer, farther := company(twoCamps(0, 1), twoCamps(1, 1), Node{-1, 0}); len(closer)+len(farther) > 0 {
		t.Errorf("an absent node is closer to %v, and farther from %v", closer, farther)
	}
}
