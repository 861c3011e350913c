// Package oracle states the method's formulas literally, in plain gonum, for
// tests. It is slow, and shares no arithmetic with the product.
package oracle

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/mat"

	"rvf/framework/graph"
)

// Matrix returns the rows×cols matrix with the given entries.
func Matrix(rows, cols int, entry func(i, j int) float64) *mat.Dense {
	m := mat.NewDense(rows, cols, nil)
	m.Apply(func(i, j int, _ float64) float64 { return entry(i, j) }, m)
	return m
}

// Delta is Kronecker's.
func Delta(i, j int) float64 {
	if i == j {
		return 1
	}
	return 0
}

// Inverse panics for a singular matrix.
func Inverse(m mat.Matrix) *mat.Dense {
	var inverse mat.Dense
	if err := inverse.Inverse(m); err != nil {
		panic(err)
	}
	return &inverse
}

// Laplacian returns diag(C1) − C.
func Laplacian(g *graph.Graph) *mat.Dense {
	c := g.Adjacency()
	l := Matrix(g.Len(), g.Len(), func(i, j int) float64 { return -c.At(i, j) })
	for i := range g.Len() {
		l.Set(i, i, l.At(i, i)+mat.Sum(c.RowView(i)))
	}
	return l
}

// Commute returns m_ij + m_ji, for m_ij = (F_jj − F_ij)/π_j and F = (I − P + 1πᵀ)⁻¹.
func Commute(g *graph.Graph) *mat.Dense {
	n, c := g.Len(), g.Adjacency()
	out := Matrix(n, 1, func(i, _ int) float64 { return mat.Sum(c.RowView(i)) })
	generator := func(i, j int) float64 { return Delta(i, j) - c.At(i, j)/out.At(i, 0) }
	shifted := Inverse(Matrix(n, n, func(i, j int) float64 { return generator(i, j) + 1 }))
	pi := Matrix(n, 1, func(j, _ int) float64 { return mat.Sum(shifted.ColView(j)) })
	f := Inverse(Matrix(n, n, func(i, j int) float64 { return generator(i, j) + pi.At(j, 0) }))
	hitting := func(i, j int) float64 { return (f.At(j, j) - f.At(i, j)) / pi.At(j, 0) }
	return Matrix(n, n, func(i, j int) float64 { return hitting(i, j) + hitting(j, i) })
}

// Spectrum returns all eigenvalues, in ascending order, and the vectors as columns.
func Spectrum(m *mat.Dense) ([]float64, *mat.Dense) {
	n, _ := m.Dims()
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(n, mat.DenseCopyOf(m).RawMatrix().Data), true) {
		panic("no eigendecomposition")
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	return eigen.Values(nil), &vectors
}

// Spectral returns Σ f(k, λ_k) u_k u_kᵀ, with the eigenvalues in ascending order.
func Spectral(m *mat.Dense, f func(k int, values []float64) float64) *mat.Dense {
	values, u := Spectrum(m)
	var sum mat.Dense
	sum.Mul(Matrix(len(values), len(values), func(i, k int) float64 { return u.At(i, k) * f(k, values) }), u.T())
	return &sum
}

// Diffusive returns the kernel exp(−tL) − √f √fᵀ, divided by exp(logScale), for c_•• = 1.
func Diffusive(g *graph.Graph, t float64) (kernel *mat.Dense, logScale float64) {
	n, f, l, total := g.Len(), g.Weights, Laplacian(g), mat.Sum(g.Adjacency())
	// Adding 100/t·√f √fᵀ, and more than λ₂, sends the stationary part to e⁻¹⁰⁰ of the rest.
	lift := 100/t + 2*l.At(0, 0)/total/f[0]/(1-f[0])
	lifted := Matrix(n, n, func(i, j int) float64 {
		return l.At(i, j)/total/math.Sqrt(f[i]*f[j]) + lift*math.Sqrt(f[i]*f[j])
	})
	kernel = Spectral(lifted, func(k int, values []float64) float64 {
		logScale = -t * values[0]
		return math.Exp(-t * (values[k] - values[0]))
	})
	return kernel, logScale
}

