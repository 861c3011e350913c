package figure

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"rvf/framework/narrative"
	"rvf/framework/result"
)

const mostNamedLeaves = 60

func seriesFigure(series narrative.Series, kind, title, caption string, width, height vg.Length, paint func(*sheet)) []Figure {
	return []Figure{{Kind: kind, About: []string{series.Label}, Title: title + ": " + series.Label, Caption: caption, Width: width, Height: height, paint: paint}}
}

// dotRadius shrinks dots as they grow many.
func dotRadius(count int) vg.Length {
	switch {
	case count > 1500:
		return 0.7
	case count > 150:
		return 1.1
	}
	return 2.6
}

func corpusMap(series narrative.Series) []Figure {
	corpus := series.Corpus
	if corpus == nil {
		return nil
	}
	caption := "The versions placed by the squared distance 2(1 − RV): the nearer, the more alike, as far as two axes can show."
	return seriesFigure(series, "corpus-map", "Map of the versions", caption, Column, 205, func(s *sheet) {
		s.heading("Map of the versions", series.Label)
		var dots []dot
		for i, at := range corpus.Map {
			dots = append(dots, dot{corpus.Networks[i], at[0], at[1], dotRadius(len(corpus.Map)), solid(circle, blue), 1 + at[0]*at[0] + at[1]*at[1]})
		}
		c := s.mapChart(whole(dots), axisLabel(1, corpus.Explained[0]), axisLabel(2, corpus.Explained[1]))
		c.scatter(dots)
		c.label(dots, labelLimit(len(dots)))
	})
}

func tree(series narrative.Series) []Figure {
	corpus := series.Corpus
	if corpus == nil || len(corpus.Tree) == 0 {
		return nil
	}
	n, height := len(corpus.Networks), vg.Length(205)
	leaves := names(nil, 0)
	if n <= mostNamedLeaves {
		leaves, height = names(corpus.Networks, 90), max(height, vg.Length(45+7*n))
	}
	leaves.span = span{-0.6, float64(n) - 0.4}
	leaves = leaves.downwards()
	caption := "Average linkage on √(2(1 − RV)). The further left two branches join, the more alike their versions."
	return seriesFigure(series, "tree", "Tree of the versions", caption, Column, height, func(s *sheet) {
		s.heading("Tree of the versions", series.Label)
		c := s.chart(axis{span: span{0, max(0.01, 1.04*corpus.Tree[len(corpus.Tree)-1].Height)}, label: "distance, √(2(1 − RV))"}, leaves)
		var tips []vg.Point
		for i, name := range corpus.Networks {
			tips = append(tips, c.at(0, -float64(i)))
			c.spot(name, tips[i], 1.5)
		}
		var path vg.Path
		for _, join := range corpus.Tree {
			left, right, x := tips[join.Left], tips[join.Right], c.at(join.Height, 0).X
			path.Move(left)
			path.Line(vg.Point{X: x, Y: left.Y})
			path.Line(vg.Point{X: x, Y: right.Y})
			path.Line(right)
			tips = append(tips, vg.Point{X: x, Y: (left.Y + right.Y) / 2})
		}
		c.stroke(path, pen(ink, max(0.1, min(0.7, 60/vg.Length(n)))))
	})
}

// sequence follows the pairs of versions that are listed next to each other, or those with one reference.
func (g *Gallery) sequence(series narrative.Series) []Figure {
	steps, title := series.Comparisons, "Against one version"
	caption := "RV, its cast-only reference and r for each pair."
	if !g.study.Against() {
		place := map[string]int{}
		for i, network := range g.study.Networks {
			place[network.Name] = i
		}
		steps = slices.DeleteFunc(slices.Clone(steps), func(c *result.Comparison) bool { return place[c.B] != place[c.A]+1 })
		title, caption = "From each version to the next", "RV, its cast-only reference and r for consecutive versions, in the order in which they were listed."
	}
	if len(steps) < 2 {
		return nil
	}
	width := Column
	if len(steps) > 12 {
		width = Wide
	}
	return seriesFigure(series, "sequence", title, caption, width, 205, func(s *sheet) {
		s.heading(title, series.Label)
		positions, labels := make([]float64, len(steps)), make([]string, len(steps))
		for i, c := range steps {
			if positions[i] = float64(i); i%(len(steps)/40+1) == 0 {
				labels[i] = narrative.Shorten(c.A, 14) + " – " + narrative.Shorten(c.B, 14)
			}
		}
		x := names(labels, 95)
		x.slant = true
		curves := scoreCurves(func(of narrative.Quantity) []float64 { return valuesOf(steps, of) })
		for i := range curves {
			if g.study.Against() {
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
		} else if at := c.at(d.x, d.y); covered[[2]int{int(at.X), int(at.Y)}] {
			continue
		} else {
			covered[[2]int{int(at.X), int(at.Y)}] = true
		}
		dots = append(dots, d)
	}
	c.scatter(dots)
	if len(pairs) <= 10 {
		c.label(dots, len(dots))
	} else {
		c.label(dots, 3)
	}
}
