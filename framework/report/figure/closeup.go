package figure

import (
	"cmp"
	"math"
	"slices"
)

const (
	// A reader should be able to tell a map's leads apart: its heaviest dots, up to a number or a share of the area.
	mostLeads, leadShare = 14, 0.8
	// leastGap is the part of a map's side by which two dots must differ to be told apart.
	leastGap = 0.045
	// rounding is the part of a map's side under which two dots are at one point.
	rounding = 1e-6
)

// window is a part of a map.
type window struct{ x, y span }

func (w window) side() float64 { return max(w.x.size(), w.y.size()) }

// whole is the smallest window that holds some dots.
func whole(dots []dot) window {
	w := window{noSpan(), noSpan()}
	for _, d := range dots {
		w = window{w.x.with(d.x), w.y.with(d.y)}
	}
	return w
}

func (d dot) area() float64 { return float64(d.radius * d.radius) }

func totalArea(dots []dot) (total float64) {
	for _, d := range dots {
		total += d.area()
	}
	return total
}

func leadsOf(dots []dot) []dot {
	named := slices.DeleteFunc(slices.Clone(dots), func(d dot) bool { return d.name == "" })
	slices.SortStableFunc(named, func(a, b dot) int { return cmp.Compare(b.radius, a.radius) })
	count := 0
	for rest := leadShare * totalArea(named); rest > 0 && count < min(mostLeads, len(named)); count++ {
		rest -= named[count].area()
	}
	return named[:count]
}

// clearArea sums the areas of the dots that no dot of another name covers, in a window with a given side.
func clearArea(dots []dot, side float64) (total float64) {
	for _, d := range dots {
		covers := func(other dot) bool {
			return other.name != d.name && math.Hypot(d.x-other.x, d.y-other.y) <= leastGap*side
		}
		if !slices.ContainsFunc(dots, covers) {
			total += d.area()
		}
	}
	return total
}

// clarity is the share of the leads, by area, that can be told apart on the whole of a map.
func clarity(dots []dot) float64 {
	leads := leadsOf(dots)
	return clearArea(leads, whole(dots).side()) / totalArea(leads)
}

// closeUp finds the window in which the largest share of the leads can be told apart, and gives that share.
// A lead may itself be remote, so it tries each lead with its k nearest leads, for every k.
func closeUp(dots []dot) (best window, share float64) {
	best, share = whole(dots), clarity(dots)
	leads, smallest := leadsOf(dots), rounding*best.side()
	near, total := slices.Clone(leads), totalArea(leads)
	for _, centre := range leads {
		away := func(d dot) float64 { return math.Hypot(d.x-centre.x, d.y-centre.y) }
		slices.SortStableFunc(near, func(a, b dot) int { return cmp.Compare(away(a), away(b)) })
		for k := len(near); k >= 2 && totalArea(near[:k])/total > share; k-- {
			w := whole(near[:k])
			told := clearArea(near[:k], w.side()) / total
			if told > share && w.side() > smallest {
				best, share = w, told
			}
		}
	}
	return best, share
}
