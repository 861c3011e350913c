package eigen

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/linalg"
)

// Scaled is the matrix diag(D)·A·diag(D).
type Scaled struct {
	A *linalg.Symmetric
	D []float64
}

// Dense returns the matrix written out.
func (s Scaled) Dense() *linalg.Symmetric {
	dense := linalg.NewSymmetric(s.A.Len())
	dense.SetScaled(s.A, s.D)
	return dense
}

// Apply is the matrix as an Operator.
func (s Scaled) Apply(dst, x linalg.Matrix) {
	for i, d := range s.D {
		floats.ScaleTo(dst.Row(i), d, x.Row(i))
	}
	s.A.Mul(dst, dst)
	for i, d := range s.D {
		floats.Scale(d, dst.Row(i))
	}
}

// Leading returns the count largest eigenpairs. Where they crowd so that
// Lanczos is slow, as on a long chain, it spreads them by shift and invert.
func (s Scaled) Leading(count int) Pairs {
	n := s.A.Len()
	if direct(n, count) {
		return leadingDense(s.Dense(), count)
	}
	// About as many passes as a few factorisations cost.
	passes := 100 + n/25
	pairs := Leading(s.Apply, n, count, passes)
	for round := 0; pairs.Converged < count && round < 2*count; round++ {
		s.refine(&pairs, passes)
	}
	return pairs
}

// refine iterates on (σI − A′)⁻¹, where A′ is the matrix less its converged
// pairs and σ lies just above the rest, as a successful factorisation proves.
func (s Scaled) refine(pairs *Pairs, passes int) {
	done := pairs.Converged
	for margin := max(pairs.Residuals[done], tolerance*math.Abs(pairs.Values[0])); ; margin *= 8 {
		shift := pairs.Values[done] + margin
		shifted := s.Dense()
		for k := range done {
			shifted.AddOuter(-pairs.Values[k], pairs.Vectors.Row(k))
		}
		shifted.Scale(-1)
		shifted.AddIdentity(shift)
		factor, ok := linalg.Factorize(shifted)
		if !ok {
			shifted.Release()
			continue
		}
		inverse := Leading(factor.Solve, s.A.Len(), len(pairs.Values)-done, passes)
		shifted.Release()
		for k, value := range inverse.Values {
			pairs.Values[done+k] = shift - 1/value
			pairs.Residuals[done+k] = inverse.Residuals[k] / (value * value)
		}
		pairs.Vectors.RowRange(done, pairs.Vectors.Rows).Copy(inverse.Vectors)
		pairs.Converged += inverse.Converged
		return
	}
}
