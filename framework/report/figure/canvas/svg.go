package canvas

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"image"
	"image/png"
	"io"
	"math"
	"strconv"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"rvf/internal/english"
)

// SVG is a vg.Canvas whose output serves as a file and inside a web page. Text stays text.
type SVG struct {
	pens
	w, h  vg.Length
	title string
	body  bytes.Buffer
	err   error
}

// NewSVG starts a drawing. The title is what a screen reader says.
func NewSVG(w, h vg.Length, title string) *SVG {
	c := &SVG{w: w, h: h, title: title}
	vg.Initialize(c)
	return c
}

// WriteTo writes the <svg> element. Its y axis is vg's, negated.
func (c *SVG) WriteTo(w io.Writer) (int64, error) {
	if c.err != nil {
		return 0, c.err
	}
	n, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]spt" height="%[2]spt" viewBox="0 -%[2]s %[1]s %[2]s" role="img" aria-label="%[3]s"`+
		` font-family="'Liberation Sans',Arial,Helvetica,sans-serif" stroke-linejoin="round">`+"\n%[4]s</svg>\n",
		number(c.w), number(c.h), html.EscapeString(english.Printable(c.title)), c.body.Bytes())
	return int64(n), err
}

func number(v vg.Length) string {
	return strconv.FormatFloat(math.Round(float64(v)*100)/100+0, 'f', -1, 64)
}

func point(p vg.Point) string { return number(p.X) + " " + number(-p.Y) }

func (c *SVG) transform(format string, args ...any) {
	fmt.Fprintf(&c.body, `<g transform="`+format+`">`, args...)
	c.groups++
}

// Rotate implements vg.Canvas.
func (c *SVG) Rotate(radians float64) { c.transform("rotate(%.6g)", -radians*180/math.Pi) }

// Translate implements vg.Canvas.
func (c *SVG) Translate(by vg.Point) { c.transform("translate(%s)", point(by)) }

// Scale implements vg.Canvas.
func (c *SVG) Scale(x, y float64) { c.transform("scale(%g %g)", x, y) }

// Push implements vg.Canvas.
func (c *SVG) Push() { c.save() }

// Pop implements vg.Canvas.
func (c *SVG) Pop() {
	for range c.groups {
		c.body.WriteString("</g>")
	}
	c.restore()
}

func (c *SVG) paint(property string) {
	fmt.Fprintf(&c.body, ` %s="#%02x%02x%02x"`, property, c.color.R, c.color.G, c.color.B)
	if c.color.A < 255 {
		fmt.Fprintf(&c.body, ` %s-opacity="%.2f"`, property, float64(c.color.A)/255)
	}
}

// Stroke implements vg.Canvas.
func (c *SVG) Stroke(path vg.Path) {
	if c.width <= 0 || len(path) == 0 {
		return
	}
	c.path(path)
	c.paint("stroke")
	c.body.WriteString(` fill="none" stroke-width="` + number(c.width))
	separator := `" stroke-dasharray="`
	for _, dash := range c.dashes {
		c.body.WriteString(separator + number(dash))
		separator = " "
	}
	c.body.WriteString("\"/>\n")
}

// Fill implements vg.Canvas.
func (c *SVG) Fill(path vg.Path) {
	if len(path) > 0 {
		c.path(path)
		c.paint("fill")
		c.body.WriteString("/>\n")
	}
}

func (c *SVG) path(path vg.Path) {
	c.body.WriteString(`<path d="`)
	for _, part := range path {
		switch part.Type {
		case vg.MoveComp:
			c.body.WriteString("M" + point(part.Pos))
		case vg.LineComp:
			c.body.WriteString("L" + point(part.Pos))
		case vg.CurveComp:
			c.body.WriteByte(" QC"[len(part.Control)])
			for _, control := range part.Control {
				c.body.WriteString(point(control) + " ")
			}
			c.body.WriteString(point(part.Pos))
		case vg.ArcComp: // from the current point, in halves: one SVG arc cannot close a circle
			flags := " 0 0 0 "
			if part.Angle < 0 {
				flags = " 0 0 1 "
			}
			radius := number(vg.Length(math.Floor(float64(part.Radius)*100-0.5) / 100)) // SVG enlarges it to fit exactly
			for _, fraction := range [2]float64{0.5, 1} {
				end, _ := onArc(part, fraction)
				c.body.WriteString("A" + radius + " " + radius + flags + point(end))
			}
		case vg.CloseComp:
			c.body.WriteByte('Z')
		}
	}
	c.body.WriteByte('"')
}

// FillString implements vg.Canvas.
func (c *SVG) FillString(face font.Face, at vg.Point, text string) {
	fmt.Fprintf(&c.body, `<text x="%s" y="%s" font-size="%s"`, number(at.X), number(-at.Y), number(face.Font.Size))
	if face.Font.Weight == xfont.WeightBold {
		c.body.WriteString(` font-weight="bold"`)
	}
	c.paint("fill")
	c.body.WriteString(">" + html.EscapeString(text) + "</text>\n")
}

// DrawImage implements vg.Canvas.
func (c *SVG) DrawImage(area vg.Rectangle, img image.Image) {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, img); err != nil {
		c.err = err
	}
	fmt.Fprintf(&c.body, `<image x="%s" y="%s" width="%s" height="%s" preserveAspectRatio="none" image-rendering="optimizeSpeed" href="data:image/png;base64,%s"/>`+"\n",
		number(area.Min.X), number(-area.Max.Y), number(area.Size().X), number(area.Size().Y), base64.StdEncoding.EncodeToString(encoded.Bytes()))
}
