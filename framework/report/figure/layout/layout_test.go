package layout

import (
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/plot/vg"

	"rvf/framework/result"
)

// The best drawing of a cycle is a regular polygon, with all pairs or with pivots alone.
func TestCycleBecomesACircle(t *testing.T) {
	for _, n := range []int{12, 600} {
		d := &result.Drawing{Nodes: []string{"alone"}}
		for i := range n {
			d.Nodes, d.Weights = append(d.Nodes, fmt.Sprint(i)), append(d.Weights, 1e-300)
			d.From, d.To = append(d.From, int32(1+i)), append(d.To, int32(1+(i+1)%n))
		}
		points := Network(d, nil)
		if !cmplx.IsNaN(points[0]) || !slices.Equal(points[1:], Network(d, nil)[1:]) {
			t.Fatalf("%d nodes: a node with no edge has a place, or two layouts differ", n)
		}
		var centre complex128
		for _, p := range points[1:] {
			centre += p / complex(float64(n), 0)
		}
		for _, p := range points[1:] {
			if ratio := cmplx.Abs(p-centre) / cmplx.Abs(points[1]-centre); !(math.Abs(ratio-1) < 0.2) {
				t.Fatalf("%d nodes: two radii are in the ratio %g", n, ratio)
			}
		}
	}
}

func TestShortestPathsAgreeWithFloydAndWarshall(t *testing.T) {
	const n = 40
	random := rand.New(rand.NewPCG(7, 8))
	links, want := make([][]link, n), make([][]float64, n)
	for i := range want {
		want[i] = slices.Repeat([]float64{math.Inf(1)}, n)
		want[i][i] = 0
	}
	for range 70 {
		u, v, length := random.Int32N(n), random.Int32N(n), float64(1+random.IntN(longestLink))
		join(links, u, v, length)
		want[u][v] = min(want[u][v], length)
		want[v][u] = want[u][v]
	}
	for k := range n {
		for i := range n {
			for j := range n {
				want[i][j] = min(want[i][j], want[i][k]+want[k][j])
			}
		}
	}
	for i := range int32(n) {
		if got := shortestPaths(links, i); !slices.Equal(got, want[i]) {
			t.Fatalf("from %d: %v, not %v", i, got, want[i])
		}
	}
}

func TestAlignUndoesATurnAndAMirror(t *testing.T) {
	a := []complex128{0, 2, 1 + 3i, -1i}
	for _, change := range []func(complex128) complex128{func(p complex128) complex128 { return p }, cmplx.Conj} {
		var b []complex128
		var matches []Match
		for i, p := range a {
			b, matches = append(b, change(p)*cmplx.Rect(1, 2)), append(matches, Match{i, i, float64(i + 1)})
		}
		for i, p := range Align(a, b, matches) {
			if cmplx.Abs(p-a[i]) > 1e-12 {
				t.Errorf("point %d is at %v, not %v", i, p, a[i])
			}
		}
	}
}

func TestLabelsStayInsideAndApart(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	l := Labeller{Area: vg.Rectangle{Max: vg.Point{X: 200, Y: 150}}}
	var boxes []vg.Rectangle
	for range 200 {
		mark := Disc{vg.Point{X: vg.Length(200 * random.Float64()), Y: vg.Length(150 * random.Float64())}, 2}
		box, _, ok := l.Place(mark, vg.Point{X: vg.Length(10 + 30*random.Float64()), Y: 6})
		if !ok {
			continue
		}
		if box.Min.X < 0 || box.Min.Y < 0 || box.Max.X > 200 || box.Max.Y > 150 {
			t.Fatalf("%v leaves the area", box)
		}
		for _, other := range boxes {
			across := min(box.Max.X, other.Max.X) > max(box.Min.X, other.Min.X)
			up := min(box.Max.Y, other.Max.Y) > max(box.Min.Y, other.Min.Y)
			if across && up {
				t.Fatalf("%v overlaps %v", box, other)
			}
		}
		boxes = append(boxes, box)
	}
	if len(boxes) < 50 {
		t.Errorf("only %d labels found room", len(boxes))
	}
}
