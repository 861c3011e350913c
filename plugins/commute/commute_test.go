package commute

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"rvf/framework/core/kernel"
	"rvf/framework/sdk"
	"rvf/internal/oracle"
)

func times(t *testing.T, g *sdk.Graph) *mat.Dense {
	t.Helper()
	geometry, err := Plugin{}.Extract(t.Context(), g, nil)
	if err != nil {
		t.Fatal(err)
	}
	k, err := kernel.New(geometry, g, "")
	if err != nil {
		t.Fatal(err)
	}
	return oracle.Matrix(g.Len(), g.Len(), func(i, j int) float64 {
		return math.Exp(k.LogScale) * k.SquaredDistance(i, j)
	})
}

// Commute time is twice the number of edges times the effective resistance.
func TestClosedForms(t *testing.T) {
	for _, n := range []int{3, 4, 250} {
		size := float64(n)
		steps := func(i, j int) float64 { return math.Abs(float64(i - j)) }
		for name, c := range map[string]struct {
			g    *sdk.Graph
			want func(i, j int) float64
		}{
			"path":   {oracle.Path(n), func(i, j int) float64 { return 2 * (size - 1) * steps(i, j) }},
			"cycle":  {oracle.Cycle(n), func(i, j int) float64 { return 2 * steps(i, j) * (size - steps(i, j)) }},
			"clique": {oracle.Clique(n), func(i, j int) float64 { return 2 * (size - 1) * min(steps(i, j), 1) }},
			"star": {oracle.Star(n), func(i, j int) float64 {
				return 2 * (size - 1) * min(steps(i, j), 1) * float64(min(i, 1)+min(j, 1))
			}},
		} {
			if gap := oracle.Gap(times(t, c.g), oracle.Matrix(n, n, c.want)); gap > 1e-12 {
				t.Errorf("%s of %d is off by %g", name, n, gap)
			}
		}
	}
}

func TestMatchesTheFundamentalMatrix(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, n := range []int{2, 3, 17, 260} {
		for _, directed := range []bool{false, true} {
			g := oracle.Skew(oracle.Random(n, 3*n, directed, random), 3, random)
			// The oracle loses digits where π is small.
			if gap := oracle.Gap(times(t, g), oracle.Commute(g)); gap > 1e-8 {
				t.Errorf("%d nodes, directed %v: off by %g", n, directed, gap)
			}
		}
	}
}

// Recorded from NetworkX, for the edges below:
// [2*G.size("weight") * nx.resistance_distance(G, 0, j, weight="weight", invert_weight=False) for j in range(5)]
func TestMatchesNetworkX(t *testing.T) {
	g := oracle.Build(5, false, []sdk.Edge{
		oracle.Edge(0, 1, 4), oracle.Edge(0, 2, 1), oracle.Edge(1, 2, 2.5),
		oracle.Edge(2, 3, 7), oracle.Edge(3, 4, 0.5), oracle.Edge(1, 4, 3),
	})
	want := []float64{0.0, 7.588785046728966, 13.420560747663536, 17.401869158878494, 17.626168224299054}
	if got := times(t, g).RawRowView(0); !floats.EqualApprox(got, want, 1e-12) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func driftingChain(n int) *sdk.Graph {
	var edges []sdk.Edge
	for i := range n - 1 {
		edges = append(edges, oracle.Edge(i, i+1, 1), oracle.Edge(i+1, i, 3))
	}
	return oracle.Build(n, true, edges)
}

// The chain walks like the undirected path with conductances 3⁻ⁱ, whose resistances add up.
func TestDriftCostsNoDigits(t *testing.T) {
	for _, n := range []int{36, 300} {
		volume := 3 * (1 - math.Pow(3, float64(1-n)))
		want := oracle.Matrix(n, n, func(i, j int) float64 {
			return volume * math.Abs(math.Pow(3, float64(i))-math.Pow(3, float64(j))) / 2
		})
		if gap := oracle.Gap(times(t, driftingChain(n)), want); gap > 1e-11 {
			t.Errorf("%d nodes: off by %g", n, gap)
		}
	}
	if _, err := (Plugin{}).Extract(t.Context(), driftingChain(700), nil); !errors.Is(err, errPrecision) {
		t.Errorf("times of 3⁷⁰⁰ gave %v", err)
	}
}

func TestWeakBridgeCostsNoDigits(t *testing.T) {
	g := oracle.Build(4, false, []sdk.Edge{oracle.Edge(0, 1, 1), oracle.Edge(1, 2, 1e-15), oracle.Edge(2, 3, 1)})
	if got, want := times(t, g).At(1, 2), (4+2e-15)/1e-15; math.Abs(got/want-1) > 1e-13 {
		t.Errorf("got %g, want %g", got, want)
	}
}
