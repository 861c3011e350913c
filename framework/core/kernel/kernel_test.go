package kernel

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"rvf/framework/graph"
	"rvf/internal/oracle"
)

func mustNew(t *testing.T, geometry Geometry, g *graph.Graph, correction string) *Kernel {
	t.Helper()
	k, err := New(geometry, g, correction)
	if err != nil {
		t.Fatal(err)
	}
	return k
}

func (k *Kernel) dense() *mat.Dense {
	dense := mat.NewDense(k.Len(), k.Len(), nil)
	for i := range k.Len() {
		k.Row(dense.RawRowView(i), i)
	}
	dense.Scale(math.Exp(k.LogScale), dense)
	return dense
}

func TestEveryFormGivesOneKernelAtAnyScale(t *testing.T) {
	const n = 30
	random := rand.New(rand.NewPCG(1, 1))
	g := oracle.Skew(oracle.Path(n), 4, random)
	for _, unit := range []float64{1, 1e-120, 1e120} {
		x := oracle.Matrix(n, 4, func(int, int) float64 { return unit * (3 + random.NormFloat64()) })
		lengths := oracle.Matrix(n, n, func(i, j int) float64 {
			return floats.Distance(x.RawRowView(i), x.RawRowView(j), 2)
		})
		var squares, products mat.Dense
		squares.MulElem(lengths, lengths)
		products.Mul(x, x.T())
		forms := map[Form]mat.Matrix{
			Coordinates: x, Distances: lengths, SquaredDistances: &squares, ScalarProducts: &products,
		}
		for form, matrix := range forms {
			k := mustNew(t, Geometry{Form: form, Matrix: matrix}, g, "")
			want := oracle.Kernel(g.Weights, &squares)
			gap, ratio := oracle.Gap(k.dense(), want), k.Norm*math.Exp(k.LogScale)/mat.Norm(want, 2)
			if gap > 1e-12 || math.Abs(ratio-1) > 1e-12 {
				t.Errorf("%s in units of %g: off by %g, norm %g", form, unit, gap, k.Norm)
			}
		}
	}
}

func squaredHops(n int) *mat.Dense { // on a cycle
	return oracle.Matrix(n, n, func(i, j int) float64 { return math.Pow(float64(min((i-j+n)%n, (j-i+n)%n)), 2) })
}

func TestCheckNamesTheBrokenProperty(t *testing.T) {
	line := func(i, j int, v float64) *mat.Dense {
		d := oracle.Matrix(4, 4, func(i, j int) float64 { return float64((i - j) * (i - j)) })
		d.Set(i, j, v)
		return d
	}
	for want, matrix := range map[string]*mat.Dense{
		`the entry for "n00002" and "n00001" is NaN`:            line(1, 2, math.NaN()),
		`the entry for "n00003" and "n00000" is +Inf`:           line(3, 0, math.Inf(1)),
		`1.5 from "n00002" to "n00001" but 1 back`:              line(2, 1, 1.5),
		`diagonal is not zero: "n00001" is at 0.25 from itself`: line(1, 1, 0.25),
		`all zero`:         mat.NewDense(4, 4, nil),
		`4×3, for 4 nodes`: mat.NewDense(4, 3, nil),
		// The square's eigenvalues are 2, 2 and −1, over 4.
		`negative eigenvalue -0.25, which is 33.3%`: squaredHops(4),
	} {
		_, err := New(Geometry{Form: SquaredDistances, Matrix: matrix}, oracle.Cycle(4), "")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestCorrections(t *testing.T) {
	for _, n := range []int{4, 9, 270} {
		g, d := oracle.Skew(oracle.Cycle(n), 2, rand.New(rand.NewPCG(2, 1))), squaredHops(n)
		original := oracle.Kernel(g.Weights, d)
		values, _ := oracle.Spectrum(oracle.ScalarProducts(oracle.Cycle(n).Weights, d))
		for method, want := range map[string]*mat.Dense{
			Lingoes: oracle.Kernel(g.Weights, oracle.Matrix(n, n, func(i, j int) float64 {
				return d.At(i, j) - 2*values[0]*(1-oracle.Delta(i, j))
			})),
			Clip: oracle.Spectral(original, func(k int, values []float64) float64 { return max(values[k], 0) }),
		} {
			k := mustNew(t, Geometry{Form: SquaredDistances, Matrix: d}, g, method)
			gap, size := oracle.Gap(k.dense(), want), oracle.Gap(want, original)
			if gap > 1e-9 || math.Abs(k.Correction.Size-size) > 1e-9 {
				t.Errorf("%s of %d nodes: off by %g; size %g, want %g", method, n, gap, k.Correction.Size, size)
			}
		}
	}
}

// Recorded from R's ade4, for the points x below:
// p <- dudi.pco(dist(x), row.w = c(5, 1, 3, 2, 9)/20, scannf = FALSE, nf = 2); p$eig; p$li
func TestEmbedMatchesAde4(t *testing.T) {
	x := mat.NewDense(5, 3, []float64{0, 0, 1, 4, 1, 0, 2, 5, 1, -3, 2, 2, 1, -1, 0})
	k := mustNew(t, Geometry{Form: Coordinates, Matrix: x}, oracle.Weigh(oracle.Path(5), []float64{5, 1, 3, 2, 9}), "")
	e, scale := k.Embed(2), math.Exp(k.LogScale)
	values := []float64{4.52355696779146, 2.55257649273327, 0.0388665394752636}
	axes := [][]float64{
		{0.512418385071102, -0.573406089650249, -4.53340080978893, -1.4147365817447, 1.60455441746122},
		{-0.736649587937054, 3.36358917531179, 1.10642110810239, -3.92089505004612, 0.538020615573174},
	}
	for axis, want := range axes {
		var got []float64
		var skew float64
		for i, point := range e.Coordinates {
			got, skew = append(got, math.Sqrt(scale)*point[axis]), skew+k.Weights[i]*want[i]*want[i]*want[i]
		}
		floats.Scale(math.Copysign(1, skew), want)
		if !floats.EqualApprox(got, want, 1e-11) || math.Abs(scale*e.Eigenvalues[axis]-values[axis]) > 1e-11 {
			t.Errorf("axis %d: %v with eigenvalue %g, want %v", axis, got, scale*e.Eigenvalues[axis], want)
		}
	}
	if got := scale * e.Inertia; math.Abs(got-floats.Sum(values)) > 1e-11 {
		t.Errorf("inertia %g", got)
	}
}
