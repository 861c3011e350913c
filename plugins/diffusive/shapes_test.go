package diffusive

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"rvf/framework/sdk"
	"rvf/internal/oracle"
)

func grid(rows, cols int, wrapped bool) *sdk.Graph {
	near := func(a, b, size int) bool { return a-b == 1 || b-a == 1 || wrapped && max(a-b, b-a) == size-1 }
	return oracle.Joining(rows*cols, func(i, j int) bool {
		return i/cols == j/cols && near(i%cols, j%cols, cols) || i%cols == j%cols && near(i/cols, j/cols, rows)
	})
}

// spatial joins random points of a square that are close.
func spatial(n int, random *rand.Rand) *sdk.Graph {
	points := make([][2]float64, n)
	for i := range points {
		points[i] = [2]float64{float64(i) / float64(n), random.Float64()}
	}
	return oracle.Joining(n, func(i, j int) bool {
		apart := math.Hypot(points[i][0]-points[j][0], points[i][1]-points[j][1])
		return i-j == 1 || j-i == 1 || apart < 1.5/math.Sqrt(float64(n))
	})
}

func TestEveryShapeAndTimeMatchesTheSpectrum(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 1))
	chosen := map[string]int{}
	for trial := range 24 {
		side := 6 + random.IntN(10)
		g := []*sdk.Graph{
			grid(side, 6+random.IntN(10), false),
			grid(side, side, true),
			spatial(side*side, random),
			oracle.Random(side*side, side*side*random.IntN(4), false, random),
			oracle.Star(260 + side),
			oracle.Random(side*side, 30*side*side, false, random),
		}[trial%6]
		if decades := []float64{-1, -1, 0, 3}[trial/6]; decades >= 0 {
			g = oracle.Skew(g, decades, random)
		}
		for _, time := range []float64{3, 40, 200, 1000, 8000} {
			time *= 1 + random.Float64()
			l := newGenerator(g, after(time))
			p, err := l.plan()
			if err != nil {
				t.Fatal(err)
			}
			chosen[fmt.Sprint(p.route, p.floor > 0)]++
			want, logScale := oracle.Diffusive(g, time)
			// Each squaring doubles the error, which so grows with the decay. The oracle's own is about ε‖tL‖.
			if off := gap(l, p, want, logScale); !(off < 1e-10+1e-12*math.Abs(logScale)+1e-15*l.ceiling) {
				t.Errorf("trial %d, %d nodes at t = %g, by %+v: off by %g", trial, g.Len(), time, p, off)
			}
		}
	}
	if len(chosen) != 4 {
		t.Errorf("only the routes %v were tried", chosen)
	}
}
