package diffusive

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/mat"
)

// For every s ≥ 0, exp(−s) is p(x)¹⁶ to within 2e-14, where x = 2/(1 + step·s/16) − 1
// and p has degree 9. That takes 8 products, where one series would take 11:
// p need only be accurate where its 16th power has not vanished. The step and
// the spread are the best that a search found.
const (
	resolventSquarings = 4
	resolventDegree    = 9
	resolventStep      = 0.28
	resolventSpread    = 0.45
)

// resolventDecay returns the Chebyshev coefficients of p. It meets exp(−s/16)
// where s is a multiple of a squared Hermite node, which suits the weight exp(−s).
func resolventDecay() []float64 {
	const points = resolventDegree + 1
	nodes := make([]float64, 2*points)
	quad.Hermite{}.FixedLocations(nodes, make([]float64, len(nodes)), math.Inf(-1), math.Inf(1))
	slices.Sort(nodes)
	basis, c := mat.NewDense(points, points, nil), mat.NewVecDense(points, nil)
	for i, node := range nodes[points:] {
		u := math.Ldexp(resolventSpread*node*node, -resolventSquarings)
		c.SetVec(i, math.Exp(-u))
		for k := range points {
			basis.Set(i, k, math.Cos(float64(k)*math.Acos(2/(1+resolventStep*u)-1)))
		}
	}
	_ = c.SolveVec(basis, c) // ill-conditioned, which spoils p only where it is negligible
	return c.RawVector().Data
}
