// Package canvas has the SVG and PDF back ends for gonum/plot. The library's own
// cannot show users' names: its PDF knows only Windows-1252, and its SVG needs
// inline styles, which the web page forbids.
package canvas

import (
	"image/color"
	"math"

	xfont "golang.org/x/image/font"
	"golang.org/x/text/width"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"rvf/internal/english"
)

// The ascent and descent of Liberation Sans, which has the metrics of Arial.
const (
	ascent  = 0.905
	descent = 0.212
)

// Lettering returns the style of one line of text, whatever characters it holds.
func Lettering(size vg.Length, bold bool, ink color.Color) text.Style {
	face := font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
	if bold {
		face.Weight = xfont.WeightBold
	}
	return text.Style{Color: ink, Font: face, Handler: oneLine{text.Plain{Fonts: font.DefaultCache}}}
}

type oneLine struct{ text.Plain }

func (oneLine) Lines(line string) []string { return []string{line} }

func (h oneLine) Box(line string, f font.Font) (w, height, depth vg.Length) {
	line = english.Printable(line)
	face := h.Fonts.Lookup(f, f.Size)
	w = face.Width(line)
	for _, r := range line {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			w += f.Size - face.Width(string(r)) // another font will draw it, one em wide
		}
	}
	return w, ascent * f.Size, descent * f.Size
}

func (h oneLine) Draw(c vg.Canvas, line string, style text.Style, at vg.Point) {
	if line == "" {
		return
	}
	c.SetColor(style.Color)
	if style.Rotation != 0 {
		c.Push()
		defer c.Pop()
		c.Translate(at)
		c.Rotate(style.Rotation)
		at = vg.Point{}
	}
	w, height, depth := h.Box(line, style.Font)
	at.X += vg.Length(style.XAlign) * w
	at.Y += vg.Length(style.YAlign)*(height+depth) + depth
	c.FillString(h.Fonts.Lookup(style.Font, style.Font.Size), at, english.Printable(line))
}

// pen is the drawing state that vg.Canvas saves on Push.
type pen struct {
	color  color.NRGBA
	width  vg.Length
	dashes []vg.Length
	groups int // SVG groups opened since the Push
}

// pens implements the part of vg.Canvas that both back ends share.
type pens struct {
	pen
	saved []pen
}

func (p *pens) SetLineWidth(w vg.Length)                    { p.width = w }
func (p *pens) SetLineDash(dashes []vg.Length, _ vg.Length) { p.dashes = dashes }

func (p *pens) SetColor(c color.Color) {
	if c == nil {
		c = color.Black
	}
	p.color = color.NRGBAModel.Convert(c).(color.NRGBA)
}

func (p *pens) save() { p.saved, p.groups = append(p.saved, p.pen), 0 }

func (p *pens) restore() { p.pen, p.saved = p.saved[len(p.saved)-1], p.saved[:len(p.saved)-1] }

// onArc returns the point at a fraction of an arc, and the direction there.
func onArc(arc vg.PathComp, fraction float64) (at, tangent vg.Point) {
	sin, cos := math.Sincos(arc.Start + fraction*arc.Angle)
	x, y := arc.Radius*vg.Length(cos), arc.Radius*vg.Length(sin)
	return arc.Pos.Add(vg.Point{X: x, Y: y}), vg.Point{X: -y, Y: x}
}
