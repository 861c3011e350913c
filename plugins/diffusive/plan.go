package diffusive

import (
	"errors"
	"math"

	"rvf/framework/core/eigen"
	"rvf/framework/linalg"
)

type route int

const (
	sparseRoute    route = iota // a polynomial of the sparse L, strip by strip
	denseRoute                  // a polynomial of the dense L
	resolventRoute              // a polynomial of (I + step·L)⁻¹, for very unequal node weights
)

// plan computes exp(−tL/2^squarings) by a route, then squares it.
type plan struct {
	route     route
	squarings int
	// floor is 0, or lies just below tλ₂ so that the polynomial need not decay that far.
	floor  float64
	degree int
}

const (
	// A polynomial is exact to rounding relative to 1, and K is as small as
	// exp(−tλ₂). Decay by more than exp(−maxDecay) is left to squaring or to a floor.
	maxDecay = 6.0
	// maxCeiling bounds ‖tL‖ for the routes whose error is ε‖tL‖.
	maxCeiling = 1e5
	// maxGap bounds tλ₂, as rounding alone changes K by ε·exp(maxDecay)·tλ₂.
	maxGap = 1e7
)

// sparsePenalty is the time of a sparse operation over that of a dense one.
// It is less for small networks, whose strips stay in the cache and whose products are less efficient.
func sparsePenalty(n float64) float64 { return min(1+n/400, 3.5) }

var errPrecision = errors.New("precision is lost: t is so large for this network " +
	"that the result would rest on rounding. Use a smaller t, and leave normalize on")

// plan returns the cheapest of the routes that are accurate.
func (l *generator) plan() (plan, error) {
	floor, gap := l.gapBounds()
	if !(gap <= maxGap && l.ceiling < 1e200) {
		return plan{}, errPrecision
	}
	needed := int(math.Ceil(math.Log2(max(gap/maxDecay, 1))))
	best := plan{route: resolventRoute, squarings: needed, degree: resolventDegree}
	if l.ceiling > maxCeiling {
		return best, nil
	}
	consider := func(p plan) {
		p.degree = decayDegree(math.Ldexp(l.ceiling-p.floor, -p.squarings))
		if l.cost(p) < l.cost(best) {
			best = p
		}
	}
	for squarings := 0; squarings <= needed+int(math.Log2(1+l.ceiling)); squarings++ {
		if squarings >= needed {
			consider(plan{route: sparseRoute, squarings: squarings})
			consider(plan{route: denseRoute, squarings: squarings})
		} else if floor > 0 {
			consider(plan{route: sparseRoute, squarings: squarings, floor: floor})
		}
	}
	return best, nil
}

// cost is in symmetric products of n³ operations.
func (l *generator) cost(p plan) float64 {
	products := float64(p.squarings)
	if p.route == sparseRoute {
		n := float64(l.Len())
		return products + sparsePenalty(n)*float64(p.degree)*2*(2*float64(len(l.Edges))+4*n)/(n*n)
	}
	if p.route == resolventRoute {
		products += 1 + resolventSquarings
	}
	return products + float64(denseProducts(p.degree))
}

// matrices returns how many n×n triangles are held at once.
func (p plan) matrices() int {
	if p.route == sparseRoute {
		return 1 + min(p.squarings, 1)
	}
	return powersFor(p.degree) + 2
}

// gapBounds brackets tλ₂, the slowest decay. The lower bound is 0 unless it is needed and known.
func (l *generator) gapBounds() (floor, gap float64) {
	// Rayleigh quotients of single nodes.
	gap = math.Inf(1)
	for i, d := range l.diagonal {
		gap = min(gap, d/(1-l.Weights[i]+1e-300))
	}
	if gap <= maxDecay {
		return 0, gap
	}
	if _, count := l.Components(false); count > 1 {
		return 0, 0
	}
	if !(l.ceiling <= 1e12*gap) {
		return 0, gap
	}
	n, x := l.Len(), l.sparse(0, true)
	from, to := linalg.NewStrip(n+1), linalg.NewStrip(n+1)
	slowest := eigen.Leading(func(dst, block linalg.Matrix) {
		for first := 0; first < block.Cols; first += linalg.StripWidth {
			end := min(first+linalg.StripWidth, block.Cols)
			from.Slice(0, n, 0, end-first).Copy(block.ColRange(first, end))
			x.apply(to, 0, from, 0)
			dst.ColRange(first, end).Copy(to.Slice(0, n, 0, end-first))
		}
	}, n, 1, 60)
	ritz, residual := (2-slowest.Values[0])*l.ceiling/4, slowest.Residuals[0]*l.ceiling/4
	if residual < 0.1 && ritz > maxDecay {
		floor = ritz - 1
	}
	return floor, min(gap, ritz+1e-14*l.ceiling)
}
