package figure

import (
	"math"
	"slices"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
)

// agreement returns the figures that set the distances beside each other.
func (g *Gallery) agreement() []Figure {
	series := g.study.Series
	switch {
	case len(series) == 2 && narrative.MostPairs(series) >= 3:
		return []Figure{g.twoDistances(series[0], series[1])}
	case len(series) < 3:
		return nil
	}
	title := g.study.DistanceTitle
	var titles []string
	for _, one := range series {
		titles = append(titles, title(one.Label))
	}
	networks, rankings := newMatrix(titles), newMatrix(titles)
	for both, mean := range g.meanAgreements() {
		networks.set(title(both[0]), title(both[1]), mean)
	}
	for _, r := range g.study.Rankings {
		rankings.set(title(r.First), title(r.Second), r.Spearman)
	}
	onNetworks := Figure{Kind: "agreement", Title: "Agreement on each network",
		Caption: "The RV between two distances on one and the same network, averaged over the networks. " +
			"1 means that they give it the same shape."}
	onOrder := Figure{Kind: "ranking", Title: "Agreement on the order of pairs",
		Caption: "Spearman's correlation between the RVs that two distances give the pairs. 1 means the same order."}
	return slices.Concat(distanceMatrix(onNetworks, "mean RV", networks), distanceMatrix(onOrder, "Spearman", rankings))
}

// meanAgreements averages over the networks the RV between two distances.
func (g *Gallery) meanAgreements() map[[2]string]result.Number {
	means, counts := map[[2]string]result.Number{}, map[[2]string]result.Number{}
	for _, a := range g.study.Agreements {
		if a.RV.Defined() {
			both := [2]string{a.First, a.Second}
			means[both] += a.RV
			counts[both]++
		}
	}
	for both, count := range counts {
		means[both] /= count
	}
	return means
}

func distanceMatrix(f Figure, note string, m *matrix) []Figure {
	if m.span == noSpan() {
		return nil
	}
	f.About, f.OfVersions = []string{"distances"}, true
	return []Figure{f.of(215, func(s *sheet) {
		s.heading(f.Title, note)
		s.heat(m, blues(m.span.with(1).padded(0)))
	})}
}

func (g *Gallery) twoDistances(first, second narrative.Series) Figure {
	f := Figure{Kind: "ranking", About: []string{"distances"}, Title: "RV under two distances", OfVersions: true,
		Caption: "Each point is a pair of versions. " +
			"Points that rise from left to right mean that the distances rank the pairs alike."}
	return f.of(205, func(s *sheet) {
		s.heading(f.Title, "")
		other := make(map[[2]string]float64, len(second.Comparisons))
		for _, c := range second.Comparisons {
			other[[2]string{c.A, c.B}] = float64(c.RV)
		}
		xLabel, yLabel := "RV, "+g.study.DistanceTitle(first.Label), "RV, "+g.study.DistanceTitle(second.Label)
		g.diagonal(s, xLabel, yLabel, first.Comparisons, func(c *result.Comparison) dot {
			y, both := other[[2]string{c.A, c.B}]
			if !both {
				y = math.NaN()
			}
			return dot{x: float64(c.RV), y: y, look: solid(circle, blue)}
		})
	})
}
