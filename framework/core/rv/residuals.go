package rv

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"rvf/framework/linalg"
)

// residuals gives the rows of one version's R, with the shared nodes in block order.
//
// A distance that uses the node weights, as diffusion does, sets slow nodes
// (heavy for their strength) apart from quick ones even where there are no
// relations at all. Two versions with like given weights share that trend, so
// it is fitted, as a polynomial Φᵀ M Φ in the two nodes' paces, and left out of
// what is shuffled, after Freedman and Lane.
type residuals struct {
	*Version
	nodes      []int32
	fit, roots []float64
	// The trend is Σ_a basis[a][i]·trend[a][j].
	basis, trend [][]float64
}

const (
	// trendTerms polynomials hold the test's level in benchmark/significance; five do not.
	trendTerms = 7
	// nodesPerTerm keeps the trend of a small network from swallowing its relations.
	nodesPerTerm = 3
)

func (s *side) residuals(order []int, h []float64) *residuals {
	r, slowness := &residuals{Version: s.Version}, make([]float64, len(order))
	for i, k := range order {
		r.nodes = append(r.nodes, s.nodes[k])
		r.fit = append(r.fit, s.fit[k])
		r.roots = append(r.roots, math.Sqrt(h[k]))
		slowness[i] = 1 / (1 + s.pace(k))
	}
	if s.givenWeights {
		r.fitTrend(polynomials(slowness, r.roots, min(trendTerms, len(order)/nodesPerTerm)))
	}
	return r
}

// row fills dst with the start of row i.
func (r *residuals) row(dst []float64, i int) {
	r.ScalarProducts(dst, int(r.nodes[i]), r.nodes[:len(dst)])
	for j, product := range dst {
		dst[j] = r.roots[i] * r.roots[j] * (product - r.fit[i] - r.fit[j])
	}
	for a, trend := range r.trend {
		linalg.Axpy(-r.basis[a][i], trend[:len(dst)], dst)
	}
	if i < len(dst) {
		dst[i] = 0
	}
}

// polynomials returns up to count orthonormal vectors roots·p(x), of rising degree.
func polynomials(x, roots []float64, count int) [][]float64 {
	basis := [][]float64{roots}
	for len(basis) < count {
		next := floats.MulTo(make([]float64, len(x)), x, basis[len(basis)-1])
		for _, earlier := range append(basis, basis...) {
			linalg.Axpy(-linalg.Dot(earlier, next), earlier, next)
		}
		length := floats.Norm(next, 2)
		if length < resolution {
			break
		}
		floats.Scale(1/length, next)
		basis = append(basis, next)
	}
	return basis
}

// fitTrend is least squares off the diagonal. With p_ab = φ_a∘φ_b, the normal
// equations are M_ab − Σ_cd ⟨p_ab, p_cd⟩ M_cd = φ_aᵀ R φ_b.
func (r *residuals) fitTrend(basis [][]float64) {
	m, terms := len(r.nodes), len(basis)
	products, right := mat.NewDense(terms*terms, m, nil), mat.NewVecDense(terms*terms, nil)
	images, row := linalg.NewMatrix(terms, m), make([]float64, m) // the φ_a times R's lower triangle
	for i := range m {
		r.row(row[:i], i)
		for a, phi := range basis {
			images.Set(a, i, linalg.Dot(row[:i], phi))
		}
	}
	for ab := range terms * terms {
		a, b := ab/terms, ab%terms
		floats.MulTo(products.RawRowView(ab), basis[a], basis[b])
		right.SetVec(ab, linalg.Dot(basis[a], images.Row(b))+linalg.Dot(basis[b], images.Row(a)))
	}
	var normal mat.SymDense
	normal.SymOuterK(-1, products)
	for ab := range terms * terms {
		// The ridge settles a term that only the diagonal would determine.
		normal.SetSym(ab, ab, normal.At(ab, ab)+1+resolution)
	}
	if right.SolveVec(&normal, right) != nil {
		return
	}
	r.basis = basis
	for a := range terms {
		trend := make([]float64, m)
		for b, phi := range basis {
			linalg.Axpy(right.AtVec(a*terms+b), phi, trend)
		}
		r.trend = append(r.trend, trend)
	}
}
