package rv

import (
	"gonum.org/v1/gonum/floats"

	"rvf/framework/linalg"
	"rvf/internal/parallel"
)

// sumTriangles makes two passes over each version's B among the shared nodes. A kernel of coordinates
// comes here if the other is a triangle or the shared nodes are few, so writing it out costs little.
func (c *Comparison) sumTriangles(scratch *Scratch) (total sums) {
	h := c.h
	c.a.locateInTriangle(h, scratch)
	c.b.locateInTriangle(h, scratch)
	centreA, centreB := c.a.centring(scratch), c.b.centring(scratch)
	// Unless one weight is so large that digits would cancel, the centred sums follow from those of the relations.
	evenWeights := floats.Max(h) < 0.2
	lanes := parallel.Lanes(len(h), func(first, end int) (s sums) {
		buffer := scratch.forLane(first, 2*end)
		a, b := buffer[:end], buffer[end:]
		for i := first; i < end; i++ {
			cross, before, twice := c.gather(a, b, i), h[:i], 2*h[i]
			aa, ab, bb := linalg.Moments(before, a, b, c.a.fit, c.b.fit, c.a.fit[i], c.b.fit[i])
			s.relations.add(twice, aa, ab, bb)
			if !evenWeights {
				aa, ab, bb = linalg.Moments(before, a, b, centreA, centreB, centreA[i], centreB[i])
			}
			s.centred.add(twice, aa, ab, bb)

			x, y := c.a.diagonal[i], c.b.diagonal[i]
			s.cross += twice*cross + h[i]*x*h[i]*y
			x, y = h[i]*(x-2*centreA[i]), h[i]*(y-2*centreB[i])
			s.centred.add(1, x*x, x*y, y*y)
		}
		return s
	})
	for _, lane := range lanes {
		total.cross += lane.cross
		total.centred.add(1, lane.centred.aa, lane.centred.ab, lane.centred.bb)
		total.relations.add(1, lane.relations.aa, lane.relations.ab, lane.relations.bb)
	}
	if evenWeights {
		additive := c.additiveMoments(centreA, centreB)
		total.centred.add(1, additive.aa, additive.ab, additive.bb)
	}
	return total
}

// additiveMoments returns what the centred sums have off the diagonal beyond those of the relations.
// A centred entry is R_ij + u_i + u_j, for u = fit − centre, and R is orthogonal to such terms. That leaves
//
//	Σ_(i≠j) h_i h_j (u_i + u_j)(v_i + v_j) = 2 Σ h (1 − 2h) u v + 2 (Σ h u)(Σ h v).
func (o *overlap) additiveMoments(centreA, centreB []float64) (m moments) {
	var meanU, meanV float64
	for i, h := range o.h {
		u, v := o.a.fit[i]-centreA[i], o.b.fit[i]-centreB[i]
		m.add(2*h*(1-2*h), u*u, u*v, v*v)
		meanU += h * u
		meanV += h * v
	}
	m.add(2, meanU*meanU, meanU*meanV, meanV*meanV)
	return m
}

// locateInTriangle multiplies whole rows by h padded with zeros, which is quicker than gathering them.
func (s *side) locateInTriangle(h []float64, scratch *Scratch) {
	s.block = s.Among(s.nodes)
	b, places := s.block.Triangle, s.block.Places
	padded := scratch.numbers.take(b.Len())
	means, diagonal := scratch.numbers.take(len(h)), scratch.numbers.take(len(h))
	for k, i := range places {
		padded[i] = h[k]
	}
	if s.square.Rows > 0 { // whole rows take half the time
		for k, i := range places {
			row := s.square.Row(int(i))
			means[k], diagonal[k] = linalg.Dot(row, padded), row[i]
		}
		s.locate(h, means, diagonal, scratch)
		return
	}
	mirrored := linalg.SumLanes(parallel.Lanes(len(h), func(first, end int) []float64 {
		y := scratch.forLane(first, linalg.Padded(b.Len()))
		for k := first; k < end; k++ {
			i := int(places[k])
			row := b.Row(i)
			means[k] = linalg.DotAxpy(row[:i], padded, h[k], y)
			diagonal[k] = row[i]
		}
		return y
	}))
	for k, i := range places {
		means[k] += mirrored[i] + h[k]*diagonal[k]
	}
	s.locate(h, means, diagonal, scratch)
}

// gather copies the shared entries of both rows of shared node k, up to the
// diagonal, and returns their product Σ h a b.
func (o *overlap) gather(a, b []float64, k int) (cross float64) {
	inA, inB := o.a.block.Places, o.b.block.Places
	rowA, rowB := o.a.block.Triangle.Row(int(inA[k])), o.b.block.Triangle.Row(int(inB[k]))
	inA, inB, a, b = inA[:k], inB[:k], a[:k], b[:k]
	for l, weight := range o.h[:k] {
		x, y := rowA[inA[l]], rowB[inB[l]]
		a[l], b[l] = x, y
		cross += weight * x * y
	}
	return cross
}

// crossRowsOfTriangles returns Σ_j h_j B_A,ij B_B,ij for each shared node i.
func (o *overlap) crossRowsOfTriangles() []float64 {
	return linalg.SumLanes(parallel.Lanes(len(o.h), func(first, end int) []float64 {
		sums, a, b := make([]float64, end), make([]float64, end), make([]float64, end)
		for i := first; i < end; i++ {
			sums[i] = o.gather(a, b, i) + o.h[i]*o.a.diagonal[i]*o.b.diagonal[i]
			for j, x := range a[:i] {
				sums[j] += o.h[i] * x * b[j]
			}
		}
		return sums
	}))
}
