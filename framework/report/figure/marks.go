package figure

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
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

// hue is the colour that a look is known by.
func (l look) hue() color.NRGBA {
	if l.edge == white {
		return l.fill
	}
	return l.edge
}

// trace adds a shape that has the area of a circle of the given radius.
func (s shape) trace(path *vg.Path, at vg.Point, radius vg.Length) {
	polygon := func(corners int, start float64) {
		angle := 2 * math.Pi / float64(corners)
		reach := radius * vg.Length(math.Sqrt(angle/math.Sin(angle)))
		for k := range corners {
			sin, cos := math.Sincos(start + angle*float64(k))
			corner := at.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(reach))
			if k == 0 {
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
