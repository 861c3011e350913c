package figure

import (
	"slices"

	"gonum.org/v1/plot"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
)

// sequence follows the pairs of versions that are listed next to each other, or those with one reference.
func (g *Gallery) sequence(series narrative.Series) []Figure {
	var labels []string
	var steps []*result.Comparison
	var positions []float64
	title, caption := "From each version to the next", "RV, its cast-only reference and r for consecutive versions, in the order in which they were listed. Each pair is drawn between its two versions."
	reference := g.study.Against()
	if reference != "" {
		title, caption, steps = "Against "+reference, "RV, its cast-only reference and r for each version against "+reference+".", series.Comparisons
		for i, c := range steps {
			other := c.B
			if other == reference {
				other = c.A
			}
			labels, positions = append(labels, other), append(positions, float64(i))
		}
	} else {
		place := map[string]int{}
		for i, network := range g.study.Networks {
			place[network.Name], labels, positions = i, append(labels, network.Name), append(positions, float64(i)+0.5)
		}
		steps = make([]*result.Comparison, len(labels))
		for _, c := range series.Comparisons {
			if place[c.B] == place[c.A]+1 {
				steps[place[c.A]] = c
			}
		}
	}
	if len(slices.DeleteFunc(slices.Clone(steps), func(c *result.Comparison) bool { return c == nil })) < 2 {
		return nil
	}
	width := Column
	if len(steps) > 14 {
		width = Wide
	}
	return seriesFigure(series, "sequence", title, caption, width, 205, func(s *sheet) {
		s.heading(title, series.Label)
		x := names(labels, 70)
		every := len(labels)/45 + 1
		x.slant, x.bare, x.ticks = true, false, slices.DeleteFunc(x.ticks, func(t plot.Tick) bool { return int(t.Value)%every != 0 })
		curves := scoreCurves(func(of narrative.Quantity) []float64 { return valuesOf(steps, of) })
		for i := range curves {
			if reference != "" {
				curves[i].line.Width = 0 // these pairs have no order
			}
		}
		s.curves(x, positions, "", curves)
	})
}

func againstCast(series narrative.Series) []Figure {
	if len(series.Comparisons) < 3 || !slices.ContainsFunc(series.Comparisons, func(c *result.Comparison) bool { return c.RVCastOnly.Defined() }) {
		return nil
	}
	caption := "Each pair's RV against what its casts and weights alone would give. Near the diagonal, RV says little more than the casts do."
	return seriesFigure(series, "cast-only", "RV against the cast-only reference", caption, Column, 205, func(s *sheet) {
		s.heading("RV against the casts alone", series.Label)
		beyond, undecided := solid(circle, blue), hollow(circle, slate)
		if slices.ContainsFunc(series.Comparisons, narrative.Tested) {
			s.legend(key{text: "r beyond chance", look: beyond}, key{text: "undecided or untested", look: undecided})
		}
		s.diagonal("cast-only reference", "RV", series.Comparisons, func(c *result.Comparison) (x, y result.Number, l look) {
			if narrative.Significant(c) {
				return c.RVCastOnly, c.RV, beyond
			}
			return c.RVCastOnly, c.RV, undecided
		})
	})
}

// diagonal scatters pairs of versions about the line x = y.
func (s *sheet) diagonal(xLabel, yLabel string, pairs []*result.Comparison, place func(*result.Comparison) (x, y result.Number, l look)) {
	values := noSpan()
	for _, c := range pairs {
		x, y, _ := place(c)
		values = values.with(float64(x), float64(y))
	}
	values = values.padded(0.06)
	c := s.chart(axis{span: values, label: xLabel}, axis{span: values, label: yLabel})
	c.line(pen(silver, 0.5, 2, 2), c.at(values.low, values.low), c.at(values.high, values.high))
	var dots []dot
	covered := map[[2]int]bool{}
	for _, pair := range pairs {
		x, y, l := place(pair)
		if !x.Defined() || !y.Defined() {
			continue
		}
		d := dot{x: float64(x), y: float64(y), radius: dotRadius(len(pairs)), look: l}
		if len(pairs) <= 150 {
			d.name, d.rank = pair.A+" – "+pair.B, 1+d.y
		}
		at := c.at(d.x, d.y)
		if cell := [2]int{int(at.X), int(at.Y)}; d.name != "" || !covered[cell] {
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
