package figure

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"rvf/framework/report/figure/layout"
)

// dot is a node or a version in a scatter.
type dot struct {
	name   string
	x, y   float64
	radius vg.Length
	look   look
	// rank orders the labels, highest first; 0 gives none.
	rank float64
}

// smallestOutlined is the radius under which dots are drawn together, with no outline.
const smallestOutlined = 1.2

// radiusScale returns k for radii k·√weight: no dot is huge, nor do all together fill a panel.
func radiusScale(heaviest float64, nodes int) float64 {
	return min(9/math.Sqrt(heaviest), 26*math.Pow(max(1, float64(nodes)/100), 0.15))
}

// radius has a floor that keeps the lightest nodes in view, as far as their number allows.
func radius(scale, weight float64, nodes int) vg.Length {
	floor := max(0.5, min(1.15, 12/math.Sqrt(float64(nodes))))
	return vg.Length(max(floor, scale*math.Sqrt(weight)))
}

func (c chart) inside(dots []dot) []dot {
	return slices.DeleteFunc(slices.Clone(dots), func(d dot) bool { return !c.Contains(c.at(d.x, d.y)) })
}

// scatter draws the dots that lie in the chart, small ones over large.
func (c chart) scatter(dots []dot) {
	dots = c.inside(dots)
	slices.SortStableFunc(dots, func(a, b dot) int { return cmp.Compare(b.radius, a.radius) })
	var outlined, tiny, crosses []dot
	for _, d := range dots {
		if d.name != "" {
			c.spot(d.name, c.at(d.x, d.y), d.radius)
		}
		switch {
		case d.look.shape == cross:
			crosses = append(crosses, d)
		case d.radius >= smallestOutlined:
			outlined = append(outlined, d)
		default:
			tiny = append(tiny, d)
		}
	}
	wouldBuryTheRest := len(tiny) > 500
	if wouldBuryTheRest {
		c.dust(tiny)
	}
	for _, d := range slices.Concat(outlined, crosses) {
		c.mark(d.look, c.at(d.x, d.y), d.radius)
	}
	if !wouldBuryTheRest {
		c.dust(tiny)
	}
}

// dust draws tiny dots as one path for each look. One dot to a cell of their size bounds the size of the file.
func (c chart) dust(dots []dot) {
	type cell struct {
		look look
		x, y int
	}
	var looks []look
	paths, covered := map[look]vg.Path{}, map[cell]bool{}
	for _, d := range dots {
		at := c.at(d.x, d.y)
		here := cell{d.look, int(at.X / d.radius), int(at.Y / d.radius)}
		if covered[here] {
			continue
		}
		covered[here] = true
		path, known := paths[d.look]
		if !known {
			looks = append(looks, d.look)
		}
		d.look.shape.trace(&path, at, d.radius)
		paths[d.look] = path
	}
	for _, l := range looks {
		if l.edge == white {
			c.fill(paths[l], faded(l.fill, 0.85))
		} else {
			c.stroke(paths[l], pen(l.edge, 0.3))
		}
	}
}

// labelLimit names every node of a small cast, and the leading ones of a large one.
func labelLimit(nodes int) int {
	if nodes <= 50 {
		return min(nodes, 36)
	}
	return 24
}

// label names up to limit dots, by rank, as far as there is room.
func (c chart) label(dots []dot, limit int) {
	dots = c.inside(dots)
	slices.SortStableFunc(dots, func(a, b dot) int { return cmp.Compare(b.rank, a.rank) })
	labeller := layout.Labeller{Area: c.crop(1, 0, 1, 0).Rectangle}
	for _, d := range dots[:min(len(dots), 600)] {
		labeller.Marks = append(labeller.Marks, layout.Disc{Centre: c.at(d.x, d.y), Radius: d.radius})
	}
	wanted := labeller.Marks[:min(limit, len(labeller.Marks))]
	for i, mark := range wanted {
		if dots[i].rank > 0 {
			labeller.Reserve(mark)
		}
	}
	style := lettering(labelSize, ink, text.XCenter)
	labelled := map[string]bool{"": true} // a node that is drawn twice is named once
	for i, mark := range wanted {
		if dots[i].rank <= 0 || labelled[dots[i].name] {
			continue
		}
		name := fitted(style, dots[i].name, 85)
		box, far, ok := labeller.Place(mark, vg.Point{X: widthOf(style, name) + 1, Y: labelSize + 0.4})
		if !ok {
			continue
		}
		labelled[dots[i].name] = true
		if far {
			end := layout.Nearest(box, mark.Centre)
			along, _ := direction(mark.Centre, end)
			c.line(pen(slate, 0.3, 0.8, 0.6), mark.Centre.Add(along.Scale(mark.Radius)), end)
		}
		c.box(box, faded(white, 0.72))
		c.FillText(style, box.Min.Add(box.Size().Scale(0.5)), name)
	}
}
