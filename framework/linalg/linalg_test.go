package linalg

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"rvf/internal/oracle"
)

// onEveryPath runs a test with each instruction set that this processor has.
func onEveryPath(t *testing.T, test func(t *testing.T, random *rand.Rand)) {
	defer func(best instructionSet) { simd = best }(simd)
	for _, simd = range instructionSets() {
		t.Run(simd.name, func(t *testing.T) { test(t, rand.New(rand.NewPCG(1, 2))) })
	}
}

func noise(n int, random *rand.Rand) []float64 {
	x := make([]float64, n)
	for i := range x {
		x[i] = random.NormFloat64()
	}
	return x
}

func dense(m Matrix) *mat.Dense { return oracle.Matrix(m.Rows, m.Cols, m.At) }

// definite returns a matrix whose eigenvalues lie between about √n and 5√n.
func definite(n int, random *rand.Rand) *Symmetric {
	s := NewSymmetric(n)
	for i := range n {
		copy(s.Row(i), noise(i+1, random))
	}
	s.AddIdentity(3*math.Sqrt(float64(n)) + 3)
	return s
}

func TestGemmMatchesGonumOnOddShapesAndStrides(t *testing.T) {
	onEveryPath(t, func(t *testing.T, random *rand.Rand) {
		size := func() int { return []int{1, 2, 7, 8, 9, 23, 24, 25, 50, 193}[random.IntN(10)] }
		operand := func(rows, cols int) (blas.Transpose, []float64, int) {
			transpose := blas.NoTrans
			if random.IntN(2) == 0 {
				transpose, rows, cols = blas.Trans, cols, rows
			}
			stride := cols + random.IntN(4)
			return transpose, noise((rows-1)*stride+cols, random), stride
		}
		for range 150 {
			m, n, k, beta := size(), size(), size(), float64(random.IntN(3))
			tA, a, lda := operand(m, k)
			tB, b, ldb := operand(k, n)
			clear(b[random.IntN(len(b)+1):])
			got := noise((m-1)*(n+3)+n, random)
			want := slices.Clone(got)
			fastBLAS{}.Dgemm(tA, tB, m, n, k, -0.5, a, lda, b, ldb, beta, got, n+3)
			gonum.Implementation{}.Dgemm(tA, tB, m, n, k, -0.5, a, lda, b, ldb, beta, want, n+3)
			if !floats.EqualApprox(got, want, 1e-12) {
				t.Fatalf("%d×%d×%d, transposes %c %c", m, n, k, tA, tB)
			}
		}
	})
}

func TestVectorRoutinesStopAtTheirLength(t *testing.T) {
	onEveryPath(t, func(t *testing.T, random *rand.Rand) {
		for n := range 35 {
			x, y := noise(40, random)[1:], noise(50, random)[3:]
			w, u, v := noise(40, random), noise(40, random), noise(40, random)
			xx, xy, yy := Moments(w[:n], x, y, u, v, 0.5, -2)
			got, want := []float64{Dot(x[:n], y), xx, xy, yy}, []float64{floats.Dot(x[:n], y[:n]), 0, 0, 0}
			for j := range n {
				a, b := x[j]-u[j]-0.5, y[j]-v[j]+2
				floats.AddScaled(want[1:], w[j], []float64{a * a, a * b, b * b})
			}
			sum := slices.Clone(y)
			floats.AddScaled(sum[:n], 5, x[:n])
			got, want = append(got, DotAxpy(x[:n], u, 2, y)), append(want, floats.Dot(x[:n], u[:n]))
			Axpy(3, x[:n], y)
			if !floats.EqualApprox(got, want, 1e-12) || !floats.EqualApprox(y, sum, 1e-14) {
				t.Fatalf("length %d: %v, want %v; %v, want %v", n, got, want, y, sum)
			}
		}
	})
}

func TestSparseRows(t *testing.T) {
	onEveryPath(t, func(t *testing.T, random *rand.Rand) {
		x := NewStrip(9)
		copy(x.data, noise(len(x.data), random))
		var s Sparse
		for entries := range 6 {
			got := noise(StripWidth, random)
			want := floats.ScaleTo(make([]float64, StripWidth), -2, got)
			for range entries {
				column, value := random.IntN(9), random.Float64()
				s.Append(int32(column), value)
				floats.AddScaled(want, value, x.Row(column))
			}
			s.EndRow()
			if s.MulRow(got, -2, entries, x); !floats.EqualApprox(got, want, 1e-14) {
				t.Fatalf("%d entries: %v, want %v", entries, got, want)
			}
		}
	})
}

