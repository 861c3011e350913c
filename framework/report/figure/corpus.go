package figure

import (
	"gonum.org/v1/plot/vg"

	"rvf/framework/report/narrative"
)

const mostNamedLeaves = 60

func (g *Gallery) shortNames(networks []string) []string {
	short := make([]string, len(networks))
	for i, network := range networks {
		short[i] = g.study.Name(network)
	}
	return short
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

func (g *Gallery) corpusMap(series narrative.Series) []Figure {
	return g.versionMap(series, g.firstColoring())
}

func (g *Gallery) versionMap(series narrative.Series, colors coloring) []Figure {
	corpus := series.Corpus
	if corpus == nil {
		return nil
	}
	title := "Map of the versions"
	if colors.trait != "" {
		title = "The versions by " + colors.trait
	}
	f := g.figureOf(series, "corpus-map", title, "The nearer two versions lie, the more alike they are, "+
		"as far as two axes can show. Their squared distance is 2(1 − RV)."+colors.remark())
	if colors.trait != "" {
		f.About = append(f.About, colors.trait)
	}
	return []Figure{f.of(215, func(s *sheet) {
		s.heading(title, g.study.DistanceTitle(series.Label))
		s.legend(colors.keys...)
		dots := make([]dot, len(corpus.Map))
		for i, at := range corpus.Map {
			network, remoteness := corpus.Networks[i], 1+at[0]*at[0]+at[1]*at[1]
			dots[i] = dot{network, at[0], at[1], dotRadius(len(dots)), colors.look(network), remoteness}
		}
		c := s.mapChart(whole(dots), axisLabel(1, corpus.Explained[0]), axisLabel(2, corpus.Explained[1]))
		c.scatter(dots)
		for i := range dots {
			dots[i].name = g.study.Name(dots[i].name)
		}
		limit := labelLimit(len(dots))
		if len(dots) > 150 || len(dots) > 20 && colors.trait != "" {
			limit = 6 // labels would hide the pattern
		}
		c.label(dots, limit)
	})}
}

func (g *Gallery) tree(series narrative.Series) []Figure {
	corpus := series.Corpus
	if corpus == nil || len(corpus.Tree) == 0 {
		return nil
	}
	n, height := len(corpus.Networks), vg.Length(205)
	leaves := names(nil, 0)
	if n <= mostNamedLeaves {
		leaves, height = names(g.shortNames(corpus.Networks), 90), max(height, vg.Length(45+7*n))
	}
	leaves.span = span{-0.6, float64(n) - 0.4}
	leaves = leaves.downwards()
	caption := "Average linkage on √(2(1 − RV)). The further left two branches join, the more alike their versions."
	lowest, highest := corpus.Tree[0].Height, corpus.Tree[len(corpus.Tree)-1].Height
	heights := span{0, max(0.01, 1.04*highest)}
	joinsLate := lowest > 0.75*highest || n > mostNamedLeaves && lowest > 0.3*highest
	if joinsLate && highest-lowest > 1e-4 {
		heights = span{lowest - 0.15*(highest-lowest), highest + 0.05*(highest-lowest)}
		caption += " The axis starts just below the first join, not at 0."
	}
	const title = "Tree of the versions"
	return []Figure{g.figureOf(series, "tree", title, caption).of(height, func(s *sheet) {
		s.heading(title, g.study.DistanceTitle(series.Label))
		c := s.chart(axis{span: heights, label: "distance, √(2(1 − RV))"}, leaves)
		var tips []vg.Point
		for i, name := range corpus.Networks {
			tips = append(tips, c.at(heights.low, -float64(i)))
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
	})}
}