// ScalarProducts returns B = −½ H D Hᵀ, for H = I − 1fᵀ.
func ScalarProducts(f []float64, d mat.Matrix) *mat.Dense {
	h := Matrix(len(f), len(f), func(i, j int) float64 { return Delta(i, j) - f[j] })
	var b mat.Dense
	b.Product(h, d, h.T())
	b.Scale(-0.5, &b)
	return &b
}

// Weighted returns √Π B √Π.
func Weighted(f []float64, b mat.Matrix) *mat.Dense {
	return Matrix(len(f), len(f), func(i, j int) float64 { return math.Sqrt(f[i]*f[j]) * b.At(i, j) })
}

// Kernel returns the K of (f, D).
func Kernel(f []float64, d mat.Matrix) *mat.Dense { return Weighted(f, ScalarProducts(f, d)) }

// Inner returns Σ a_ij b_ij.
func Inner(a, b mat.Matrix) float64 {
	var product mat.Dense
	product.MulElem(a, b)
	return mat.Sum(&product)
}

// Cosine is the RV of two kernels on the same nodes.
func Cosine(a, b mat.Matrix) float64 { return Inner(a, b) / math.Sqrt(Inner(a, a)*Inner(b, b)) }

// Relations returns R: what least squares with weights h_i h_j leaves of D_ij − u_i − u_j.
func Relations(h []float64, d mat.Matrix) *mat.Dense {
	m := len(h)
	w := Matrix(m, m, func(i, j int) float64 { return h[i] * h[j] * (1 - Delta(i, j)) })
	normal := Matrix(m, m, func(i, j int) float64 { return w.At(i, j) + Delta(i, j)*h[i]*(1-h[i]) })
	var u mat.Dense
	u.Mul(Inverse(normal), Matrix(m, 1, func(i, _ int) float64 {
		return mat.Dot(w.RowView(i), mat.NewVecDense(m, mat.Row(nil, i, d)))
	}))
	return Matrix(m, m, func(i, j int) float64 {
		return math.Sqrt(w.At(i, j)) * (d.At(i, j) - u.At(i, 0) - u.At(j, 0))
	})
}

// Blocks names each node's block in the test of r by the block's first node. In order of falling
// prominence, a block takes up to 4 nodes that have at least a quarter of its first node's.
func Blocks(prominence []float64) []int {
	order, blocks := make([]int, len(prominence)), make([]int, len(prominence))
	for i := range order {
		order[i] = i
	}
	sort.SliceStable(order, func(k, l int) bool { return prominence[order[k]] > prominence[order[l]] })
	first := 0
	for k, node := range order {
		if k-first == 4 || prominence[node] < prominence[order[first]]/4 {
			first = k
		}
		blocks[node] = order[first]
	}
	return blocks
}

// Hellinger returns the squared distances between the points (√out_i, √in_i).
func Hellinger(g *graph.Graph, self float64) *mat.Dense {
	n, c := g.Len(), g.Adjacency()
	strengths := Matrix(n, 1, func(i, _ int) float64 { return mat.Sum(c.RowView(i)) + mat.Sum(c.ColView(i)) })
	return SquaredDistances(Matrix(n, 2*n, func(i, column int) float64 {
		k, strength := column%n, strengths.At(i, 0)
		if strength == 0 {
			return math.Sqrt(Delta(i, k) / 2)
		}
		tie := c.At(i, k)
		if column >= n {
			tie = c.At(k, i)
		}
		return math.Sqrt(self/2*Delta(i, k) + (1-self)*tie/strength)
	}))
}

// SquaredDistances returns those between the rows of x.
func SquaredDistances(x *mat.Dense) *mat.Dense {
	n, _ := x.Dims()
	return Matrix(n, n, func(i, j int) (sum float64) {
		other := x.RawRowView(j)
		for k, v := range x.RawRowView(i) {
			sum += (v - other[k]) * (v - other[k])
		}
		return sum
	})
}

// Gap returns ‖got − want‖/‖want‖, or +Inf for a NaN.
func Gap(got, want mat.Matrix) float64 {
	var difference mat.Dense
	difference.Sub(got, want)
	if gap := mat.Norm(&difference, 2) / mat.Norm(want, 2); !math.IsNaN(gap) {
		return gap
	}
	return math.Inf(1)
}
