package rv

import (
	"rvf/framework/core/kernel"
	"rvf/framework/linalg"
	"rvf/internal/parallel"
)

// sumCoordinates finds the sums from those of the two B as they are, without visiting each pair of nodes.
func (c *Comparison) sumCoordinates(scratch *Scratch) (total sums) {
	h, a, b := c.h, &c.a, &c.b
	parallel.Do(
		func() { a.locateInCoordinates(h, scratch) },
		func() { b.locateInCoordinates(h, new(Scratch)) },
	)
	found := kernel.CoordinateMoments(a.Kernel, b.Kernel, a.nodes, b.nodes, h)
	c.crossRows, a.rounding, b.rounding = found.AB, found.RoundingA, found.RoundingB
	plain := moments{found.AA, linalg.Dot(h, found.AB), found.BB}

	total.cross = plain.ab
	total.centred = c.lessAdditive(plain, a.centring(scratch), b.centring(scratch))
	total.relations = c.lessAdditive(plain, a.fit, b.fit)
	for i, weight := range h {
		x, y := weight*(a.diagonal[i]-2*a.fit[i]), weight*(b.diagonal[i]-2*b.fit[i])
		total.relations.add(-1, x*x, x*y, y*y)
	}
	return total
}

func (s *side) locateInCoordinates(h []float64, scratch *Scratch) {
	padded := make([]float64, s.Len())
	for k, i := range s.nodes {
		padded[i] = h[k]
	}
	all := s.MulScalarProducts(padded)
	means, diagonal := make([]float64, len(h)), make([]float64, len(h))
	for k, i := range s.nodes {
		means[k], diagonal[k] = all[i], s.ScalarProduct(int(i), int(i))
	}
	s.locate(h, means, diagonal, scratch)
}

// lessAdditive turns the moments of the two B into those of B_A,ij − u_i − u_j and B_B,ij − v_i − v_j.
func (o *overlap) lessAdditive(plain moments, u, v []float64) moments {
	// Σ h_i h_j (X_ij − u_i − u_j)(Y_ij − v_i − v_j) = ⟨X, Y⟩ + 2 Σ h (uv − u·Yh − v·Xh) + 2 (Σ h u)(Σ h v).
	change := func(x, y *side, u, v []float64) float64 {
		var sum float64
		for i, weight := range o.h {
			sum += weight * (u[i]*v[i] - u[i]*y.means[i] - v[i]*x.means[i])
		}
		return 2*sum + 2*linalg.Dot(o.h, u)*linalg.Dot(o.h, v)
	}
	plain.add(1, change(&o.a, &o.a, u, u), change(&o.a, &o.b, u, v), change(&o.b, &o.b, v, v))
	return plain
}
