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

// Workspace returns the bytes that New needs for n nodes beside the kernel itself.
func Workspace(n int, correction string) int64 {
	if correction == Clip {
		return 4 * linalg.SymmetricBytes(n)
	}
	return linalg.SymmetricBytes(n)
}

func (k *Kernel) check(correction string, names []string) error {
	if correction != "" {
		k.Correction = &Correction{Method: correction}
	}
	if k.semidefinite() {
		return nil
	}
	switch correction {
	case "":
		return k.explainFailure(names)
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

// semidefinite decides whether K + τI has a Cholesky factor, for τ = 1e-8‖K‖.
func (k *Kernel) semidefinite() bool {
	shifted := k.matrix().Dense()
	defer shifted.Release()
	shifted.AddIdentity(rounding * k.Norm)
	_, ok := linalg.Factorize(shifted)
	return ok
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
	return notEuclidean("no points have these distances: its kernel has the negative eigenvalue %.4g, "+
		"which is %.3g%% of the kernel's norm and most marked at %q. Mend the distance, or set \"correction: %s\" or \"correction: %s\" on it",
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
	value, _ := lowest(eigen.Scaled{A: k.B, D: ones})
	k.B.AddIdentity(-value)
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
	k.centre(k.B.MulVec(f), 1)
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
	k.B.Scale(0)
	k.B.Add(0.5, original)
	k.B.AddProduct(0.5, original, sign)
	original.Add(-1, k.B)
	var dropped float64
	for i := range n {
		row := original.Row(i)
		dropped += 2*linalg.Dot(row, row) - row[i]*row[i]
	}
	for _, m := range []*linalg.Symmetric{original, sign, square, next} {
		m.Release()
	}
	k.B.SetScaled(k.B, graph.Reciprocals(k.Roots()))
	k.reweigh(k.Weights)
	k.Correction.Size = math.Sqrt(dropped) / norm
}
