package conclude

import (
	"cmp"
	"slices"

	"rvf/framework/result"
)

// defaultDetails is about how many comparisons keep their detail by default.
const defaultDetails = 24

// DetailsAtEachEnd is how many of the most alike pairs, and of the least alike,
// keep their detail by default under each of so many distances.
func DetailsAtEachEnd(distances int) int { return max(1, defaultDetails/(2*distances)) }

// Extremes returns the comparisons that keep their detail by default. An extreme
// of the whole experiment is one of its shard's too, so a merge finds them all.
func Extremes(comparisons []result.Comparison, distances int) map[*result.Comparison]bool {
	count := DetailsAtEachEnd(distances)
	chosen := map[*result.Comparison]bool{}
	for group := range ByDistance(comparisons) {
		for _, sign := range []result.Number{1, -1} {
			for _, c := range lowest(group, count, sign) {
				chosen[c] = true
			}
		}
	}
	return chosen
}

// lowest returns the comparisons with the lowest sign·RV. Of equal ones, the
// first count as more alike, as they do in a ranking.
func lowest(comparisons []result.Comparison, count int, sign result.Number) (best []*result.Comparison) {
	for k := range comparisons {
		c := &comparisons[k]
		if sign > 0 {
			c = &comparisons[len(comparisons)-1-k]
		}
		if !c.RV.Defined() || len(best) == count && sign*c.RV >= sign*best[count-1].RV {
			continue
		}
		best = append(best, c)
		slices.SortStableFunc(best, func(p, q *result.Comparison) int { return cmp.Compare(sign*p.RV, sign*q.RV) })
		best = best[:min(len(best), count)]
	}
	return best
}

// trimDetails drops the details that only a shard had reason to keep, with their networks' drawings.
func trimDetails(r *result.Result) {
	chosen := Extremes(r.Comparisons, len(r.Distances))
	for i := range r.Comparisons {
		if c := &r.Comparisons[i]; c.Detail != nil && !chosen[c] {
			c.Detail = nil
		}
	}
	drawn := Drawn(r.Comparisons)
	for i := range r.Networks {
		if !drawn[r.Networks[i].Name] {
			r.Networks[i].Drawing = nil
		}
	}
}

// Drawn names the networks that need a drawing: those of the comparisons with detail.
func Drawn(comparisons []result.Comparison) map[string]bool {
	drawn := map[string]bool{}
	for i := range comparisons {
		if c := &comparisons[i]; c.Detail != nil {
			drawn[c.A], drawn[c.B] = true, true
		}
	}
	return drawn
}
