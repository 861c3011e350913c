package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"rvf/internal/english"
)

const (
	mapHeight = 225
	mapMargin = 12
)

// plane gives a point's first two coordinates; a network of two nodes has only one.
func plane(coordinates []float64) (x, y float64) {
	var xy [2]float64
	copy(xy[:], coordinates)
	return xy[0], xy[1]
}

func axisLabel(number int, share float64) string {
	return fmt.Sprintf("axis %d (%s of inertia)", number, english.Percent(share))
}

// window is a part of a map.
type window struct{ x, y span }

// crowd finds the square that holds the most central 70% of the dots'
// area, and reports whether it is under the smallest readable part of the map.
// Light, remote nodes often squeeze all the others into one place.
func crowd(dots []dot, smallest float64) (window, bool) {
	area := func(d dot) float64 { return float64(d.radius * d.radius) }
	quantile := func(of func(dot) float64, share float64) int {
		slices.SortStableFunc(dots, func(a, b dot) int { return cmp.Compare(of(a), of(b)) })
		rest := 0.0
		for _, d := range dots {
			rest += share * area(d)
		}
		for i, d := range dots {
			if rest -= area(d); rest <= 0 {
				return i
			}
		}
		return len(dots) - 1
	}
	dots = slices.Clone(dots)
	wholeX, wholeY := extent(dots)
	centreX := dots[quantile(func(d dot) float64 { return d.x }, 0.5)].x
	centreY := dots[quantile(func(d dot) float64 { return d.y }, 0.5)].y
	x, y := extent(dots[:1+quantile(func(d dot) float64 { return math.Hypot(d.x-centreX, d.y-centreY) }, 0.7)])
	part := max(x.size(), y.size()) / max(wholeX.size(), wholeY.size())
	if !(part > 1e-6) { // one place, but for rounding
		return window{wholeX, wholeY}, false
	}
	return window{x, y}, len(dots) >= 12 && part < smallest
}

// frame outlines on a map what its enlargement shows, if it has one, and returns
// the dots with their labels left to the enlargement, but for the foremost three.
func (c chart) frame(detail *chart, dots []dot) []dot {
	if detail == nil {
		return dots
	}
	area := c.bar(max(c.x.low, detail.x.low), max(c.y.low, detail.y.low), min(c.x.high, detail.x.high), min(c.y.high, detail.y.high))
	c.stroke(area.Path(), pen(ink, 0.4, 1.5, 1.2))
	dots = slices.SortedStableFunc(slices.Values(dots), func(a, b dot) int { return cmp.Compare(b.rank, a.rank) })
	framed := 0
	for i, d := range dots {
		if d.name != "" && detail.Contains(detail.at(d.x, d.y)) {
			if framed++; framed > 3 {
				dots[i].rank = 0
			}
		}
	}
	return dots
}

// mapChart draws equal axes around a window, and lines through the origin.
func (s *sheet) mapChart(w window, xLabel, yLabel string) chart {
	c := s.equalChart(axis{span: w.x, label: xLabel}, axis{span: w.y, label: yLabel}, mapMargin)
	for _, line := range [][]vg.Point{c.vertical(0), c.horizontal(0)} {
		if c.Contains(line[0].Add(line[1]).Scale(0.5)) {
			c.line(pen(mist, 0.5), line...)
		}
	}
	return c
}

func whole(dots []dot) window {
	x, y := extent(dots)
	return window{x, y}
}

// mapDots ranks a node for a label by its weight and by its part in the two axes.
func (p pair) mapDots(side int) (dots []dot) {
	e, scale := p.sides[side], 0.8*p.radiusScale()
	first, second := plane(e.Eigenvalues)
	for _, node := range p.Detail.Nodes {
		if i := index(node, side); i >= 0 {
			x, y := plane(e.Coordinates[i])
			rank := e.Weights[i] * (1 + 0.5*(x*x+y*y)/max(first+second, math.SmallestNonzeroFloat64))
			dots = append(dots, dot{node.Name, x, y, radius(scale, e.Weights[i], len(e.Nodes)), lookOf(node), rank})
		}
	}
	return dots
}

const enlargedCaption = " The crowded centre (dashed) is also shown enlarged."

func (p pair) maps() []Figure {
	dots := [2][]dot{p.mapDots(0), p.mapDots(1)}
	var crowds [2]window
	rows := 1
	caption := "Each version by weighted multidimensional scaling: nodes that are near in the network lie near on the map, and area shows weight."
	for side, e := range p.sides {
		var crowded bool
		if crowds[side], crowded = crowd(dots[side], 0.2); crowded {
			rows = 2
		}
		if e.LogScale != 0 {
			caption += fmt.Sprintf(" The coordinates of %s are in units of exp(%.6g).", e.Network, e.LogScale/2)
		}
	}
	centroids := [2][]float64{p.Detail.CentroidA, p.Detail.CentroidB}
	keys := p.castKeys()
	if len(centroids[0]) > 0 {
		keys = append(keys, key{text: "compromise centroid", look: solid(cross, ink)})
		caption += " The grey lines meet at the version's own centre; the cross is the centre of the shared nodes under their common weights."
	}
	if rows == 2 {
		caption += enlargedCaption
	}
	return p.figure("maps", "Maps", caption, Wide, vg.Length(rows)*mapHeight+15, func(s *sheet) {
		s.legend(keys...)
		for side, e := range p.sides {
			paint := func(row int, w window, note string, detail *chart) *chart {
				panel := s.panel(2, rows, side, row)
				panel.heading(e.Network, note)
				c := panel.mapChart(w, axisLabel(1, explained(e, 0)), axisLabel(2, explained(e, 1)))
				c.scatter(dots[side])
				marks := c.frame(detail, dots[side])
				if centroids[side] != nil {
					x, y := plane(centroids[side])
					centroid := []dot{{x: x, y: y, radius: 2.3, look: solid(cross, ink), rank: math.Inf(1)}}
					c.scatter(centroid)
					marks = slices.Concat(marks, centroid)
				}
				c.label(marks, min(30, labelLimit(len(dots[side]))+1))
				return &c
			}
			var detail *chart
			if rows == 2 {
				detail = paint(1, crowds[side], "centre enlarged", nil)
			}
			paint(0, whole(dots[side]), p.Label, detail)
		}
	})
}
