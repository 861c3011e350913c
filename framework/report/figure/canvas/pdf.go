package canvas

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
	"math"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// PDF is a vg.Canvas of one page, with its fonts embedded.
type PDF struct {
	pens
	doc   *fpdf.Fpdf
	h     vg.Length
	fonts map[string]bool
	// widest is the width, in pixels, of the last image.
	widest int
}

// NewPDF starts a drawing.
func NewPDF(w, h vg.Length, title string) *PDF {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: w.Points(), Ht: h.Points()}})
	// The same figure gives the same bytes.
	doc.SetCatalogSort(true)
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetTitle(basicPlane(title), true)
	doc.SetLineJoinStyle("round")
	doc.AddPage()
	c := &PDF{doc: doc, h: h, fonts: map[string]bool{}}
	vg.Initialize(c)
	return c
}

// WriteTo writes the document.
func (c *PDF) WriteTo(w io.Writer) (int64, error) {
	var file bytes.Buffer
	if err := c.doc.Output(&file); err != nil {
		return 0, err
	}
	return file.WriteTo(w)
}

// xy converts to fpdf's coordinates, which run downwards.
func (c *PDF) xy(p vg.Point) (x, y float64) { return p.X.Points(), (c.h - p.Y).Points() }

// Rotate implements vg.Canvas.
func (c *PDF) Rotate(radians float64) {
	sin, cos := math.Sincos(radians)
	c.doc.Transform(fpdf.TransformMatrix{A: cos, B: sin, C: -sin, D: cos})
}

// Translate implements vg.Canvas.
func (c *PDF) Translate(by vg.Point) {
	c.doc.Transform(fpdf.TransformMatrix{A: 1, D: 1, E: by.X.Points(), F: by.Y.Points()})
}

// Scale implements vg.Canvas.
func (c *PDF) Scale(x, y float64) { c.doc.Transform(fpdf.TransformMatrix{A: x, D: y}) }

// Push implements vg.Canvas.
func (c *PDF) Push() {
	c.save()
	c.doc.TransformBegin()
}

// Pop implements vg.Canvas.
func (c *PDF) Pop() {
	c.doc.TransformEnd()
	c.restore()
}

func (c *PDF) paint() {
	r, g, b := int(c.color.R), int(c.color.G), int(c.color.B)
	c.doc.SetFillColor(r, g, b)
	c.doc.SetDrawColor(r, g, b)
	c.doc.SetTextColor(r, g, b)
	c.doc.SetAlpha(float64(c.color.A)/255, "Normal")
}

// Stroke implements vg.Canvas.
func (c *PDF) Stroke(path vg.Path) {
	if c.width <= 0 {
		return
	}
	dashes := make([]float64, len(c.dashes))
	for i, dash := range c.dashes {
		dashes[i] = dash.Points()
	}
	c.doc.SetDashPattern(dashes, 0)
	c.doc.SetLineWidth(c.width.Points())
	c.path(path, "D")
}

// Fill implements vg.Canvas.
func (c *PDF) Fill(path vg.Path) { c.path(path, "F") }

func (c *PDF) path(path vg.Path, style string) {
	if len(path) == 0 {
		return
	}
	c.paint()
	var last vg.Point
	for _, part := range path {
		switch part.Type {
		case vg.MoveComp:
			c.doc.MoveTo(c.xy(part.Pos))
		case vg.LineComp:
			c.doc.LineTo(c.xy(part.Pos))
		case vg.CurveComp:
			if control := part.Control; len(control) == 2 {
				c.cubic(control[0], control[1], part.Pos)
			} else {
				twice := control[0].Scale(2)
				c.cubic(last.Add(twice).Scale(1./3), part.Pos.Add(twice).Scale(1./3), part.Pos)
			}
		case vg.ArcComp: // four Bézier curves, each with handles of 4/3·tan(θ/4)
			handle := vg.Length(4. / 3 * math.Tan(part.Angle/16))
			for quarter := range 4 {
				from, out := onArc(part, float64(quarter)/4)
				to, in := onArc(part, float64(quarter+1)/4)
				c.cubic(from.Add(out.Scale(handle)), to.Sub(in.Scale(handle)), to)
			}
		case vg.CloseComp:
			c.doc.ClosePath()
		}
		last = part.Pos
	}
	c.doc.DrawPath(style)
}

func (c *PDF) cubic(first, second, end vg.Point) {
	x0, y0 := c.xy(first)
	x1, y1 := c.xy(second)
	x, y := c.xy(end)
	c.doc.CurveBezierCubicTo(x0, y0, x1, y1, x, y)
}

// FillString implements vg.Canvas.
func (c *PDF) FillString(face font.Face, at vg.Point, text string) {
	if !c.fonts[face.Name()] {
		c.fonts[face.Name()] = true
		var file bytes.Buffer
		_, err := face.Face.WriteSourceTo(nil, &file)
		c.doc.SetError(err)
		c.doc.AddUTF8FontFromBytes(face.Name(), "", file.Bytes())
	}
	c.doc.SetFont(face.Name(), "", face.Font.Size.Points())
	c.paint()
	if !needsShaping(face, text) {
		x, y := c.xy(at)
		c.doc.Text(x, y, text)
		return
	}
	c.fillShaped(face, at, text)
}

// DrawImage implements vg.Canvas.
func (c *PDF) DrawImage(area vg.Rectangle, img image.Image) {
	// fpdf stores images of one width in random order, so each gets a clear margin that makes it the widest.
	size := img.Bounds().Size()
	c.widest = max(c.widest+1, size.X)
	padded := image.NewNRGBA(image.Rect(0, 0, c.widest, size.Y))
	draw.Draw(padded, padded.Bounds(), img, img.Bounds().Min, draw.Src)
	var encoded bytes.Buffer
	c.doc.SetError(png.Encode(&encoded, padded))
	name, options := fmt.Sprint(c.widest), fpdf.ImageOptions{ImageType: "png"}
	c.doc.RegisterImageOptionsReader(name, options, &encoded)
	c.doc.SetAlpha(1, "Normal")
	x, y := c.xy(vg.Point{X: area.Min.X, Y: area.Max.Y})
	paddedWidth := area.Size().X.Points() * float64(c.widest) / float64(size.X)
	c.doc.ImageOptions(name, x, y, paddedWidth, area.Size().Y.Points(), false, options, 0, "")
}
