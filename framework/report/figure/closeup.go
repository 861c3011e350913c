package figure

import (
	"cmp"
	"math"
	"slices"
)

const (
	// A reader should be able to tell a map's leads apart: its heaviest dots, up to a number or a share of the area.
	mostLeads, leadShare = 14, 0.8
	// leastGap is the part of a map's side by which two dots must differ to be told apart: about a label's height.
	leastGap = 0.035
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

func leadsOf(dots []dot) []dot {
	heavierFirst := func(a, b dot) int { return cmp.Compare(b.radius, a.radius) }
	named := slices.DeleteFunc(slices.Clone(dots), func(d dot) bool { return d.name == "" })
	slices.SortStableFunc(named, heavierFirst)
	rest := 0.0
	for _, d := range named {
		rest += leadShare * float64(d.radius*d.radius)
	}
	count := 0
	for ; count < min(mostLeads, len(named)) && rest > 0; count++ {
		rest -= float64(named[count].radius * named[count].radius)
	}
	return named[:count]
}

// distinctPlaces counts the places that some dots visibly take in a window with a given side.
func distinctPlaces(dots []dot, side float64) int {
	var places []dot
	for _, d := range dots {
		covers := func(other dot) bool { return math.Hypot(d.x-other.x, d.y-other.y) <= leastGap*side }
		if !slices.ContainsFunc(places, covers) {
			places = append(places, d)
		}
	}
	return len(places)
}

// closeUp finds the window in which the leads take the most distinct places, and counts those.
// A lead may itself be remote, so it tries each lead with its k nearest leads, for every k.
func closeUp(dots []dot) (best window, places int) {
	best = whole(dots)
	leads, smallest := leadsOf(dots), rounding*best.side()
	places = distinctPlaces(leads, best.side())
	near := slices.Clone(leads)
	for _, centre := range leads {
		away := func(d dot) float64 { return math.Hypot(d.x-centre.x, d.y-centre.y) }
		slices.SortStableFunc(near, func(a, b dot) int { return cmp.Compare(away(a), away(b)) })
		for k := len(near); k > places; k-- {
			w := whole(near[:k])
			if count := distinctPlaces(near[:k], w.side()); count > places && w.side() > smallest {
				best, places = w, count
			}
		}
	}
	return best, places
}
