package rv

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"rvf/framework/core/kernel"
	"rvf/framework/graph"
	"rvf/internal/oracle"
)

// sample is a version with its squared distances written out.
type sample struct {
	*Version
	d *mat.Dense
}

func newSample(t testing.TB, g *graph.Graph, d *mat.Dense, ids []int32) sample {
	t.Helper()
	strengths := oracle.Weigh(g, g.Strengths()).Weights
	k, err := kernel.New(kernel.Geometry{Form: kernel.SquaredDistances, Matrix: d, CastWeights: strengths}, g, "")
	if err != nil {
		t.Fatal(err)
	}
	return sample{NewVersion(k, ids, strengths), d}
}

func span(first, n int) (ids []int32) {
	for i := range n {
		ids = append(ids, int32(first+i))
	}
	return ids
}

// randomSample takes n nodes of a cast.
func randomSample(t testing.TB, n, cast int, random *rand.Rand) sample {
	ids := span(0, cast)
	random.Shuffle(cast, func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
	slices.Sort(ids[:n])
	g := oracle.Skew(oracle.Random(n, 3*n, false, random), 2, random)
	return newSample(t, g, oracle.Commute(g), ids[:n])
}

// on returns a matrix of s's nodes on other nodes, with zeros for those absent.
func (s sample) on(ids []int32, m mat.Matrix) *mat.Dense {
	return oracle.Matrix(len(ids), len(ids), func(i, j int) float64 {
		k, hasK := slices.BinarySearch(s.ids, ids[i])
		l, hasL := slices.BinarySearch(s.ids, ids[j])
		if !hasK || !hasL {
			return 0
		}
		return m.At(k, l)
	})
}

func (s sample) kernel() *mat.Dense { return oracle.Kernel(s.Weights, s.d) }

func (s sample) castKernel() *mat.Dense {
	w := s.CastWeights
	return oracle.Kernel(s.Weights, oracle.Matrix(len(w), len(w), func(i, j int) float64 {
		return (1/w[i] + 1/w[j]) * (1 - oracle.Delta(i, j))
	}))
}

func compromise(a, b sample) (shared []int32, h []float64, z float64) {
	for i, id := range a.ids {
		if j, found := slices.BinarySearch(b.ids, id); found {
			shared, h = append(shared, id), append(h, math.Sqrt(a.Weights[i]*b.Weights[j]))
		}
	}
	z = floats.Sum(h)
	floats.Scale(1/z, h)
	return shared, h, z
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-9*max(1, math.Abs(want))) {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}

func TestCompareMatchesTheLiteralFormulas(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, n := range []int{6, 7, 12, 25, 40, 640} {
		cast := n + 1 + n/5
		a, b := randomSample(t, n, cast, random), randomSample(t, n+1, cast, random)
		checkAgainstOracle(t, a, b, cast)
	}
}

func checkAgainstOracle(t *testing.T, a, b sample, cast int) {
	c, union := Compare(a.Version, b.Version), span(0, cast)
	shared, h, z := compromise(a, b)
	ka, kb := a.on(union, a.kernel()), b.on(union, b.kernel())
	ha, hb := oracle.Kernel(h, a.on(shared, a.d)), oracle.Kernel(h, b.on(shared, b.d))
	near(t, "RV", c.RV, oracle.Cosine(ka, kb))
	near(t, "Z", c.Z, z)
	near(t, "RV_h", c.RVH, oracle.Cosine(ha, hb))
	near(t, "Γ_A", c.GammaA, oracle.Inner(ha, ha)/oracle.Inner(ka, ka))
	near(t, "Γ_B", c.GammaB, oracle.Inner(hb, hb)/oracle.Inner(kb, kb))
	weights, products := mat.NewVecDense(len(h), h), a.on(shared, oracle.ScalarProducts(a.Weights, a.d))
	near(t, "δ_A", c.DeltaA*math.Exp(a.LogScale), mat.Inner(weights, products, weights))
	near(t, "RV₀", c.CastOnly, oracle.Cosine(a.on(union, a.castKernel()), b.on(union, b.castKernel())))
	near(t, "r", c.R, oracle.Cosine(oracle.Relations(h, a.on(shared, a.d)), oracle.Relations(h, b.on(shared, b.d))))
	terms := c.Terms
	sum := terms.Adjusted + terms.Weights + terms.DispersionA + terms.DispersionB + terms.Centroid
	near(t, "the terms' sum", sum, -math.Log(c.RV))

	back := Compare(b.Version, a.Version)
	near(t, "RV from B to A", back.RV, c.RV)
	near(t, "dispersion from B to A", back.Terms.DispersionA, terms.DispersionB)
	near(t, "RV with itself", Compare(a.Version, a.Version).RV, 1)

	ka.Scale(1/mat.Norm(ka, 2), ka)
	kb.Scale(1/mat.Norm(kb, 2), kb)
	checkShares(t, c, a, b, oracle.Matrix(cast, cast, func(i, j int) float64 {
		return math.Pow(ka.At(i, j)-kb.At(i, j), 2)
	}))
}

func checkShares(t *testing.T, c *Comparison, a, b sample, squares *mat.Dense) {
	shares := c.Shares(3)
	near(t, "the shares' sum", floats.Sum(shares.OfNode), 1-c.RV)
	for k, node := range shares.Nodes {
		id := b.ids[max(node.B, 0)]
		if node.A >= 0 {
			id = a.ids[node.A]
		}
		near(t, "a node's share", shares.OfNode[k], floats.Sum(squares.RawRowView(int(id)))/2)
	}
	var all []float64
	for i := range squares.RawMatrix().Rows {
		all = append(all, squares.RawRowView(i)[:i]...)
	}
	slices.Sort(all)
	for k := range 3 {
		near(t, "a pair's share", shares.Pairs[k].Share(), all[len(all)-1-k])
	}
}

func TestFewSharedNodes(t *testing.T) {
	g := oracle.Path(5)
	a := newSample(t, g, oracle.Commute(g), span(0, 5))
	for shared := range 5 {
		b := newSample(t, g, oracle.Commute(g), span(5-shared, 5))
		c := Compare(a.Version, b.Version)
		near(t, "RV", c.RV, oracle.Cosine(a.on(span(0, 10), a.kernel()), b.on(span(0, 10), b.kernel())))
		got := [4]bool{math.IsInf(c.Dissimilarity, 1), math.IsNaN(c.Terms.Centroid), math.IsNaN(c.R), c.Undefined != ""}
		if c.Shared != shared || got != [4]bool{shared == 0, shared < 2, shared < 4, shared < 4} {
			t.Errorf("%d shared: %+v", shared, c)
		}
		if shared == 2 {
			near(t, "RV_h of two nodes", c.RVH, 1)
		}
	}
}

func TestRIsUndefinedWithoutRelations(t *testing.T) {
	path := newSample(t, oracle.Path(8), oracle.Commute(oracle.Path(8)), span(0, 8))
	for name, g := range map[string]*graph.Graph{"star": oracle.Star(8), "clique": oracle.Clique(8)} {
		c := Compare(newSample(t, g, oracle.Commute(g), span(0, 8)).Version, path.Version)
		if !math.IsNaN(c.R) || c.Undefined == "" {
			t.Errorf("%s: r = %g", name, c.R)
		}
	}
}

func TestRWhereOneNodeHasHalfTheWeight(t *testing.T) {
	f := []float64{0.125, 0.5, 0.125, 0.125, 0.125}
	cycle, path := oracle.Commute(oracle.Cycle(5)), oracle.Commute(oracle.Path(5))
	g := oracle.Weigh(oracle.Path(5), f)
	c := Compare(newSample(t, g, cycle, span(0, 5)).Version, newSample(t, g, path, span(0, 5)).Version)
	near(t, "r", c.R, oracle.Cosine(oracle.Relations(f, cycle), oracle.Relations(f, path)))
}

func TestTermsAreUndefinedBesideAnIsland(t *testing.T) {
	x := []float64{0, 1e-7, 3e-7, 1}
	d := oracle.Matrix(4, 4, func(i, j int) float64 { return (x[i] - x[j]) * (x[i] - x[j]) })
	path := newSample(t, oracle.Path(3), oracle.Commute(oracle.Path(3)), span(0, 3))
	c := Compare(newSample(t, oracle.Path(4), d, span(0, 4)).Version, path.Version)
	if !math.IsNaN(c.RVH) || c.Undefined == "" {
		t.Errorf("%+v", c)
	}
}

func TestOverlayUndoesASimilarity(t *testing.T) {
	a := randomSample(t, 20, 20, rand.New(rand.NewPCG(3, 1)))
	c, points := Compare(a.Version, a.Version), a.Embed(2).Coordinates
	place := func(p Placement, x []float64, axis int) float64 {
		return (x[0]-p.Origin[0])*p.Matrix[0][axis] + (x[1]-p.Origin[1])*p.Matrix[1][axis]
	}
	for _, mirror := range []float64{1, -1} {
		var moved [][]float64
		for _, x := range points {
			moved = append(moved, []float64{7 + 3*x[0] - 4*x[1], mirror * (4*x[0] + 3*x[1])})
		}
		first, second, _ := c.Overlay(points, moved)
		var radius float64
		for i, x := range points {
			for axis := range 2 {
				near(t, "a placed point", place(second, moved[i], axis), place(first, x, axis))
				radius += a.Weights[i] * math.Pow(place(first, x, axis), 2)
			}
		}
		near(t, "the radius", radius, 1)
	}
}

func TestDrawsAreShufflesWithinBlocks(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 1))
	for _, m := range []int{4, 7, 9, 22, 515} {
		first, second := oracle.Random(m, 3*m, false, random), oracle.Random(m, 3*m, false, random)
		a := newSample(t, first, oracle.Commute(first), span(0, m))
		b := newSample(t, second, oracle.Commute(second), span(0, m))
		c := Compare(a.Version, b.Version)
		test := c.Test(9, rand.New(rand.NewPCG(5, 1)))
		order, blocks := c.blocks()
		_, h, _ := compromise(a, b)
		ra, rb := oracle.Relations(h, a.d), oracle.Relations(h, b.d)
		blockOf := oracle.Blocks(floats.MulTo(make([]float64, m), a.strengths, b.strengths))
		replay, shuffle, to, atLeast := rand.New(rand.NewPCG(5, 1)), make([]int32, m), make([]int, m), 0
		for _, got := range test.Draws {
			shuffleWithinBlocks(shuffle, blocks, replay)
			for place, other := range shuffle {
				if blockOf[order[place]] != blockOf[order[other]] {
					t.Fatalf("%v leaves a block", shuffle)
				}
				to[order[place]] = order[other]
			}
			want := oracle.Cosine(ra, oracle.Matrix(m, m, func(i, j int) float64 { return rb.At(to[i], to[j]) }))
			near(t, "a draw", got, want)
			if want > c.R-1e-9 {
				atLeast++
			}
		}
		near(t, "p", test.P, float64(1+atLeast)/10)
	}
}

