package kernel

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/core/eigen"
	"rvf/framework/graph"
	"rvf/framework/linalg"
)

// The opt-in repairs of distances that are not Euclidean.
const (
	Lingoes = "lingoes" // adds the smallest sufficient constant to each squared distance
	Clip    = "clip"    // drops the negative axes
)

// Correction records a repair.
type Correction struct {
	Method string
	// Constant is what Lingoes added, in the units of B.
	Constant float64
	// Size is ‖K′ − K‖/‖K‖.
	Size float64
}

// checkEuclidean accepts a triangle that is squared Euclidean, or that the kernel's correction makes so.
func (k *Kernel) checkEuclidean(names []string) error {
	if k.semidefinite() {
		return nil
	}
	if k.Correction == nil {
		return k.explainFailure(names)
	}
	correction := k.Correction.Method
	switch correction {
	case Lingoes:
		k.lingoes()
	case Clip:
		k.clip()
	default:
		return fmt.Errorf("unknown correction %q: use %s or %s", correction, Lingoes, Clip)
	}
	if k.Correction.Size == 0 || k.Norm < rounding || !k.semidefinite() {
		return notEuclidean("even the correction %s leaves no valid configuration", correction)
	}
	return nil
}

func (k *Kernel) matrix() eigen.Scaled { return eigen.Scaled{A: k.triangle(), D: k.Roots()} }

// semidefinite decides whether K + τI has a Cholesky factor, for τ = 1e-8‖K‖.
func (k *Kernel) semidefinite() bool {
	return linalg.IsDefinite(k.triangle(), k.Roots(), rounding*k.Norm)
}

// lowest returns the lowest eigenvalue of m, and the node that weighs most on its axis.
func lowest(m eigen.Scaled) (value float64, node int) {
	m.A.Scale(-1)
	defer m.A.Scale(-1)
	pairs := m.Leading(1)
	axis := pairs.Vectors.Row(0)
	floats.Mul(axis, axis)
	return -pairs.Values[0], floats.MaxIdx(axis)
}

func (k *Kernel) explainFailure(names []string) error {
	value, node := lowest(k.matrix())
	return notEuclidean("no points have these distances: their map has the negative eigenvalue %.4g, "+
		"which is %.3g%% of the norm of all eigenvalues and most marked at %q. "+
		`Fix the distance, or set "correction: %s" or "correction: %s" on it`,
		value*math.Exp(k.LogScale), -100*value/k.Norm, names[node], Lingoes, Clip)
}

// lingoes adds c to D off its diagonal, which adds c/2·HHᵀ to B. Being Euclidean
// does not depend on the weights, so c = −2λ for the lowest eigenvalue λ of the
// uniformly centred B.
func (k *Kernel) lingoes() {
	n, f, norm := k.Len(), k.Weights, k.Norm
	ones, uniform := make([]float64, n), make([]float64, n)
	floats.AddConst(1, ones)
	floats.AddConst(1/float64(n), uniform)
	k.reweigh(uniform)
	value, _ := lowest(eigen.Scaled{A: k.triangle(), D: ones})
	k.triangle().AddIdentity(-value)
	k.reweigh(f)
	// ‖√Π HHᵀ √Π‖² = ‖Π − ffᵀ‖² = Σf² − 2Σf³ + (Σf²)².
	var squares, cubes float64
	for _, w := range f {
		squares, cubes = squares+w*w, cubes+w*w*w
	}
	k.Correction.Constant = -2 * value
	k.Correction.Size = -value * math.Sqrt(squares-2*cubes+squares*squares) / norm
}

func (k *Kernel) reweigh(f []float64) {
	k.Weights = f
	k.centre(k.triangle().MulVec(f), 1)
}

// clip replaces K by (K + K·sign K)/2. The sign comes from Newton and Schulz's
// iteration X ← (3αX − α³X³)/2, which needs only products; α stretches the
// spectrum [floor, 1] as far as it can. Eigenvalues below the first floor stay
// within rounding of 0 whatever their sign.
func (k *Kernel) clip() {
	n, norm := k.Len(), k.Norm
	original := k.matrix().Dense()
	sign, square, next := original.Clone(), linalg.NewSymmetric(n), linalg.NewSymmetric(n)
	sign.Scale(1 / norm)
	for floor := rounding / 100; floor < 1-1e-14; {
		// The margin keeps an eigenvalue of 1 from being sent next to 0.
		alpha := min(1.7, math.Sqrt(3/(1+floor+floor*floor)))
		square.Scale(0)
		square.AddProduct(-alpha*alpha, sign, sign)
		square.AddIdentity(3)
		next.Scale(0)
		next.AddProduct(alpha/2, sign, square)
		sign, next = next, sign
		floor = alpha * floor * (3 - alpha*alpha*floor*floor) / 2
	}
	k.triangle().Scale(0)
	k.triangle().Add(0.5, original)
	k.triangle().AddProduct(0.5, original, sign)
	original.Add(-1, k.triangle())
	var dropped float64
	for i := range n {
		row := original.Row(i)
		dropped += 2*linalg.Dot(row, row) - row[i]*row[i]
	}
	for _, m := range []*linalg.Symmetric{original, sign, square, next} {
		m.Release()
	}
	k.triangle().SetScaled(k.triangle(), graph.Reciprocals(k.Roots()))
	k.reweigh(k.Weights)
	k.Correction.Size = math.Sqrt(dropped) / norm
}
