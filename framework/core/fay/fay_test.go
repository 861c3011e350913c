package fay

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"rvf/framework/graph"
)

func total(edges []graph.Edge) (sum float64) {
	for _, e := range edges {
		sum += e.Weight
	}
	return sum
}

func errorOfTheTotal(u *Units) float64 {
	random, totals := rand.NewPCG(1, 2), make([]float64, 5000)
	for i := range totals {
		totals[i] = total(u.Draw(random))
	}
	return StandardError(totals)
}

// The standard error of a sum of independent units is √Σw².
func TestTiesGiveTheErrorOfASum(t *testing.T) {
	var edges []graph.Edge
	var squares float64
	for i := range int32(100) {
		edges = append(edges, graph.Edge{From: i + 1, Weight: float64(1 + i%7)})
		squares += edges[i].Weight * edges[i].Weight
	}
	u := NewUnits(edges, nil)
	if got, want := errorOfTheTotal(u), math.Sqrt(squares); math.Abs(got/want-1) > 0.04 {
		t.Errorf("got %v, want %v", got, want)
	}
	for i, e := range u.Draw(rand.NewPCG(3, 4)) {
		if factor := e.Weight / edges[i].Weight; factor != 0.5 && factor != 1.5 {
			t.Fatalf("an edge was multiplied by %v", factor)
		}
	}
}

func TestPartsMoveTheirEdgesTogether(t *testing.T) {
	const count = 30
	part := graph.Part{Edges: []graph.Edge{{From: 1, Weight: 1}, {From: 2, To: 1, Weight: 3}}}
	edges := []graph.Edge{{From: 1, Weight: count}, {From: 2, To: 1, Weight: 3 * count}}
	u := NewUnits(edges, slices.Repeat([]graph.Part{part}, count))
	if drawn := u.Draw(rand.NewPCG(1, 2)); math.Abs(drawn[1].Weight/drawn[0].Weight-3) > 1e-12 {
		t.Errorf("the edges moved apart: %v", drawn)
	}
	if got, want := errorOfTheTotal(u), 4*math.Sqrt(count)*1.137; math.Abs(got/want-1) > 0.04 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOneLongPartAmongShortOnesIsNotEnough(t *testing.T) {
	parts := slices.Repeat([]graph.Part{{Edges: []graph.Edge{{From: 1, Weight: 1}}}}, 30)
	if !HasEnough(parts) || HasEnough(parts[:5]) || HasEnough(nil) {
		t.Error("equal parts are miscounted")
	}
	if HasEnough(append(parts, graph.Part{Edges: []graph.Edge{{From: 1, Weight: 100}}})) {
		t.Error("a part with most of the weight is taken for one of many")
	}
}

func TestIntervalsStayInRange(t *testing.T) {
	if low, high := Interval(0.9, 0.1, 0, 1); math.Abs(low-0.704) > 1e-12 || high != 1 {
		t.Errorf("got %v to %v", low, high)
	}
}
