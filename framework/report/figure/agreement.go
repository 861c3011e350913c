package figure

import (
	"gonum.org/v1/plot/vg"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
)

// Agreement returns the figures that set the distances beside each other.
func (g *Gallery) Agreement() (figures []Figure) {
	series := g.study.Series
	if len(series) == 2 && narrative.MostPairs(series) >= 3 {
		return []Figure{twoDistances(series[0], series[1])}
	}
	if len(series) < 3 {
		return nil
	}
	var labels []string
	for _, one := range series {
		labels = append(labels, one.Label)
	}
	add := func(kind, title, note, caption string, m *matrix) {
		if m.span == noSpan() {
			return
		}
		figures = append(figures, Figure{Kind: kind, About: []string{"distances"}, Title: title, Caption: caption, Width: Column, Height: 215, paint: func(s *sheet) {
			s.heading(title, note)
			s.heat(m, blues(m.span.with(1).padded(0)))
		}})
	}
	type mean struct{ sum, count result.Number }
	means, networks := map[[2]string]mean{}, newMatrix(labels)
	for _, a := range g.study.Agreements {
		if both := [2]string{a.First, a.Second}; a.RV.Defined() {
			means[both] = mean{means[both].sum + a.RV, means[both].count + 1}
		}
	}
	for both, m := range means {
		networks.set(both[0], both[1], m.sum/m.count)
	}
	add("agreement", "Agreement on each network", "mean RV", "The RV between two distances on one and the same network, averaged over the networks. 1 means that they give it the same shape.", networks)
	rankings := newMatrix(labels)
	for _, r := range g.study.Rankings {
		rankings.set(r.First, r.Second, r.Spearman)
	}
	add("ranking", "Agreement on the order of pairs", "Spearman", "Spearman's correlation between the RVs that two distances give the pairs. 1 means the same order.", rankings)
	return figures
}

func twoDistances(first, second narrative.Series) Figure {
	const title, height = "RV under two distances", vg.Length(205)
	return Figure{Kind: "ranking", About: []string{"distances"}, Title: title, Width: Column, Height: height,
		Caption: "Each point is a pair of versions. Points that rise from left to right mean that the distances rank the pairs alike.",
		paint: func(s *sheet) {
			s.heading(title, "")
			other := make(map[[2]string]result.Number, len(second.Comparisons))
			for _, c := range second.Comparisons {
				other[[2]string{c.A, c.B}] = c.RV
			}
			s.diagonal("RV, "+first.Label, "RV, "+second.Label, first.Comparisons, func(c *result.Comparison) (x, y result.Number, l look) {
				y, both := other[[2]string{c.A, c.B}]
				if !both {
					y = result.None()
				}
				return c.RV, y, solid(circle, blue)
			})
		}}
}