// Least squares leaves what is orthogonal to every polynomial in the two nodes' slowness.
func TestTrendOfGivenWeightsIsLeftOut(t *testing.T) {
	const m = 40
	a := randomSample(t, m, m, rand.New(rand.NewPCG(6, 1)))
	c := Compare(a.Version, a.Version)
	order, _ := c.blocks()
	r, left := c.a.residuals(order, c.h), mat.NewDense(m, m, nil)
	for i := range m {
		r.row(left.RawRowView(i), i)
	}
	power := func(i, degree int) float64 {
		f := a.Weights[order[i]]
		return math.Sqrt(f) * math.Pow(f/(f+a.strengths[order[i]]), float64(degree))
	}
	for k := range trendTerms * trendTerms {
		term := oracle.Matrix(m, m, func(i, j int) float64 { return power(i, k/trendTerms) * power(j, k%trendTerms) })
		if cosine := oracle.Cosine(left, term); !(math.Abs(cosine) < 1e-7) {
			t.Errorf("term %d has the cosine %g", k, cosine)
		}
	}
}

func BenchmarkPair(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	x, y := randomSample(b, 100, 125, random), randomSample(b, 100, 125, random)
	var scratch Scratch
	for b.Loop() {
		scratch.Compare(x.Version, y.Version)
	}
}

func BenchmarkTestOf1000Nodes(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	c := Compare(randomSample(b, 1000, 1000, random).Version, randomSample(b, 1000, 1000, random).Version)
	for b.Loop() {
		c.Test(999, random)
	}
}
