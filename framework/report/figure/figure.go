// Package figure draws a result on gonum/plot, once for the web page, SVG and PDF.
package figure

import (
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"rvf/framework/report/narrative"
)

// The widths of one and of two columns of a journal.
const (
	Column = 89 * vg.Millimeter
	Wide   = 183 * vg.Millimeter
)

// Figure is a picture that is yet to be drawn.
type Figure struct {
	// Kind says what sort of figure it is, as "maps"; About lists the versions and the distance that it shows.
	Kind  string
	About []string

	Title, Caption string
	Width, Height  vg.Length
	// OfVersions is set where the figure's spots are versions, and not nodes.
	OfVersions bool

	paint  func(*sheet)
	panels []panel
}

// Same reports whether two figures show the same thing.
func (f Figure) Same(other Figure) bool {
	return f.Kind == other.Kind && slices.Equal(f.About, other.About)
}

// FileStem returns a new name for the figure's file, without an extension.
func (f Figure) FileStem(taken narrative.FileNames) string {
	return taken.Stem(append(slices.Clone(f.About), f.Kind)...)
}

// panel paints a part of a figure that can stand alone: one column wide, with its own heading and legend.
type panel = func(*sheet)

// of completes a figure that is made of panels of one height. They stand two in a row.
func (f Figure) of(height vg.Length, panels ...panel) Figure {
	if len(panels) == 1 {
		f.Width, f.Height, f.paint = Column, height, panels[0]
		return f
	}
	rows := (len(panels) + 1) / 2
	f.Width, f.Height, f.panels = Wide, height*vg.Length(rows), panels
	return f
}

// Panels returns each panel as a figure of its own, so that a narrow screen can stack them.
func (f Figure) Panels() []Figure {
	if f.panels == nil {
		return []Figure{f}
	}
	rows := (len(f.panels) + 1) / 2
	parts := make([]Figure, len(f.panels))
	for i, paint := range f.panels {
		parts[i] = f
		parts[i].Width, parts[i].Height = f.Width/2, f.Height/vg.Length(rows)
		parts[i].paint, parts[i].panels = paint, nil
	}
	return parts
}

// Spot says where a node, or a version, was drawn.
type Spot struct {
	Name   string
	At     vg.Point
	Radius vg.Length
	// Row is set where the name has a whole row of a chart to itself. Radius is then half the row's height.
	Row bool
}

// Draw paints the figure on a canvas of its size.
func (f Figure) Draw(c vg.Canvas) []Spot {
	var spots []Spot
	whole := &sheet{Canvas: draw.NewCanvas(c, f.Width, f.Height), spots: &spots}
	whole.box(whole.Rectangle, white)
	for i, part := range f.Panels() {
		left, top := part.Width*vg.Length(i%2), part.Height*vg.Length(i/2)
		cell := whole.crop(left, f.Width-left-part.Width, f.Height-top-part.Height, top)
		part.paint(cell.crop(3, 5, 4, 3))
	}
	return spots
}
