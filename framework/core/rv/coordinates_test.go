package rv

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"rvf/framework/core/kernel"
	"rvf/framework/graph"
	"rvf/framework/linalg"
	"rvf/internal/oracle"
)

// shape makes the coordinates of n nodes, through add, and returns their number of columns.
type shape func(n int32, random *rand.Rand, add func(row, column int32, value float64)) int32

// scattered gives each node its own column and two more, which favour a few hubs.
func scattered(n int32, random *rand.Rand, add func(row, column int32, value float64)) int32 {
	for i := range n {
		add(i, i, random.Float64())
		add(i, n+random.Int32N(1+random.Int32N(n/2)), random.NormFloat64())
		add(i, 2*n+random.Int32N(1+random.Int32N(20)), random.Float64())
	}
	return 3 * n
}

// star gives the Hellinger coordinates of a star, which has no r.
func star(n int32, _ *rand.Rand, add func(row, column int32, value float64)) int32 {
	add(0, 0, math.Sqrt(0.3))
	for i := int32(1); i < n; i++ {
		add(i, i, math.Sqrt(0.3))
		add(i, 0, math.Sqrt(0.7))
		add(0, i, math.Sqrt(0.7/float64(n-1)))
	}
	return n
}

func shapes() map[string]shape {
	return map[string]shape{
		"scattered": scattered,
		"star":      star,
		"with a hub": func(n int32, random *rand.Rand, add func(row, column int32, value float64)) int32 {
			for i := int32(1); i < n; i++ {
				add(0, i, random.Float64()/20)
				add(i, 0, random.Float64())
				add(i, 1+random.Int32N(n-1), random.Float64())
			}
			return n
		},
		"far from the origin": func(n int32, random *rand.Rand, add func(row, column int32, value float64)) int32 {
			for i := range 3 * n {
				add(i/3, i%3, 1e30*(1e7+random.NormFloat64()))
			}
			return 3
		},
		"uniform clique": func(n int32, _ *rand.Rand, add func(row, column int32, value float64)) int32 {
			for i := range n {
				add(i, i, 1e-30)
				add(i, n, 7e-28)
			}
			return n + 1
		},
	}
}

func collect(s shape, n int, seed uint64) *linalg.Sparse {
	columns := s(int32(n), rand.New(rand.NewPCG(seed, 1)), func(int32, int32, float64) {})
	return linalg.CollectSparse(n, int(columns), func(add func(row, column int32, value float64)) {
		s(int32(n), rand.New(rand.NewPCG(seed, 1)), add)
	})
}

func asCoordinates(t testing.TB, x *linalg.Sparse, g *graph.Graph, ids []int32) *Version {
	t.Helper()
	k, err := kernel.New(kernel.Geometry{Form: kernel.Coordinates, Matrix: x, CastWeights: g.Weights}, g, "")
	if err != nil || !k.IsCoordinates() {
		t.Fatalf("the coordinates were not kept: %v", err)
	}
	return NewVersion(k, ids, g.Weights)
}

// bothKinds returns one configuration as coordinates, and as the triangle of its literal distances.
func bothKinds(t *testing.T, s shape, ids []int32, random *rand.Rand) (coordinates *Version, triangle sample) {
	n := len(ids)
	x, g := collect(s, n, random.Uint64()), oracle.Skew(oracle.Path(n), 3, random)
	_, columns := x.Dims()
	dense := mat.NewDense(n, columns, nil)
	for i := range n {
		x.AddRow(1, i, dense.RawRowView(i))
	}
	d := oracle.SquaredDistances(dense)
	k, err := kernel.New(kernel.Geometry{Form: kernel.SquaredDistances, Matrix: d, CastWeights: g.Weights}, g, "")
	if err != nil {
		t.Fatal(err)
	}
	return asCoordinates(t, x, g, ids), sample{NewVersion(k, ids, g.Weights), d}
}

// figures lists all that a comparison gives, with the squared shifts in units of the norms.
func figures(c *Comparison) map[string][]float64 {
	shares, terms := c.Shares(5), c.Terms
	all := map[string][]float64{
		"RV, RV₀, Z, RV_h": {c.RV, c.CastOnly, c.Z, c.RVH},
		"Γ, ε, δ":          {c.GammaA, c.GammaB, c.Epsilon, c.DeltaA / c.a.Norm, c.DeltaB / c.b.Norm},
		"terms":            {terms.Adjusted, terms.Weights, terms.DispersionA, terms.DispersionB, terms.Centroid},
		"r":                {c.R},
		"shares":           shares.OfNode,
	}
	for _, p := range shares.Pairs {
		all["pairs"] = append(all["pairs"], float64(p.First), float64(p.Second), p.A, p.B)
	}
	if !math.IsNaN(c.R) {
		all["draws"] = c.Test(3, rand.New(rand.NewPCG(1, 1))).Draws
		all["a row of R"] = c.b.unitRelations(2, c.h, c.relations.bb)
	}
	return all
}

