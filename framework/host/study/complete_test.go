package study

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/result"
)

func name(i int) string { return fmt.Sprint("v", i) }

// add compares n versions under one more distance. A NaN leaves a pair out.
func add(r *result.Result, label string, n int, rv func(i, j int) float64) *result.Result {
	for i := len(r.Networks); i < n; i++ {
		r.Networks = append(r.Networks, result.Network{Name: name(i)})
	}
	measure := result.Measure{Label: label}
	r.Distances = append(r.Distances, result.Distance{Measure: measure})
	for i := range n {
		for j := i + 1; j < n; j++ {
			if value := rv(i, j); !math.IsNaN(value) {
				r.Comparisons = append(r.Comparisons, result.Comparison{
					A: r.Networks[i].Name, B: r.Networks[j].Name, Measure: measure,
					RV: result.Number(value), Relational: result.Relational{P: result.None()},
				})
			}
		}
	}
	return r
}

func completed(n int, rv func(i, j int) float64) *result.Result {
	r := add(&result.Result{}, "d", n, rv)
	Complete(r)
	return r
}

func cosines(x [][]float64) func(i, j int) float64 {
	return func(i, j int) float64 { return floats.Dot(x[i], x[j]) / floats.Norm(x[i], 2) / floats.Norm(x[j], 2) }
}

func randomCosines(n, dimensions int, seed uint64) func(i, j int) float64 {
	random, x := rand.New(rand.NewPCG(seed, 0)), make([][]float64, n)
	for i := range x {
		for axis := range dimensions {
			x[i] = append(x[i], random.Float64()/math.Sqrt(float64(axis+1)))
		}
	}
	return cosines(x)
}

func inTurn(values ...float64) func(i, j int) float64 {
	return func(int, int) (value float64) {
		value, values = values[0], values[1:]
		return value
	}
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-9) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// In R 4.2.2:
//
//	x <- rbind(c(9,1,2,0), c(1,8,1,3), c(8,2,2,1), c(2,1,9,4), c(1,7,3,3), c(5,5,4,9))
//	d <- as.dist(sqrt(pmax(2 * (1 - tcrossprod(x / sqrt(rowSums(x^2)))), 0)))
//	hclust(d, "average"); m <- cmdscale(d, 2, eig = TRUE); m$points; m$eig[1:2] / sum(m$eig)
func TestTreeAndMapAgainstR(t *testing.T) {
	rv := cosines([][]float64{{9, 1, 2, 0}, {1, 8, 1, 3}, {8, 2, 2, 1}, {2, 1, 9, 4}, {1, 7, 3, 3}, {5, 5, 4, 9}})
	c := completed(6, rv).Corpora[0]
	if want := []string{"v0", "v2", "v1", "v4", "v5", "v3"}; !slices.Equal(c.Networks, want) {
		t.Fatalf("leaves %v, want %v", c.Networks, want)
	}
	for k, want := range [][3]float64{
		{0, 1, 0.176476766042973}, {2, 3, 0.260025929555779}, {7, 4, 0.695526752219294},
		{8, 5, 0.939233226905221}, {6, 9, 1.068827567513082},
	} {
		got := c.Tree[k]
		if !floats.EqualApprox([]float64{float64(got.Left), float64(got.Right), got.Height}, want[:], 1e-12) {
			t.Errorf("join %d: got %v, want %v", k, got, want)
		}
	}
	for i, want := range [][2]float64{
		{0.6838779214370599, -0.157478425711490}, {0.5451845914577258, -0.172614654548985},
		{-0.5376773480339310, -0.342850749922727}, {-0.5042505464746596, -0.115180432189855},
		{-0.1529527991065744, 0.115183763001456}, {-0.0341818192796202, 0.672940499371601},
	} {
		near(t, "x", c.Map[i][0], want[0])
		near(t, "y", c.Map[i][1], want[1])
	}
	near(t, "first axis", c.Explained[0], 0.613579773664706)
	near(t, "second axis", c.Explained[1], 0.299931895020023)
	want := []result.Neighbour{
		{Network: "v0", RV: rv(0, 2)}, {Network: "v5", RV: rv(2, 5)}, {Network: "v3", RV: rv(2, 3)},
		{Network: "v4", RV: rv(2, 4)}, {Network: "v1", RV: rv(1, 2)},
	}
	if !slices.Equal(c.Neighbours[1], want) {
		t.Errorf("neighbours of v2: got %v, want %v", c.Neighbours[1], want)
	}
}

