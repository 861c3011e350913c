package canvas

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"html"
	"image"
	"image/png"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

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
	// filled is the last path that was filled, and filledEnd where its element ends in the body.
	filled    vg.Path
	filledEnd int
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
	const element = `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]spt" height="%[2]spt"` +
		` viewBox="0 -%[2]s %[1]s %[2]s" role="img" aria-label="%[3]s"` +
		` font-family="'Liberation Sans',Arial,Helvetica,sans-serif" stroke-linejoin="round">` + "\n%[4]s</svg>\n"
	title := html.EscapeString(english.Printable(c.title))
	n, err := fmt.Fprintf(w, element, appendNumber(nil, c.w), appendNumber(nil, c.h), title, c.body.Bytes())
	return int64(n), err
}

// appendNumber writes a length to a hundredth of a point. Whole numbers are several times quicker to write than floats.
func appendNumber(b []byte, v vg.Length) []byte {
	if !(math.Abs(float64(v)) < 1e15) {
		return strconv.AppendFloat(b, float64(v), 'g', -1, 64)
	}
	hundredths := int64(math.Round(float64(v) * 100))
	if hundredths < 0 {
		b, hundredths = append(b, '-'), -hundredths
	}
	b = strconv.AppendInt(b, hundredths/100, 10)
	if hundredths%100 != 0 {
		b = append(b, '.', byte('0'+hundredths/10%10))
	}
	if hundredths%10 != 0 {
		b = append(b, byte('0'+hundredths%10))
	}
	return b
}

// number writes a prefix and a length.
func (c *SVG) number(prefix string, v vg.Length) {
	c.body.WriteString(prefix)
	c.body.Write(appendNumber(c.body.AvailableBuffer(), v))
}

func (c *SVG) point(prefix string, p vg.Point) {
	c.number(prefix, p.X)
	c.number(" ", -p.Y)
}

func (c *SVG) attribute(name string, v vg.Length) {
	c.number(" "+name+`="`, v)
	c.body.WriteByte('"')
}

func (c *SVG) transform(format string, args ...any) {
	fmt.Fprintf(&c.body, `<g transform="`+format+`">`, args...)
	c.groups++
}

// Rotate implements vg.Canvas.
func (c *SVG) Rotate(radians float64) { c.transform("rotate(%.6g)", -radians*180/math.Pi) }

// Translate implements vg.Canvas.
func (c *SVG) Translate(by vg.Point) { c.transform("translate(%.2f %.2f)", by.X, -by.Y) }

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
	c.body.WriteString(" " + property + `="#`)
	c.body.Write(hex.AppendEncode(c.body.AvailableBuffer(), []byte{c.color.R, c.color.G, c.color.B}))
	c.body.WriteByte('"')
	if c.color.A < 255 {
		c.attribute(property+"-opacity", vg.Length(c.color.A)/255)
	}
}

const shapeEnd = "/>\n"

// Stroke implements vg.Canvas. The outline of the shape that was just filled joins that shape's element.
func (c *SVG) Stroke(path vg.Path) {
	if c.width <= 0 || len(path) == 0 {
		return
	}
	if c.body.Len() == c.filledEnd && slices.EqualFunc(path, c.filled, samePart) {
		c.body.Truncate(c.body.Len() - len(shapeEnd))
	} else {
		c.shape(path)
		c.body.WriteString(` fill="none"`)
	}
	c.paint("stroke")
	c.attribute("stroke-width", c.width)
	if len(c.dashes) > 0 {
		c.number(` stroke-dasharray="`, c.dashes[0])
		for _, dash := range c.dashes[1:] {
			c.number(" ", dash)
		}
		c.body.WriteByte('"')
	}
	c.body.WriteString(shapeEnd)
}

func samePart(a, b vg.PathComp) bool {
	sameArc := a.Radius == b.Radius && a.Start == b.Start && a.Angle == b.Angle
	return a.Type == b.Type && a.Pos == b.Pos && sameArc && slices.Equal(a.Control, b.Control)
}

// Fill implements vg.Canvas.
func (c *SVG) Fill(path vg.Path) {
	if len(path) == 0 {
		return
	}
	c.shape(path)
	c.paint("fill")
	c.body.WriteString(shapeEnd)
	c.filled, c.filledEnd = append(c.filled[:0], path...), c.body.Len()
}

// shape opens the element of a path.
func (c *SVG) shape(path vg.Path) {
	last := path[len(path)-1]
	if len(path) == 2 && last.Type == vg.ArcComp && last.Angle == 2*math.Pi {
		c.body.WriteString("<circle")
		c.attribute("cx", last.Pos.X)
		c.attribute("cy", -last.Pos.Y)
		c.attribute("r", last.Radius)
		return
	}
	c.body.WriteString(`<path d="`)
	for _, part := range path {
		switch part.Type {
		case vg.MoveComp:
			c.point("M", part.Pos)
		case vg.LineComp:
			c.point("L", part.Pos)
		case vg.CurveComp:
			c.body.WriteByte(" QC"[len(part.Control)])
			for _, control := range part.Control {
				c.point(" ", control)
			}
			c.point(" ", part.Pos)
		case vg.ArcComp:
			c.arc(part)
		case vg.CloseComp:
			c.body.WriteByte('Z')
		}
	}
	c.body.WriteByte('"')
}

// arc goes on from the current point, in halves: one SVG arc cannot close a circle.
func (c *SVG) arc(part vg.PathComp) {
	flags := " 0 0 0 "
	if part.Angle < 0 {
		flags = " 0 0 1 "
	}
	radius := vg.Length(math.Floor(float64(part.Radius)*100-0.5) / 100) // SVG enlarges it to fit exactly
	for _, fraction := range [2]float64{0.5, 1} {
		end, _ := onArc(part, fraction)
		c.number("A", radius)
		c.number(" ", radius)
		c.point(flags, end)
	}
}

// FillString implements vg.Canvas.
func (c *SVG) FillString(face font.Face, at vg.Point, text string) {
	text = strings.TrimRight(text, " ") // as a viewer does
	c.body.WriteString("<text")
	c.attribute("x", at.X)
	c.attribute("y", -at.Y)
	c.attribute("font-size", face.Font.Size)
	if face.Font.Weight == xfont.WeightBold {
		c.body.WriteString(` font-weight="bold"`)
	}
	if len(text) > 1 && !needsShaping(face, text) {
		// A viewer with no font like Arial must still keep the text to the room that it was given.
		c.attribute("textLength", face.Width(text))
		c.body.WriteString(` lengthAdjust="spacingAndGlyphs"`)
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
	c.body.WriteString("<image")
	c.attribute("x", area.Min.X)
	c.attribute("y", -area.Max.Y)
	c.attribute("width", area.Size().X)
	c.attribute("height", area.Size().Y)
	c.body.WriteString(` preserveAspectRatio="none" image-rendering="optimizeSpeed" href="data:image/png;base64,`)
	c.body.WriteString(base64.StdEncoding.EncodeToString(encoded.Bytes()) + `"` + shapeEnd)
}
