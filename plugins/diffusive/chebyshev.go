package diffusive

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"

	"rvf/framework/linalg"
	"rvf/internal/parallel"
)

// negligible is the size at which a series is cut: the rounding of its sum.
const negligible = 1e-15

// decay returns the Chebyshev coefficients of x ↦ exp(−width·(1 − x)/2) on [−1, 1].
func decay(width float64) []float64 {
	degree, points := decayDegree(width), 2
	for points < 2*degree {
		points *= 2
	}
	values := make([]float64, points+1)
	for j := range values {
		half := math.Sin(math.Pi * float64(j) / float64(2*points))
		values[j] = math.Exp(-width*half*half) / float64(points)
	}
	c := fourier.NewDCT(points+1).Transform(nil, values)[:degree+1]
	c[0] /= 2
	for len(c) > 2 && math.Abs(c[len(c)-1]) < negligible {
		c = c[:len(c)-1]
	}
	return c
}

// decayDegree is where the coefficients 2e^(−z) I_k(z), for z = width/2, become
// negligible, by Debye's expansion of the Bessel function.
func decayDegree(width float64) int {
	for k, z := 2.0, width/2; ; k++ {
		r := math.Hypot(k, z)
		if r-z-k*math.Asinh(k/z)+math.Log(2/math.Sqrt(2*math.Pi*r)) < math.Log(negligible) {
			return int(k) - 1
		}
	}
}

// sparsePolynomial returns Σ c_k T_k(X) by Clenshaw's recurrence
// b_k = c_k I + 2X b_(k+1) − b_(k+2), a strip of columns at a time.
func sparsePolynomial(x *sparseOperator, n int, c []float64) *linalg.Symmetric {
	sum := linalg.NewSymmetric(n)
	parallel.For((n+linalg.StripWidth-1)/linalg.StripWidth, func(strip int) {
		b, previous := linalg.NewStrip(n+1), linalg.NewStrip(n+1)
		defer b.Release()
		defer previous.Release()
		first := strip * linalg.StripWidth
		end := min(first+linalg.StripWidth, n)
		for k, coefficient := range slices.Backward(c) {
			// The last step gives twice the sum, 2c_0 I + 2X b_1 − 2b_2, of which the lower triangle is enough.
			weight, firstRow := 1.0, 0
			if k == 0 {
				weight, firstRow = 2, first
			}
			if k < len(c)-1 {
				x.apply(previous, -weight, b, firstRow)
				b, previous = previous, b
			}
			for j := first; j < end; j++ {
				b.Row(j)[j-first] += weight * coefficient
			}
		}
		for i := first; i < n; i++ {
			linalg.Axpy(0.5, b.Row(i)[:min(i+1, end)-first], sum.Row(i)[first:])
		}
	})
	return sum
}

// powersFor is the m for which densePolynomial makes the fewest products.
func powersFor(degree int) int { return max(1, int(math.Sqrt(float64(degree+1)))) }

func denseProducts(degree int) int { return powersFor(degree) - 1 + (degree-1)/powersFor(degree) }

// densePolynomial returns Σ c_k T_k(x), and releases x. After Paterson and
// Stockmeyer it is written Σ_j q_j T_j(Y), for Y = T_m(x) and q_j of degree below m.
func densePolynomial(x *linalg.Symmetric, c []float64) *linalg.Symmetric {
	n, m := x.Len(), powersFor(len(c)-1)
	// T_(jm+r) = 2 T_jm T_r − T_(jm−r); afterwards c[jm+r] multiplies T_r in q_j.
	for k := len(c) - 1; k > m; k-- {
		if r := k % m; r > 0 {
			c[k-2*r] -= c[k]
			c[k] *= 2
		}
	}
	powers := []*linalg.Symmetric{nil, x} // T_0 = I is implicit
	for r := 2; r <= m; r++ {
		next := linalg.NewSymmetric(n)
		if r == 2 {
			next.AddIdentity(-1)
		} else {
			next.Add(-1, powers[r-2])
		}
		next.AddProduct(2, x, powers[r-1])
		powers = append(powers, next)
	}
	b, previous := linalg.NewSymmetric(n), linalg.NewSymmetric(n)
	for j, last := (len(c)-1)/m, true; j >= 0; j, last = j-1, false {
		q := c[j*m : min((j+1)*m, len(c))]
		previous.EachRow(func(i int, row []float64) {
			linalg.Axpy(-2, row, row)
			row[i] += q[0]
			for r, coefficient := range q[1:] {
				linalg.Axpy(coefficient, powers[1+r].Row(i), row)
			}
		})
		if factor := float64(min(j+1, 2)); (j+1)*m == len(c)-1 {
			previous.Add(factor*c[len(c)-1], powers[m]) // b is a multiple of I
		} else if !last {
			previous.AddProduct(factor, powers[m], b)
		}
		b, previous = previous, b
	}
	for _, matrix := range append(powers[1:], previous) {
		matrix.Release()
	}
	return b
}
