package layout

import (
	"math"
	"math/cmplx"
	"slices"
)

// Match says that point A of one layout is point B of another.
type Match struct {
	A, B   int
	Weight float64
}

// Align returns b turned, and mirrored if that fits better, to resemble a.
func Align(a, b []complex128, matches []Match) []complex128 {
	unplaced := func(m Match) bool { return cmplx.IsNaN(a[m.A]) || cmplx.IsNaN(b[m.B]) }
	matches = slices.DeleteFunc(slices.Clone(matches), unplaced)
	if len(matches) < 2 {
		return b
	}
	var centreA, centreB, total, turn, mirror complex128
	for _, m := range matches {
		w := complex(m.Weight, 0)
		centreA, centreB, total = centreA+w*a[m.A], centreB+w*b[m.B], total+w
	}
	for _, m := range matches {
		p, q := complex(m.Weight, 0)*(a[m.A]-centreA/total), b[m.B]-centreB/total
		turn, mirror = turn+p*cmplx.Conj(q), mirror+p*q
	}
	aligned := make([]complex128, len(b))
	for i, q := range b {
		if cmplx.Abs(mirror) > cmplx.Abs(turn) {
			aligned[i] = cmplx.Conj(q) * cmplx.Rect(1, cmplx.Phase(mirror))
		} else {
			aligned[i] = q * cmplx.Rect(1, cmplx.Phase(turn))
		}
	}
	return aligned
}

// Separate pushes overlapping discs apart, in place. It is quadratic in those of radius above 0.
func Separate(centres []complex128, radii []float64) {
	var discs []int
	for i, radius := range radii {
		if radius > 0 {
			discs = append(discs, i)
		}
	}
	for range 12 {
		for k, i := range discs {
			for _, j := range discs[:k] {
				gap, room := centres[i]-centres[j], radii[i]+radii[j]
				if squared := real(gap)*real(gap) + imag(gap)*imag(gap); squared < room*room {
					push := cmplx.Rect((room-math.Sqrt(squared))/2, cmplx.Phase(gap))
					centres[i], centres[j] = centres[i]+push, centres[j]-push
				}
			}
		}
	}
}
