package figure

import (
	"gonum.org/v1/plot/vg"

	"rvf/framework/report/narrative"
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
		if len(dots) <= 150 {
			c.label(dots, labelLimit(len(dots)))
		} else {
			c.label(dots, 6)
		}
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
	lowest, highest := corpus.Tree[0].Height, corpus.Tree[len(corpus.Tree)-1].Height
	heights := span{0, max(0.01, 1.04*highest)}
	if (lowest > 0.75*highest || n > mostNamedLeaves && lowest > 0.3*highest) && highest-lowest > 1e-4 {
		heights = span{lowest - 0.15*(highest-lowest), highest + 0.05*(highest-lowest)}
		caption += " The axis starts just below the first join, not at 0."
	}
	return seriesFigure(series, "tree", "Tree of the versions", caption, Column, height, func(s *sheet) {
		s.heading("Tree of the versions", series.Label)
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
	})
}