func TestIdenticalVersions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for label, c := range map[string]struct {
		rv  func(i, j int) float64
		gap float64 // between the first version and the last on the map
	}{
		"all":           {func(int, int) float64 { return 1 }, 0},
		"to rounding":   {func(int, int) float64 { return 1 + 1e-15*random.NormFloat64() }, 0},
		"to 12 digits":  {func(int, int) float64 { return 1 + 1e-12*random.NormFloat64() }, 0},
		"in two groups": {func(i, j int) float64 { return 1 - 0.5*float64((i+j)%2) }, 1},
	} {
		r := completed(70, c.rv)
		corpus := r.Corpora[0]
		if err := r.Write(io.Discard); err != nil {
			t.Errorf("%s: %v", label, err)
		}
		if gap := floats.Distance(corpus.Map[0][:], corpus.Map[69][:], 2); !(math.Abs(gap-c.gap) < 1e-5) {
			t.Errorf("%s: the map's ends are %v apart, want %v", label, gap, c.gap)
		}
	}
}

func TestWhichVersionsFormACorpus(t *testing.T) {
	for label, c := range map[string]struct {
		compared func(i, j int) bool
		want     []string
	}{
		"consecutive":      {func(i, j int) bool { return j == i+1 }, nil},
		"against":          {func(i, j int) bool { return i == 2 || j == 2 }, nil},
		"two versions":     {func(_, j int) bool { return j == 1 }, nil},
		"a failed version": {func(i, j int) bool { return i != 2 && j != 2 }, []string{"v0", "v1", "v3", "v4"}},
		"failed pairs":     {func(i, j int) bool { return j != 4 || i == 0 }, []string{"v0", "v1", "v2", "v3"}},
	} {
		var got []string
		rv := func(i, j int) float64 { return map[bool]float64{true: 0.5, false: math.NaN()}[c.compared(i, j)] }
		for _, corpus := range completed(5, rv).Corpora {
			got = append(got, corpus.Networks...)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", label, got, c.want)
		}
	}
}

// In R 4.2.2: cor(c(.9,.5,.5,.7,.1,.3), c(.8,.6,.4,.4,.2,.4), method = "spearman"),
// and cor(c(.9,.5,.7,.1,.3), c(.2,.6,.3,.5,.9), method = "spearman").
func TestRankingsAgainstR(t *testing.T) {
	r := add(&result.Result{}, "a", 4, inTurn(.9, .5, .5, .7, .1, .3))
	add(r, "b", 4, inTurn(.8, .6, .4, .4, .2, .4))
	add(r, "lacks a pair", 4, inTurn(.2, .6, math.NaN(), .3, .5, .9))
	add(r, "constant", 4, inTurn(1, 1, 1, 1, 1, 1))
	add(r, "one pair", 2, inTurn(1))
	Complete(r)
	if len(r.Rankings) != 6 {
		t.Fatalf("rankings: %v", r.Rankings)
	}
	near(t, "with ties", float64(r.Rankings[0].Spearman), 0.770051379542122)
	near(t, "over common pairs", float64(r.Rankings[1].Spearman), -0.7)
	second := r.Rankings[1]
	if second.First != "a" || second.Second != "lacks a pair" || second.Pairs != 5 || r.Rankings[2].Spearman.Defined() {
		t.Errorf("rankings: %v", r.Rankings)
	}
}

// In R 4.2.2: p.adjust(c(.001,.04,.03,.04,.5,.012,1,.041), "BH").
func TestAdjustedPValuesAgainstR(t *testing.T) {
	r := add(add(&result.Result{}, "a", 5, randomCosines(5, 3, 1)), "b", 2, inTurn(0.5))
	for i, p := range []result.Number{.001, .04, .03, .04, .5, .012, 1, .041, result.None(), result.None(), 0.02} {
		r.Comparisons[i].Relational.P = p
	}
	Complete(r)
	const tied = 0.0546666666666667
	for i, want := range []float64{0.008, tied, tied, tied, 0.5714285714285714, 0.048, 1, tied} {
		near(t, "adjusted p", float64(r.Comparisons[i].Relational.PAdjusted), want)
	}
	near(t, "the only test of another distance", float64(r.Comparisons[10].Relational.PAdjusted), 0.02)
	if r.Comparisons[8].Relational.PAdjusted.Defined() {
		t.Error("an untested pair has an adjusted p-value")
	}
}

func TestTheOrderOfComparisonsDoesNotMatter(t *testing.T) {
	r := add(add(&result.Result{}, "a", 30, randomCosines(30, 5, 1)), "b", 30, randomCosines(30, 5, 2))
	Complete(r)
	corpora, ranked := r.Corpora, r.Rankings
	rand.New(rand.NewPCG(3, 4)).Shuffle(len(r.Comparisons), reflect.Swapper(r.Comparisons))
	Complete(r)
	if len(corpora) != 2 || !reflect.DeepEqual(r.Corpora, corpora) || !reflect.DeepEqual(r.Rankings, ranked) {
		t.Error("shuffling the comparisons changed the corpora or the rankings")
	}
}

func BenchmarkComplete(b *testing.B) {
	for _, n := range []int{300, 1000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			r := add(&result.Result{}, "d", n, randomCosines(n, 400, 1))
			for b.Loop() {
				Complete(r)
			}
		})
	}
}
