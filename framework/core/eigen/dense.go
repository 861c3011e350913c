package eigen

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"

	"rvf/framework/linalg"
)

// leadingDense returns the leading eigenpairs of a small matrix, which it
// destroys. It is LAPACK's dsyevx, which gonum lacks: Householder reduction,
// the eigenvalues by QR, and only the wanted vectors by inverse iteration.
func leadingDense(a *linalg.Symmetric, count int) Pairs {
	n := a.Len()
	diagonal, beside := tridiagonalize(a)
	values := slices.Clone(diagonal)
	gonum.Implementation{}.Dsterf(n, values, withoutNegligible(beside, diagonal))
	slices.Reverse(values)

	pairs := Pairs{
		Values: values[:count], Vectors: linalg.NewMatrix(count, n),
		Residuals: make([]float64, count), Converged: count,
	}
	inverseIteration(diagonal, beside, max(values[0], -values[n-1]), pairs)
	for k := range count {
		vector := pairs.Vectors.Row(k)
		for i := 2; i < n; i++ {
			reflector := a.Row(i)[:i]
			linalg.Axpy(-linalg.Dot(reflector, vector), reflector, vector)
		}
	}
	return pairs
}

// withoutNegligible returns the off-diagonal with zeros for the entries far below
// the matrix's rounding. gonum's Dsterf panics on a block of entries near 1e-122.
func withoutNegligible(beside, diagonal []float64) []float64 {
	negligible := 1e-50 * max(floats.Norm(diagonal, math.Inf(1)), floats.Norm(beside, math.Inf(1)))
	kept := slices.Clone(beside)
	for i, value := range kept {
		if math.Abs(value) < negligible {
			kept[i] = 0
		}
	}
	return kept
}

// tridiagonalize applies reflections I − vvᵀ from the last row up, and leaves each v in its row.
func tridiagonalize(a *linalg.Symmetric) (diagonal, beside []float64) {
	n := a.Len()
	diagonal, beside = make([]float64, n), make([]float64, n-1)
	scratch := make([]float64, 2*linalg.Padded(n))
	for i := n - 1; i >= 0; i-- {
		v := a.Row(i)[:i]
		diagonal[i] = a.At(i, i)
		if i < 2 {
			copy(beside, v)
			continue
		}
		beta, tau := gonum.Implementation{}.Dlarfg(i, v[i-1], v[:i-1], 1)
		beside[i-1], v[i-1] = beta, 1
		floats.Scale(math.Sqrt(tau), v)
		// A ← A − vwᵀ − wvᵀ, for w = Av − ½(vᵀAv)v.
		clear(scratch)
		w := a.MulRows(scratch, v, 0, i)
		linalg.Axpy(-linalg.Dot(v, w)/2, v, w)
		for j := range i {
			row := a.Row(j)
			linalg.Axpy(-v[j], w[:j+1], row)
			linalg.Axpy(-w[j], v[:j+1], row)
		}
	}
	return diagonal, beside
}

// inverseIteration fills in the vectors of a tridiagonal matrix. Each is kept
// orthogonal to those before it, which separates equal eigenvalues.
func inverseIteration(diagonal, beside []float64, norm float64, pairs Pairs) {
	n := len(diagonal)
	if norm == 0 {
		norm = 1
	}
	random := rand.New(rand.NewPCG(1, 1))
	below, middle, above, solution := make([]float64, n-1), make([]float64, n), make([]float64, n-1), make([]float64, n)
	for k, value := range pairs.Values {
		vector := pairs.Vectors.Row(k)
		fillRandom(vector, random)
		// A shift just beyond the rounding of the eigenvalues treats a cluster evenly.
		offset := 0x1p-46
		for solved := 0; solved < 3; {
			floats.ScaleTo(below, 1/norm, beside)
			copy(above, below)
			for i, d := range diagonal {
				middle[i] = (d-value)/norm - offset
			}
			copy(solution, vector)
			if !(gonum.Implementation{}).Dgtsv(n, 1, below, middle, above, solution, 1) {
				offset *= 2
				continue
			}
			copy(vector, solution)
			orthonormalizeRow(pairs.Vectors, k)
			orthonormalizeRow(pairs.Vectors, k)
			solved++
		}
	}
}

// orthonormalizeRow makes row k a unit vector orthogonal to the rows above it,
// and returns the length that it had left.
func orthonormalizeRow(m linalg.Matrix, k int) float64 {
	row := m.Row(k)
	for j := range k {
		linalg.Axpy(-linalg.Dot(m.Row(j), row), m.Row(j), row)
	}
	length := math.Sqrt(linalg.Dot(row, row))
	if length > 0 {
		floats.Scale(1/length, row)
	}
	return length
}

func fillRandom(x []float64, random *rand.Rand) {
	for i := range x {
		x[i] = random.Float64() - 0.5
	}
}
