package figure

import (
	"slices"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
)

// mostNamedPairs is the number of pairs up to which a scatter knows their names.
const mostNamedPairs = 150

// figureOf starts a figure of the versions under one distance.
func (g *Gallery) figureOf(series narrative.Series, kind, title, caption string) Figure {
	title += ": " + g.study.DistanceTitle(series.Label)
	return Figure{Kind: kind, About: []string{series.Label}, Title: title, Caption: caption, OfVersions: true}
}

func (g *Gallery) againstCast(series narrative.Series) []Figure {
	hasReference := func(c *result.Comparison) bool { return c.RVCastOnly.Defined() }
	if len(series.Comparisons) < 3 || !slices.ContainsFunc(series.Comparisons, hasReference) {
		return nil
	}
	caption := "Each pair's RV against its cast-only reference. " +
		"Near the diagonal, RV says little more than the casts do."
	f := g.figureOf(series, "cast-only", "RV against the cast-only reference", caption)
	return []Figure{f.of(205, func(s *sheet) {
		s.heading("RV against the casts alone", g.study.DistanceTitle(series.Label))
		beyond, undecided := solid(circle, blue), hollow(circle, slate)
		if slices.ContainsFunc(series.Comparisons, narrative.Tested) {
			s.legend(key{text: "r beyond chance", look: beyond}, key{text: "undecided or untested", look: undecided})
		}
		g.diagonal(s, "cast-only reference", "RV", series.Comparisons, func(c *result.Comparison) dot {
			d := dot{x: float64(c.RVCastOnly), y: float64(c.RV), look: undecided}
			if narrative.Significant(c) {
				d.look = beyond
			}
			return d
		})
	})}
}

// diagonal scatters pairs of versions about the line x = y.
func (g *Gallery) diagonal(s *sheet, xLabel, yLabel string, pairs []*result.Comparison, place placer) {
	values := noSpan()
	for _, pair := range pairs {
		d := place(pair)
		values = values.with(d.x, d.y)
	}
	values = values.padded(0.06)
	c := s.chart(axis{span: values, label: xLabel}, axis{span: values, label: yLabel})
	c.line(pen(silver, 0.5, 2, 2), c.at(values.low, values.low), c.at(values.high, values.high))
	var dots []dot
	covered := map[[2]int]bool{}
	for _, pair := range pairs {
		d := place(pair)
		if !result.Number(d.x + d.y).Defined() {
			continue
		}
		d.radius = max(1.1, dotRadius(len(pairs)))
		if len(pairs) <= mostNamedPairs {
			d.name, d.rank = g.pairLabel(pair.A, pair.B), 1+d.y
		}
		at := c.at(d.x, d.y)
		cell := [2]int{int(at.X / 2), int(at.Y / 2)} // one dot to a cell bounds the size of the file
		if d.name != "" || !covered[cell] {
			dots, covered[cell] = append(dots, d), true
		}
	}
	c.scatter(dots)
	if len(pairs) <= 10 {
		c.label(dots, len(dots))
	} else {
		c.label(dots, 3)
	}
}

// placer gives a pair of versions its place and its look.
type placer func(*result.Comparison) dot
