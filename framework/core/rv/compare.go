package rv

import (
	"math"

	"rvf/framework/core/kernel"
	"rvf/framework/linalg"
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
	relations moments
	// crossRows holds Σ_j h_j B_A,ij B_B,ij for each shared node, once that is known.
	crossRows []float64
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

// Compare compares two versions, whichever way their kernels are stored.
func Compare(a, b *Version) *Comparison { return new(Scratch).Compare(a, b) }

// Compare returns a comparison that lasts until the scratch's next.
func (scratch *Scratch) Compare(a, b *Version) *Comparison {
	scratch.numbers.used, scratch.indices.used = 0, 0
	c := &scratch.comparison
	o := &c.overlap
	*o = newOverlap(a, b, scratch)
	*c = Comparison{
		overlap: *o, Shared: len(o.h), Z: min(o.z, 1), CastOnly: o.castOnly(), Dissimilarity: math.Inf(1),
		RVH: undefined, GammaA: undefined, GammaB: undefined, Epsilon: undefined,
		DeltaA: undefined, DeltaB: undefined, R: undefined,
		Terms: Terms{undefined, undefined, undefined, undefined, undefined},
	}
	if c.Shared == 0 {
		c.Undefined = "the versions share no node"
		return c
	}
	var sums sums
	if a.IsCoordinates() && b.IsCoordinates() && c.Shared > kernel.FewNodes {
		sums = c.sumCoordinates(scratch)
	} else {
		sums = c.sumTriangles(scratch)
	}
	c.DeltaA, c.DeltaB = max(o.a.delta, 0), max(o.b.delta, 0)
	c.relations = sums.relations
	c.RV = min(o.z*o.z*sums.cross/(a.Norm*b.Norm), 1)
	if c.RV < orthogonal {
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

// locate takes B h and the diagonal of B, and finds from them the centroid of h and the additive fit.
func (s *side) locate(h, means, diagonal []float64, scratch *Scratch) {
	s.means, s.diagonal, s.delta = means, diagonal, linalg.Dot(means, h)
	s.fit = s.additiveFit(h, scratch)
}

// noise returns the size below which a sum of squares of B is rounding, given another that it is part of.
func (s *side) noise(whole float64) float64 {
	return max(resolution*resolution*max(whole, s.Norm*s.Norm), s.rounding)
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
	case centred.aa < c.a.noise(0) || centred.bb < c.b.noise(0):
		c.Undefined = "in one version the shared nodes lie at one point, to rounding, " +
			"beside its other nodes or islands"
		return false
	}
	c.GammaA, c.GammaB, c.RVH = gammaA, gammaB, max(centred.cosine(), 0)
	c.Terms.Weights = 2 * minusLog(c.Z)
	c.Terms.DispersionA, c.Terms.DispersionB = minusLog(gammaA)/2, minusLog(gammaB)/2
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
