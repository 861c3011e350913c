package figure

import (
	"fmt"
	"strings"

	"gonum.org/v1/plot/vg"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
)

// mostColumnParts is the number of parts whose names fit across one column of a journal.
const mostColumnParts = 18

func (g *Gallery) partFigures() (figures []Figure) {
	for i := range min(len(g.study.Parts), narrative.MostPartPairs) {
		figures = append(figures, g.partMap(&g.study.Parts[i]))
	}
	return figures
}

func (g *Gallery) partMap(p *result.PartComparison) Figure {
	a, b, distance := g.study.Name(p.A), g.study.Name(p.B), g.study.DistanceTitle(p.Label)
	title := fmt.Sprintf("%s and %s, part by part", a, b)
	f := Figure{
		Kind: "parts", About: []string{p.A, p.B, p.Label}, Title: title + ": " + distance, OfVersions: true,
		Caption: fmt.Sprintf("The RV of each part of %s with each part of %s. A mark shows a part's best match, "+
			"where its RV is at least %v. A part in which no nodes meet is grey.", a, b, p.LeastMatch),
		Width: Column, Height: vg.Length(125 + 9*min(len(p.PartsA), mostNameTicks)),
	}
	if len(p.PartsB) > mostColumnParts {
		f.Width = Wide
	}
	ofRow := key{text: "best match of a part of " + a, look: solid(circle, orange)}
	ofColumn := key{text: "of a part of " + b, look: look{square, faded(white, 0), vermilion}}
	f.paint = func(s *sheet) {
		s.heading(title, distance)
		s.legend(ofRow, ofColumn)
		x, y := partAxis(b, p.PartsB), partAxis(a, p.PartsA).downwards()
		x.slant = true
		c, colors := s.crop(0, 28, 0, 0).chart(x, y), blues(span{0, 1})
		c.colorBar(colors)
		c.partCells(p, colors)
		side := min(c.Size().X/vg.Length(len(p.PartsB)), c.Size().Y/vg.Length(len(p.PartsA)), 12)
		for j, part := range p.PartsB {
			if part.Matched {
				c.mark(ofColumn.look, c.at(float64(j), -float64(part.Best)), 0.44*side)
			}
		}
		for i, part := range p.PartsA {
			if part.Matched {
				c.mark(ofRow.look, c.at(float64(part.Best), -float64(i)), 0.26*side)
			}
		}
	}
	return f
}

func (c chart) partCells(p *result.PartComparison, colors ramp) {
	c.box(c.Rectangle, colors.color(0))
	for i, row := range p.RV {
		for j, rv := range row {
			x, y := float64(j), -float64(i)
			cell := c.bar(x-0.5, y-0.5, x+0.5, y+0.5)
			switch {
			case p.PartsA[i].Nodes == 0 || p.PartsB[j].Nodes == 0:
				c.box(cell, mist)
			case rv > 0.01:
				c.box(cell, colors.color(rv))
			}
		}
	}
}

// partAxis moves the words that all parts start with, such as "Chapter", to the axis's label.
func partAxis(version string, parts []result.Part) axis {
	var labels []string
	for _, part := range parts {
		labels = append(labels, part.First)
	}
	opening := narrative.SharedOpening(labels...)
	for i, part := range parts {
		labels[i] = strings.TrimPrefix(narrative.PartName(part), opening)
	}
	a := someNames(labels, 60)
	a.span, a.label = span{-0.5, float64(len(parts)) - 0.5}, version
	if opening != "" {
		a.label += ": " + strings.TrimSpace(opening)
	}
	return a
}
