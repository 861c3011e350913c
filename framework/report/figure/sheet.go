package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"rvf/framework/report/figure/canvas"
	"rvf/framework/report/narrative"
)

// The hues are Okabe and Ito's, which colour-blind readers can tell apart.
var (
	white     = color.NRGBA{255, 255, 255, 255}
	ink       = color.NRGBA{28, 33, 40, 255}
	slate     = color.NRGBA{92, 102, 114, 255}
	silver    = color.NRGBA{176, 183, 191, 255}
	mist      = color.NRGBA{229, 232, 236, 255}
	blue      = color.NRGBA{0, 114, 178, 255}
	vermilion = color.NRGBA{213, 94, 0, 255}
	green     = color.NRGBA{0, 158, 115, 255}
	purple    = color.NRGBA{204, 121, 167, 255}
	orange    = color.NRGBA{230, 159, 0, 255}
)

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(float64(c.A) * opacity)
	return c
}

// Sizes of lettering, in points at the printed size.
const (
	headingSize = 8
	axisSize    = 7
	labelSize   = 6
)

// sheet is a part of a figure.
type sheet struct {
	draw.Canvas
	spots *[]Spot
}

func (s *sheet) crop(left, right, bottom, top vg.Length) *sheet {
	return &sheet{draw.Crop(s.Canvas, left, -right, bottom, -top), s.spots}
}

func (s *sheet) spot(name string, at vg.Point, radius vg.Length) {
	*s.spots = append(*s.spots, Spot{Name: name, At: at, Radius: radius})
}

func (s *sheet) fill(path vg.Path, c color.Color) {
	s.SetColor(c)
	s.Fill(path)
}

func (s *sheet) box(r vg.Rectangle, c color.Color) { s.fill(r.Path(), c) }

func pen(c color.Color, width vg.Length, dashes ...vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: c, Width: width, Dashes: dashes}
}

func intervalPen(c color.NRGBA) draw.LineStyle { return pen(faded(c, 0.35), 2.2) }

func (s *sheet) stroke(path vg.Path, style draw.LineStyle) {
	s.SetLineStyle(style)
	s.Stroke(path)
}

func (s *sheet) line(style draw.LineStyle, points ...vg.Point) { s.StrokeLines(style, points) }

// lettering is text that is centred on its height.
func lettering(size vg.Length, c color.Color, align text.XAlignment) text.Style {
	style := canvas.Lettering(size, false, c)
	style.XAlign, style.YAlign = align, text.YCenter
	return style
}

func widthOf(style text.Style, words string) vg.Length {
	width, _, _ := style.Handler.Box(words, style.Font)
	return width
}

// fitted shortens a text until it is no wider than room.
func fitted(style text.Style, words string, room vg.Length) string {
	short := words
	for limit := min(len([]rune(words)), 160); limit > 2 && widthOf(style, short) > room; limit-- {
		short = narrative.Shorten(words, limit)
	}
	return short
}

// heading writes a title, with a lighter note after it, and takes their room from the sheet.
func (s *sheet) heading(title, note string) {
	bold, light := canvas.Lettering(headingSize, true, ink), canvas.Lettering(axisSize, false, slate)
	at := vg.Point{X: s.Min.X, Y: s.Max.Y - 10}
	title = fitted(bold, title, s.Size().X-min(widthOf(light, note)+6, s.Size().X/3))
	s.FillText(bold, at, title)
	at = at.Add(vg.Point{X: widthOf(bold, title) + 6, Y: 0.2})
	s.FillText(light, at, fitted(light, note, s.Max.X-at.X))
	s.Max.Y -= 15
}

// key is an entry of a legend: a mark, a line or both.
type key struct {
	text string
	look look
	line draw.LineStyle
}

// legend writes keys in rows at the bottom, and takes their room from the sheet.
func (s *sheet) legend(keys ...key) {
	const rowHeight = 9
	style := lettering(labelSize+0.5, ink, text.XLeft)
	keys = slices.Clone(keys)
	places := make([]vg.Point, len(keys))
	var next vg.Point
	for i := range keys {
		keys[i].text = fitted(style, keys[i].text, 150)
		width := 22 + widthOf(style, keys[i].text)
		if next.X > 0 && next.X+width > s.Size().X+8 {
			next = vg.Point{Y: next.Y - rowHeight}
		}
		places[i], next.X = next, next.X+width
	}
	for i, k := range keys {
		at := s.Min.Add(places[i]).Add(vg.Point{X: 6, Y: rowHeight/2 - next.Y})
		if k.line.Width > 0 {
			s.line(k.line, at.Sub(vg.Point{X: 6}), at.Add(vg.Point{X: 6}))
		}
		if k.look != (look{}) {
			s.mark(k.look, at, 2.3)
		}
		s.FillText(style, at.Add(vg.Point{X: 8}), k.text)
	}
	s.Min.Y += rowHeight + 4 - next.Y
}

// arrow draws from one point to another, unless they are too near for a head.
func (s *sheet) arrow(from, to vg.Point, c color.Color, width vg.Length) {
	along, length := direction(from, to)
	if length < headLength(width) {
		return
	}
	var head vg.Path
	s.line(pen(c, width), from, traceHead(&head, to, along, width))
	s.fill(head, c)
}

func headLength(lineWidth vg.Length) vg.Length { return 2.2 + 2*lineWidth }

// traceHead adds an arrow's head to a path, and returns the middle of its base.
func traceHead(path *vg.Path, tip, along vg.Point, lineWidth vg.Length) vg.Point {
	base := tip.Sub(along.Scale(headLength(lineWidth)))
	across := vg.Point{X: -along.Y, Y: along.X}.Scale(0.35 * headLength(lineWidth))
	path.Move(tip)
	path.Line(base.Add(across))
	path.Line(base.Sub(across))
	path.Close()
	return base
}

// direction returns the unit vector and the distance from one point to another.
func direction(from, to vg.Point) (vg.Point, vg.Length) {
	gap := to.Sub(from)
	length := vg.Length(math.Hypot(float64(gap.X), float64(gap.Y)))
	return gap.Scale(1 / max(length, 1e-9)), length
}
