package figure

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"rvf/framework/report/figure/layout"
)

type shape int

const (
	circle shape = iota
	square
	diamond
	triangle
	cross
)

// look is how a mark is drawn. Kinds of mark differ in shape, not in colour alone.
type look struct {
	shape      shape
	fill, edge color.NRGBA
}

func solid(s shape, c color.NRGBA) look  { return look{s, c, white} }
func hollow(s shape, c color.NRGBA) look { return look{s, faded(white, 0.7), c} }

// trace adds a shape that has the area of a circle of the given radius.
func (s shape) trace(path *vg.Path, at vg.Point, radius vg.Length) {
	polygon := func(corners int, start float64) {
		angle := 2 * math.Pi / float64(corners)
		reach := radius * vg.Length(math.Sqrt(angle/math.Sin(angle)))
		for k := range corners {
			sin, cos := math.Sincos(start + angle*float64(k))
			if corner := at.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(reach)); k == 0 {
				path.Move(corner)
			} else {
				path.Line(corner)
			}
		}
		path.Close()
	}
	switch s {
	case circle:
		path.Move(at.Add(vg.Point{X: radius}))
		path.Arc(at, radius, 0, 2*math.Pi)
	case square:
		polygon(4, math.Pi/4)
	case diamond:
		polygon(4, 0)
	case triangle:
		polygon(3, math.Pi/2)
	case cross:
		for _, arm := range []vg.Point{{X: radius, Y: radius}, {X: radius, Y: -radius}} {
			path.Move(at.Sub(arm))
			path.Line(at.Add(arm))
		}
	}
}

func (s *sheet) mark(l look, at vg.Point, radius vg.Length) {
	var path vg.Path
	l.shape.trace(&path, at, radius)
	if l.shape == cross {
		s.stroke(path, pen(l.edge, 2))
		s.stroke(path, pen(l.fill, 0.9))
		return
	}
	s.fill(path, l.fill)
	s.stroke(path, pen(l.edge, 0.45))
}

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

func extent(dots []dot) (x, y span) {
	x, y = noSpan(), noSpan()
	for _, d := range dots {
		x, y = x.with(d.x), y.with(d.y)
	}
	return x, y
}

func (c chart) inside(dots []dot) []dot {
	return slices.DeleteFunc(slices.Clone(dots), func(d dot) bool { return !c.Contains(c.at(d.x, d.y)) })
}

// scatter draws the dots that lie in the chart, small ones over large.
func (c chart) scatter(dots []dot) {
	dots = c.inside(dots)
	slices.SortStableFunc(dots, func(a, b dot) int { return cmp.Compare(b.radius, a.radius) })
	type cell struct {
		look look
		x, y int
	}
	var looks []look
	var outlined []dot
	dust, covered := map[look]vg.Path{}, map[cell]bool{}
	for _, d := range dots {
		at := c.at(d.x, d.y)
		if d.name != "" {
			c.spot(d.name, at, d.radius)
		}
		if d.radius >= smallestOutlined {
			outlined = append(outlined, d)
		} else if here := (cell{d.look, int(at.X / d.radius), int(at.Y / d.radius)}); !covered[here] {
			covered[here] = true // one dot to a cell bounds the size of the file
			path, known := dust[d.look]
			if !known {
				looks = append(looks, d.look)
			}
			d.look.shape.trace(&path, at, d.radius)
			dust[d.look] = path
		}
	}
	drawDust := func() {
		for _, l := range looks {
			if l.edge != white {
				c.fill(dust[l], faded(l.edge, 0.7))
			} else {
				c.fill(dust[l], faded(l.fill, 0.85))
			}
		}
	}
	if len(covered) > 500 { // so much would bury the heavy nodes
		drawDust()
	} else {
		defer drawDust()
	}
	for _, d := range outlined {
		c.mark(d.look, c.at(d.x, d.y), d.radius)
	}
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
	for i, mark := range wanted {
		if dots[i].rank <= 0 || dots[i].name == "" {
			continue
		}
		name := fitted(style, dots[i].name, 85)
		box, far, ok := labeller.Place(mark, vg.Point{X: widthOf(style, name) + 1, Y: labelSize + 0.4})
		if !ok {
			continue
		}
		if far {
			end := layout.Nearest(box, mark.Centre)
			along, _ := direction(mark.Centre, end)
			c.line(pen(slate, 0.3, 0.8, 0.6), mark.Centre.Add(along.Scale(mark.Radius)), end)
		}
		c.box(box, faded(white, 0.72))
		c.FillText(style, box.Min.Add(box.Size().Scale(0.5)), name)
	}
}
