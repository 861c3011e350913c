package rv

import "gonum.org/v1/gonum/floats"

// additiveFit fits B_ij ≈ v_i + v_j over i ≠ j, with weights h_i h_j. Its
// residuals are those of the same fit to D, times −½. With S = Σ h v and
// y_i = Σ_(j≠i) h_j B_ij, the normal equations are (1 − 2h_i) v_i + S = y_i.
// Only the heaviest node p can have h = ½, so v_p and S are solved for together.
func (s *side) additiveFit(h []float64, scratch *Scratch) []float64 {
	v := scratch.numbers.take(len(h))
	if len(h) < minRelational {
		return v
	}
	p := floats.MaxIdx(h)
	// −h_p v_p + slope·S = offset
	slope, offset := 1.0, 0.0
	for i, weight := range h {
		v[i] = s.means[i] - weight*s.diagonal[i]
		if i != p {
			ratio := weight / (1 - 2*weight)
			slope, offset = slope+ratio, offset+ratio*v[i]
		}
	}
	determinant := (1-2*h[p])*slope + h[p]
	vp, sum := (v[p]*slope-offset)/determinant, ((1-2*h[p])*offset+h[p]*v[p])/determinant
	for i, weight := range h {
		v[i] = (v[i] - sum) / (1 - 2*weight)
	}
	v[p] = vp
	return v
}

// correlate fills in r, the cosine of the two versions' residuals.
func (c *Comparison) correlate(centred moments) {
	switch {
	case c.Shared < minRelational:
		c.Undefined = "r needs at least four shared nodes"
	case !(c.relations.aa > c.a.noise(centred.aa) && c.relations.bb > c.b.noise(centred.bb)):
		c.Undefined = "in one version the shared nodes differ in prominence alone, " +
			"as in a star or a uniform clique"
	default:
		c.R = c.relations.cosine()
	}
}
