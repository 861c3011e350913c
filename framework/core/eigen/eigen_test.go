package eigen

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"rvf/framework/linalg"
)

// withSpectrum hides the given eigenvalues behind two reflections.
func withSpectrum(n int, value func(k int) float64) Scaled {
	random, a := rand.New(rand.NewPCG(5, 1)), linalg.NewSymmetric(n)
	for i, k := range random.Perm(n) {
		a.Set(i, i, value(k))
	}
	for range 2 {
		v := linalg.NewMatrix(1, n)
		fillRandom(v.Row(0), random)
		orthonormalizeRow(v, 0)
		u := v.Row(0)
		w := a.MulVec(u)
		linalg.Axpy(-linalg.Dot(u, w), u, w)
		a.EachRow(func(i int, row []float64) {
			linalg.Axpy(-2*u[i], w[:i+1], row)
			linalg.Axpy(-2*w[i], u[:i+1], row)
		})
	}
	return Scaled{a, slices.Repeat([]float64{1}, n)}
}

func TestLeadingFindsKnownSpectra(t *testing.T) {
	for name, value := range map[string]func(k int) float64{
		"decaying":   func(k int) float64 { return 1 / float64(1+k) },
		"all equal":  func(int) float64 { return 2 },
		"in sixes":   func(k int) float64 { return 1 / float64(1+k/6) },
		"rank one":   func(k int) float64 { return float64(1 - min(k, 1)) },
		"steep":      func(k int) float64 { return math.Exp(-5 * float64(k)) },
		"indefinite": func(k int) float64 { return 1 - math.Sqrt(float64(k)) },
		"crowded":    func(k int) float64 { return math.Exp(-1e-7 * float64(k*k*k)) },
		"crowded below an island": func(k int) float64 {
			return math.Exp(-1e-7*float64(k*k*k)) / float64(1+min(k, 1))
		},
	} {
		for _, shape := range [][2]int{{1, 1}, {2, 2}, {9, 8}, {100, 5}, {300, 1}, {601, 5}, {601, 12}} {
			n, count := shape[0], shape[1]
			m := withSpectrum(n, value)
			pairs := m.Leading(count)
			if pairs.Converged != count {
				t.Errorf("%s %v: %d converged", name, shape, pairs.Converged)
			}
			for k, got := range pairs.Values {
				vector := pairs.Vectors.Row(k)
				residual := linalg.NewMatrix(n, 1)
				m.A.Mul(residual, linalg.View(n, 1, 1, vector))
				var worst float64
				for i, v := range vector {
					worst = max(worst, math.Abs(residual.At(i, 0)-got*v))
				}
				for l := range k {
					worst = max(worst, math.Abs(linalg.Dot(vector, pairs.Vectors.Row(l))))
				}
				worst = max(worst, math.Abs(linalg.Dot(vector, vector)-1))
				if !(math.Abs(got-value(k)) < 1e-11 && worst < 1e-7) {
					t.Errorf("%s %v: eigenvalue %d is %g, want %g; its vector is off by %g",
						name, shape, k, got, value(k), worst)
				}
			}
		}
	}
}

func TestLeadingOfLargeFindsKnownSpectra(t *testing.T) {
	for name, value := range map[string]func(k int) float64{
		"decaying":      func(k int) float64 { return 1 / float64(1+k) },
		"slow":          func(k int) float64 { return 1 / float64(100+k) },
		"all equal":     func(int) float64 { return 2 },
		"in twenties":   func(k int) float64 { return 1 / float64(1+k/20) },
		"rank one":      func(k int) float64 { return float64(1 - min(k, 1)) },
		"steep":         func(k int) float64 { return math.Exp(-5 * float64(k)) },
		"one far above": func(k int) float64 { return math.Pow(1e-5, float64(min(k, 1))) / float64(5+k) },
	} {
		for _, shape := range [][2]int{{300, 1}, {300, 5}, {300, 12}, {30, 29}} {
			n, count := shape[0], shape[1]
			m := withSpectrum(n, value)
			pairs := LeadingOfLarge(m.Apply, n, count, 2000, 10*value(0))
			if pairs.Converged != count {
				t.Errorf("%s %v: %d converged", name, shape, pairs.Converged)
			}
			for k, got := range pairs.Values {
				residual := m.A.MulVec(pairs.Vectors.Row(k))
				linalg.Axpy(-got, pairs.Vectors.Row(k), residual)
				length := math.Sqrt(linalg.Dot(residual, residual))
				if !(math.Abs(got-value(k)) < 1e-11 && length < 1e-7) {
					t.Errorf("%s %v: eigenvalue %d is %g, want %g; residual %g", name, shape, k, got, value(k), length)
				}
			}
		}
	}
}
