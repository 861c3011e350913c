package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
)

const (
	seriesNodes = 20
	// mostColumnVersions is the longest series that fits in one column of a journal.
	mostColumnVersions = 10
	// mostDrawnVersions is the longest series in which each version has room for a dot.
	mostDrawnVersions = 120
	// mostNameTicks is the most names on one side of a chart.
	mostNameTicks = 34
)

func (g *Gallery) seriesFigures(of narrative.Series) []Figure {
	series := g.study.SeriesUnder(of.Label)
	if series == nil {
		return nil
	}
	nodes := series.Nodes[:min(seriesNodes, len(series.Nodes))]
	title, distance := "Who changes, and when", g.study.DistanceTitle(series.Label)
	f := Figure{
		Kind: "series", About: []string{series.Label}, Title: title + ": " + distance,
		Caption: "The nodes that change most. A dot marks each version that has the node, and its area shows the " +
			"node's weight. The colour between two versions is the node's share of that step's change, in percent.",
		Width: Column, Height: vg.Length(85 + 11*len(nodes)),
		paint: func(s *sheet) {
			s.heading(title, distance)
			g.paintSeries(s, series, nodes)
		},
	}
	if len(series.Networks) > mostColumnVersions {
		f.Width = Wide
	}
	return []Figure{f}
}

func (g *Gallery) paintSeries(s *sheet, series *result.Series, nodes []result.SeriesNode) {
	versions := g.shortNames(series.Networks)
	var rows []string
	percent := func(node result.SeriesNode, step int) float64 {
		return 100 * node.Shares[step] / max(series.Change[step], 1e-9)
	}
	shares, heaviest := span{0, 1}, 0.0
	keys := []key{{text: "weight in the version", look: solid(circle, ink)}}
	for _, node := range nodes {
		rows, heaviest = append(rows, node.Name), max(heaviest, slices.Max(node.Weights))
		for step := range node.Shares {
			shares = shares.with(percent(node, step))
		}
		if len(node.LeftOut) > 0 && len(keys) == 1 {
			keys = append(keys, key{text: "left out", look: solid(cross, slate)})
		}
	}
	colors := ramp{shares, []color.NRGBA{white, {253, 208, 162, 255}, {241, 105, 19, 255}}}
	s.legend(append(keys, key{text: "share of the step's change (%)", look: solid(square, colors.stops[2])})...)
	x := someNames(versions, 60)
	x.slant, x.span = true, span{-0.3, float64(len(versions)) - 0.7}
	c := s.crop(0, 28, 0, 0).chart(x, names(rows, 70).downwards())
	c.colorBar(colors)
	largest := min(4.6, c.Size().X/vg.Length(2*len(versions)))
	for i, node := range nodes {
		y := -float64(i)
		c.row(node.Name, y)
		for step := range node.Shares {
			if value := percent(node, step); value > shares.high/100 {
				c.box(c.bar(float64(step), y-0.42, float64(step+1), y+0.42), colors.color(value))
			}
		}
		if len(versions) <= mostDrawnVersions {
			c.presence(node, y, largest/vg.Length(math.Sqrt(heaviest)))
		}
	}
}

// presence draws a node's dots, joined where it stays from one version to the next.
func (c chart) presence(node result.SeriesNode, y float64, scale vg.Length) {
	for v, weight := range node.Weights[1:] {
		if weight > 0 && node.Weights[v] > 0 {
			c.line(pen(ink, 0.4), c.at(float64(v), y), c.at(float64(v+1), y))
		}
	}
	for v, weight := range node.Weights {
		if weight > 0 {
			c.mark(solid(circle, ink), c.at(float64(v), y), max(1.2, scale*vg.Length(math.Sqrt(weight))))
		}
	}
	for _, v := range node.LeftOut {
		c.mark(solid(cross, slate), c.at(float64(v), y), 1.6)
	}
}

// someNames is an axis of names that labels every second, or third, where they are many.
func someNames(labels []string, room vg.Length) axis {
	a := names(labels, room)
	stride, all := (len(labels)+mostNameTicks-1)/mostNameTicks, a.ticks
	a.ticks = nil
	for i := 0; i < len(all); i += stride {
		a.ticks = append(a.ticks, all[i])
	}
	return a
}