func TestSymmetricAlgebraMatchesGonum(t *testing.T) {
	onEveryPath(t, func(t *testing.T, random *rand.Rand) {
		for _, n := range []int{1, 5, 31, 192, 203, 509} {
			s, cols := definite(n, random), 1+random.IntN(19)
			x, y, full := View(n, cols, cols, noise(n*cols, random)), NewMatrix(n, cols), mat.DenseCopyOf(s)
			check := func(what string, got, want mat.Matrix) {
				if gap := oracle.Gap(got, want); gap > 1e-13 {
					t.Errorf("%s of %d rows is off by %g", what, n, gap)
				}
			}
			var product, square mat.Dense
			product.Mul(full, dense(x))
			square.Mul(full, full)

			got := NewSymmetric(n)
			got.AddProduct(1, s, s)
			check("AddProduct", got, &square)
			s.Mul(y, x)
			check("Mul", dense(y), &product)
			check("MulVec", mat.NewVecDense(n, s.MulVec(mat.Col(nil, 0, dense(x)))), product.ColView(0))
			factor, ok := Factorize(s)
			if !ok {
				t.Fatalf("no factor at %d rows", n)
			}
			factor.Solve(y, y)
			check("Solve", dense(y), dense(x))
		}
	})
}

func TestFactorizeDecidesAtTheLowestEigenvalue(t *testing.T) {
	s := definite(211, rand.New(rand.NewPCG(3, 1)))
	values, _ := oracle.Spectrum(mat.DenseCopyOf(s))
	onEveryPath(t, func(t *testing.T, _ *rand.Rand) {
		for _, margin := range []float64{1e-9, -1e-9} {
			shifted := s.Clone()
			shifted.AddIdentity(margin - values[0])
			if _, ok := Factorize(shifted); ok != (margin > 0) {
				t.Errorf("lowest eigenvalue %g: definite is %v", margin, ok)
			}
		}
	})
}

func TestResultsDoNotDependOnCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var results []*mat.Dense
	for _, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		random := rand.New(rand.NewPCG(4, 1))
		s, x := definite(900, random), View(900, 3, 3, noise(2700, random))
		s.Mul(x, x)
		factor, _ := Factorize(s)
		factor.Solve(x, x)
		results = append(results, dense(x))
	}
	if !mat.Equal(results[0], results[1]) {
		t.Error("the bits differ")
	}
}

func BenchmarkSymmetric(b *testing.B) {
	defer func(best instructionSet) { simd = best }(simd)
	for _, simd = range instructionSets() {
		for _, n := range []int{1000, 4000} {
			s, out, x := definite(n, rand.New(rand.NewPCG(1, 1))), NewSymmetric(n), NewMatrix(n, BlockWidth)
			run := func(name string, operations int, do func()) {
				b.Run(fmt.Sprintf("%s/%s/%d", simd.name, name, n), func(b *testing.B) {
					for b.Loop() {
						do()
					}
					b.ReportMetric(float64(operations*b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOPS")
				})
			}
			run("product", n*n*n, func() { out.AddProduct(1, s, s) })
			run("block", 2*BlockWidth*n*n, func() { s.Mul(x, x) })
			run("cholesky", n*n*n/3, func() {
				clone := s.Clone()
				Factorize(clone)
				clone.Release()
			})
		}
	}
}

func TestSparseTimesBlocks(t *testing.T) {
	onEveryPath(t, func(t *testing.T, random *rand.Rand) {
		const rows, cols = 40, 30
		var s Sparse
		for i := range rows {
			for _, column := range random.Perm(cols)[:i%(cols+1)] {
				s.Append(int32(column), random.NormFloat64())
			}
			s.EndRow()
		}
		x, got := View(cols, 16, 24, noise(cols*24, random)), View(rows, 16, 16, noise(rows*16, random))
		s.Mul(got, x)
		var want mat.Dense
		want.Mul(&s, dense(x))
		if !mat.EqualApprox(dense(got), &want, 1e-12) {
			t.Error("the products differ")
		}
	})
}

func TestIsDefiniteDecidesAtTheLowestEigenvalue(t *testing.T) {
	onEveryPath(t, func(t *testing.T, random *rand.Rand) {
		for _, n := range []int{2, NarrowPanel, 77, 205, SmallSize + 1} {
			s, d := definite(n, random), noise(n, random)
			scaled := oracle.Matrix(n, n, func(i, j int) float64 { return d[i] * d[j] * s.At(i, j) })
			values, _ := oracle.Spectrum(scaled)
			lowest := slices.Min(values)
			if !IsDefinite(s, d, -0.99*lowest) || IsDefinite(s, d, -1.01*lowest) {
				t.Errorf("%d rows: the lowest eigenvalue %g is misjudged", n, lowest)
			}
		}
	})
}