func agree(t *testing.T, what string, got, want []float64, tolerance float64) {
	t.Helper()
	same := func(x, y float64) bool {
		return math.Abs(x-y) <= tolerance*max(1, math.Abs(y)) || math.IsNaN(x) && math.IsNaN(y)
	}
	if !slices.EqualFunc(got, want, same) {
		t.Errorf("%s: got %.14g, want %.14g", what, got[:min(8, len(got))], want[:min(8, len(want))])
	}
}

func someOf(cast, n int, random *rand.Rand) []int32 {
	ids := span(0, cast)
	random.Shuffle(cast-1, func(i, j int) { ids[1+i], ids[1+j] = ids[1+j], ids[1+i] })
	slices.Sort(ids[:n])
	return ids[:n]
}

func TestBothKindsOfKernelAgree(t *testing.T) {
	const n, cast = 400, 480
	for name, s := range shapes() {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(7, uint64(len(name))))
			a, denseA := bothKinds(t, s, someOf(cast, n, random), random)
			for other, ids := range map[string][]int32{
				"scattered":  someOf(cast, n+1, random),
				name:         someOf(cast, n+2, random),
				"with a hub": span(cast-30, n), // few are shared
			} {
				b, denseB := bothKinds(t, shapes()[other], ids, random)
				want := figures(Compare(denseA.Version, denseB.Version))
				for _, pair := range [][2]*Version{{a, b}, {a, denseB.Version}, {denseA.Version, b}} {
					got := figures(Compare(pair[0], pair[1]))
					for what := range want {
						agree(t, what+" beside "+other, got[what], want[what], 1e-10)
					}
				}
			}
			got, want := a.Embed(5), denseA.Embed(5)
			floats.Scale(1/a.Norm, got.Eigenvalues)
			floats.Scale(1/denseA.Norm, want.Eigenvalues)
			agree(t, "eigenvalues", got.Eigenvalues, want.Eigenvalues, 1e-10)
			unit := math.Exp(a.LogScale - denseA.LogScale)
			agree(t, "inertia, norm", []float64{unit * got.Inertia / want.Inertia, unit * a.Norm / denseA.Norm},
				[]float64{1, 1}, 1e-10)
			if got.Converged != 5 {
				t.Errorf("%d axes converged", got.Converged)
			}
		})
	}
}

func TestCoordinatesMatchTheLiteralFormulas(t *testing.T) {
	const n, cast = 400, 450
	random := rand.New(rand.NewPCG(8, 1))
	x, a := bothKinds(t, scattered, someOf(cast, n, random), random)
	y, b := bothKinds(t, shapes()["with a hub"], someOf(cast, n, random), random)
	checkAgainstOracle(t, sample{x, a.d}, sample{y, b.d}, cast)
}

func TestCopiesOfCoordinatesHaveNoSharesOrPairs(t *testing.T) {
	a := asCoordinates(t, collect(scattered, 3000, 1), oracle.Path(3000), span(0, 3000))
	shares := Compare(a, a).Shares(5)
	if floats.Max(shares.OfNode) != 0 || len(shares.Pairs) != 0 {
		t.Errorf("a share is %g, and the pairs are %v", floats.Max(shares.OfNode), shares.Pairs)
	}
}

// A star's B is 0.3 I among the leaves, less what is additive. Visiting its 10¹⁰ pairs would take minutes.
func TestLargeStar(t *testing.T) {
	const n = 150_000
	g := oracle.Weigh(&graph.Graph{Names: make([]string, n)}, slices.Repeat([]float64{1}, n))
	a := asCoordinates(t, collect(star, n, 1), g, span(0, n))
	c := Compare(a, a)
	near(t, "RV", c.RV, 1)
	near(t, "the second eigenvalue", n*math.Exp(a.LogScale)*a.Embed(2).Eigenvalues[1], 0.3)
	if !math.IsNaN(c.R) {
		t.Errorf("r is %g", c.R)
	}
}

func TestCoordinatesGiveTheSameBitsOnAnyCores(t *testing.T) {
	const n = 50_000
	g := oracle.Skew(&graph.Graph{Names: make([]string, n)}, 6, rand.New(rand.NewPCG(9, 1)))
	run := func(cores int) []float64 {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		a := asCoordinates(t, collect(scattered, n, 1), g, span(0, n))
		c := Compare(a, asCoordinates(t, collect(scattered, n, 2), g, span(9, n)))
		return slices.Concat(c.Shares(1).OfNode, a.Embed(2).Eigenvalues, []float64{c.RV, c.R})
	}
	if !slices.Equal(run(1), run(5)) {
		t.Error("the results differ")
	}
}
