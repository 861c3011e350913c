package diffusive

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"rvf/framework/sdk"
	"rvf/internal/oracle"
)

func after(t float64) sdk.Options { return sdk.Options{"t": t, "normalize": true} }

// gap compares the kernel of a plan with exp(logScale)·want.
func gap(l *generator, p plan, want *mat.Dense, logScale float64) float64 {
	k, own := l.kernel(p)
	k.Scale(math.Exp(own - logScale))
	return oracle.Gap(k, want)
}

func TestMatchesTheSpectrum(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	sparse := oracle.Random(270, 500, false, random)
	chosen := map[string]bool{}
	for name, g := range map[string]*sdk.Graph{
		"pair":    oracle.Path(2),
		"small":   oracle.Random(12, 20, false, random),
		"sparse":  sparse,
		"dense":   oracle.Random(60, 3000, false, random),
		"uniform": oracle.Skew(oracle.Random(90, 200, false, random), 0, random),
		"skewed":  oracle.Skew(oracle.Random(90, 200, false, random), 5, random),
		"islands": oracle.Joining(40, func(i, j int) bool { return i%3 == j%3 && i-j < 7 }),
		"star":    oracle.Star(270),
	} {
		for _, time := range []float64{0.01, 5, 60, 1000} {
			l := newGenerator(g, after(time))
			p, err := l.plan()
			if err != nil {
				t.Fatal(err)
			}
			chosen[fmt.Sprint(p.route, p.floor > 0)] = true
			want, logScale := oracle.Diffusive(g, time)
			// The oracle's own error is about ε‖tL‖.
			if off := gap(l, p, want, logScale); off > 1e-10+1e-15*l.ceiling {
				t.Errorf("%s at t = %g, by %+v: off by %g", name, time, p, off)
			}
		}
	}
	if len(chosen) != 4 {
		t.Errorf("only the routes %v were tried", chosen)
	}
}

func TestEveryRouteGivesOneKernel(t *testing.T) {
	g := oracle.Random(45, 100, false, rand.New(rand.NewPCG(2, 1)))
	l := newGenerator(g, after(8))
	want, logScale := oracle.Diffusive(g, 8)
	for squarings := range 7 {
		for _, p := range []plan{
			{route: sparseRoute}, {route: sparseRoute, floor: -logScale / 2},
			{route: denseRoute}, {route: resolventRoute},
		} {
			p.squarings = squarings
			if off := gap(l, p, want, logScale); off > 1e-11 {
				t.Errorf("%+v: off by %g", p, off)
			}
		}
	}
}

func TestResolventPolynomialIsTheExponential(t *testing.T) {
	c := resolventDecay()
	for s := 1e-9; s < 1e15; s *= 1.02 {
		angle, p := math.Acos(2/(1+resolventStep*s/16)-1), 0.0
		for k, coefficient := range c {
			p += coefficient * math.Cos(float64(k)*angle)
		}
		if off := math.Abs(math.Pow(p, 16) - math.Exp(-s)); !(off < 5e-14) {
			t.Fatalf("off by %g at %g", off, s)
		}
	}
}

// A lone eigenvalue at either end of the spectrum must not escape the narrowed polynomial.
func TestNarrowedSpectra(t *testing.T) {
	const n = narrowFrom
	random := rand.New(rand.NewPCG(3, 1))
	dense := func(joined func(i, j int) bool) *sdk.Graph {
		return oracle.Joining(n, func(i, j int) bool { return joined(max(i, j), min(i, j)) })
	}
	for name, g := range map[string]*sdk.Graph{
		"clique":         oracle.Clique(n),
		"random":         oracle.Random(n, 40*n, false, random),
		"uneven weights": oracle.Skew(oracle.Random(n, 40*n, false, random), 1, random),
		"a tail":         dense(func(i, j int) bool { return i < n-2 || j == i-1 }),
		"an island":      dense(func(i, j int) bool { return i < n-2 || j == n-2 }),
		"two sides":      dense(func(i, j int) bool { return i%2 != j%2 }),
	} {
		// The resolvent route, which is tested against the oracle, needs no bound on the spectrum.
		l := newGenerator(g, after(4))
		want, logScale := l.kernel(plan{route: resolventRoute})
		for _, squarings := range []int{0, 2} {
			off := gap(l, plan{route: denseRoute, squarings: squarings}, mat.DenseCopyOf(want), logScale)
			if !(off < 1e-11) {
				t.Errorf("%s, squared %d times: off by %g", name, squarings, off)
			}
		}
	}
}

// A clique's kernel is exp(−tn/(n − 1))·(I − 11ᵀ/n), far below the least float64 here.
func TestCliqueCarriesItsScale(t *testing.T) {
	const n, time = 6, 5000.0
	l := newGenerator(oracle.Clique(n), after(time))
	p, err := l.plan()
	want := oracle.Matrix(n, n, func(i, j int) float64 { return oracle.Delta(i, j) - 1.0/n })
	if off := gap(l, p, want, -time*n/(n-1)); err != nil || off > 1e-9 {
		t.Errorf("off by %g, %v", off, err)
	}
}

// A node of weight 1e-30 follows its neighbours at once: the path 0–1–2 acts as one edge of half the weight.
func TestVanishingNodeWeight(t *testing.T) {
	g := oracle.Weigh(oracle.Path(3), []float64{1, 1e-30, 1})
	geometry, err := Plugin{}.Extract(t.Context(), g, sdk.Options{"t": 0.5, "normalize": false})
	if err != nil {
		t.Fatal(err)
	}
	got, want := math.Exp(geometry.LogScale)*geometry.Matrix.At(0, 0), math.Exp(-1)
	if math.Abs(got-want) > 1e-12 {
		t.Errorf("got %g, want %g", got, want)
	}
}

func TestRefusesWhatRoundingWouldDecide(t *testing.T) {
	for _, time := range []float64{1e12, 1e308} {
		if _, err := (Plugin{}).Extract(t.Context(), oracle.Cycle(5), after(time)); !errors.Is(err, errPrecision) {
			t.Errorf("t = %g gave %v", time, err)
		}
	}
}
