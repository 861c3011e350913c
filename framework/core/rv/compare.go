package rv

import (
	"math"

	"rvf/framework/linalg"
	"rvf/internal/parallel"
)

// Comparison is the RV of two versions, with its decomposition
//
//	−ln RV = −ln RV_h − 2 ln Z − ½ ln Γ_A − ½ ln Γ_B − ln(1 + ε).
type Comparison struct {
	Shared                          int
	RV, Dissimilarity, CastOnly     float64
	Z, RVH, GammaA, GammaB, Epsilon float64
	// DeltaA and DeltaB are the squared shifts of the centroids, in each kernel's units.
	DeltaA, DeltaB float64
	Terms          Terms
	// R is the relational correlation.
	R float64
	// Undefined says why the terms or R have no value.
	Undefined string

	overlap
	// fitA and fitB give the additive part v_i + v_j of each version's scalar products.
	fitA, fitB []float64
	relations  moments
}

// Terms are the five parts of the dissimilarity, in the order of its formula.
type Terms struct{ Adjusted, Weights, DispersionA, DispersionB, Centroid float64 }

const (
	// resolution is the part of a kernel's norm below which a part of it is rounding noise.
	resolution = 1e-9
	// orthogonal is the cosine of two kernels below which its logarithm is noise.
	orthogonal = 1e-13
	// minRelational is the least number of nodes whose distances are not all additive.
	minRelational = 4
)

// Compare makes two passes over the shared block of each kernel.
func Compare(a, b *Version) *Comparison { return new(Scratch).Compare(a, b) }

// Compare returns a comparison that lasts until the scratch's next.
func (scratch *Scratch) Compare(a, b *Version) *Comparison {
	scratch.numbers.used, scratch.indices.used = 0, 0
	c := &scratch.comparison
	o := &c.overlap
	*o = newOverlap(a, b, scratch)
	*c = Comparison{
		overlap: *o, Shared: len(o.h), Z: min(o.z, 1), CastOnly: o.castOnly(), Dissimilarity: math.Inf(1),
		RVH: undefined, GammaA: undefined, GammaB: undefined, Epsilon: undefined, DeltaA: undefined, DeltaB: undefined, R: undefined,
		Terms: Terms{undefined, undefined, undefined, undefined, undefined},
	}
	if c.Shared == 0 {
		c.Undefined = "the versions share no node"
		return c
	}
	o.a.locate(o.h, scratch)
	o.b.locate(o.h, scratch)
	c.DeltaA, c.DeltaB = max(o.a.delta, 0), max(o.b.delta, 0)
	c.fitA, c.fitB = o.a.additiveFit(o.h, scratch), o.b.additiveFit(o.h, scratch)
	sums := c.sum(scratch)
	c.relations = sums.relations
	if c.RV = min(o.z*o.z*sums.cross/(a.Norm*b.Norm), 1); c.RV < orthogonal {
		c.RV = max(c.RV, 0)
	} else {
		c.Dissimilarity = minusLog(c.RV)
	}
	if c.decompose(sums.centred) {
		c.correlate(sums.centred)
	}
	return c
}

// moments are the scalar products of two matrices with each other and themselves.
type moments struct{ aa, ab, bb float64 }

func (m *moments) add(weight, aa, ab, bb float64) {
	m.aa, m.ab, m.bb = m.aa+weight*aa, m.ab+weight*ab, m.bb+weight*bb
}

func (m moments) cosine() float64 { return max(-1, min(m.ab/(math.Sqrt(m.aa)*math.Sqrt(m.bb)), 1)) }

// sums are over the shared pairs, with weights h_i h_j.
type sums struct {
	cross     float64 // of B_A and B_B: tr(K_A K_B)/Z²
	centred   moments // of K_hA and K_hB
	relations moments // of R_A and R_B, off the diagonal
}

func (c *Comparison) sum(scratch *Scratch) (total sums) {
	h, m := c.h, c.Shared
	centreA, centreB := c.a.centring(scratch), c.b.centring(scratch)
	for _, lane := range parallel.Lanes(m, func(first, end int) (s sums) {
		buffer := scratch.forLane(first, 2*end)
		a, b := buffer[:end], buffer[end:]
		for i := first; i < end; i++ {
			cross, before, twice := c.gather(a, b, i), h[:i], 2*h[i]
			aa, ab, bb := linalg.Moments(before, a, b, centreA, centreB, centreA[i], centreB[i])
			s.centred.add(twice, aa, ab, bb)
			aa, ab, bb = linalg.Moments(before, a, b, c.fitA, c.fitB, c.fitA[i], c.fitB[i])
			s.relations.add(twice, aa, ab, bb)

			x, y := c.a.diagonal[i], c.b.diagonal[i]
			s.cross += twice*cross + h[i]*x*h[i]*y
			x, y = h[i]*(x-2*centreA[i]), h[i]*(y-2*centreB[i])
			s.centred.add(1, x*x, x*y, y*y)
		}
		return s
	}) {
		total.cross += lane.cross
		total.centred.add(1, lane.centred.aa, lane.centred.ab, lane.centred.bb)
		total.relations.add(1, lane.relations.aa, lane.relations.ab, lane.relations.bb)
	}
	return total
}

// centring returns the c for which B_ij − c_i − c_j is centred at h.
func (s *side) centring(scratch *Scratch) []float64 {
	c := scratch.numbers.take(len(s.means))
	for k, mean := range s.means {
		c[k] = mean - s.delta/2
	}
	return c
}

// decompose fills in the five terms, and reports whether the shared nodes have a configuration.
func (c *Comparison) decompose(centred moments) bool {
	gammaA, gammaB := centred.aa/(c.a.Norm*c.a.Norm), centred.bb/(c.b.Norm*c.b.Norm)
	switch {
	case c.Shared == 1:
		c.Undefined = "the versions share only one node"
		return false
	case min(gammaA, gammaB) < resolution*resolution:
		c.Undefined = "in one version the shared nodes lie at one point, to rounding, beside its other nodes or islands"
		return false
	}
	c.GammaA, c.GammaB, c.RVH = gammaA, gammaB, max(centred.cosine(), 0)
	c.Terms.Weights, c.Terms.DispersionA, c.Terms.DispersionB = 2*minusLog(c.Z), minusLog(gammaA)/2, minusLog(gammaB)/2
	if c.RVH < orthogonal || math.IsInf(c.Dissimilarity, 1) {
		c.Undefined = "the two configurations have nothing in common, to rounding"
		return true
	}
	// κ = δ_A δ_B + 2 Σ h a b, from its own formula, so that the terms' sum is a check.
	kappa := c.a.delta * c.b.delta
	for k, h := range c.h {
		kappa += 2 * h * (c.a.means[k] - c.a.delta) * (c.b.means[k] - c.b.delta)
	}
	c.Epsilon = kappa / centred.ab
	c.Terms.Adjusted, c.Terms.Centroid = minusLog(c.RVH), 0-math.Log1p(c.Epsilon)
	return true
}

// minusLog gives 0, not −0, for 1.
func minusLog(x float64) float64 { return 0 - math.Log(x) }
