package kernel

import "math"

// Embedding is a weighted MDS, in the units of the kernel's B.
type Embedding struct {
	Inertia     float64
	Eigenvalues []float64
	// Coordinates has a row for each node: x_iα = √λ_α u_iα / √f_i.
	Coordinates [][]float64
	// Converged counts the leading axes that were found to full accuracy.
	Converged int
}

// Embed returns the leading axes, of which n nodes have at most n − 1.
func (k *Kernel) Embed(dimensions int) Embedding {
	n, roots := k.Len(), k.Roots()
	dimensions = min(dimensions, n-1)
	pairs := k.b.leading(roots, k.Norm, dimensions)
	e := Embedding{Inertia: k.Inertia(), Eigenvalues: pairs.Values, Converged: pairs.Converged}
	e.Coordinates = make([][]float64, n)
	all := make([]float64, n*dimensions)
	for i := range n {
		e.Coordinates[i] = all[i*dimensions:][:dimensions:dimensions]
	}
	for axis, value := range e.Eigenvalues {
		e.Eigenvalues[axis] = max(value, 0)
		u := pairs.Vectors.Row(axis)
		length := orientation(u, roots) * math.Sqrt(e.Eigenvalues[axis])
		for i, root := range roots {
			e.Coordinates[i][axis] = length * u[i] / root
		}
	}
	return e
}

// orientation is the sign that points an axis along its longer tail,
// Σ f x³ > 0. On a symmetric axis it puts the first node off centre on the positive side.
func orientation(u, roots []float64) float64 {
	const tie = 1e-5
	var skew, spread float64
	for i, v := range u {
		skew += v * v * v / roots[i]
		spread += math.Abs(v*v*v) / roots[i]
	}
	if math.Abs(skew) <= tie*spread {
		for _, v := range u {
			if math.Abs(v) > tie {
				return math.Copysign(1, v)
			}
		}
	}
	return math.Copysign(1, skew)
}
