// Package figure draws a result on gonum/plot, once for the web page, SVG and PDF.
package figure

import (
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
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

	paint func(*sheet)
}

// Spot says where a node, or a version, was drawn.
type Spot struct {
	Name   string
	At     vg.Point
	Radius vg.Length
}

// Draw paints the figure on a canvas of its size.
func (f Figure) Draw(c vg.Canvas) []Spot {
	var spots []Spot
	s := &sheet{Canvas: draw.NewCanvas(c, f.Width, f.Height), spots: &spots}
	s.box(s.Rectangle, white)
	s.Canvas = draw.Crop(s.Canvas, 2, -3, 2, -2)
	f.paint(s)
	return spots
}

// Gallery makes the figures of one study.
type Gallery struct {
	study   *narrative.Study
	layouts map[*result.Drawing][]complex128
}

// NewGallery starts a gallery.
func NewGallery(s *narrative.Study) *Gallery {
	return &Gallery{study: s, layouts: map[*result.Drawing][]complex128{}}
}

// All returns the figures of the whole study, then those of the given comparisons.
// A figure that several comparisons share comes once.
func (g *Gallery) All(detailed []*result.Comparison) (figures []Figure) {
	for _, series := range g.study.Series {
		figures = append(figures, g.Series(series)...)
	}
	for _, sweep := range g.study.Sweeps() {
		figures = append(figures, Sweep(sweep)...)
	}
	figures = append(figures, g.Agreement()...)
	for _, c := range detailed {
		for _, f := range g.Comparison(c) {
			if !slices.ContainsFunc(figures, func(seen Figure) bool { return seen.Kind == f.Kind && slices.Equal(seen.About, f.About) }) {
				figures = append(figures, f)
			}
		}
	}
	return figures
}

// Comparison returns the figures of a comparison that has a Detail.
func (g *Gallery) Comparison(c *result.Comparison) []Figure {
	p := pair{c, [2]*result.Embedding{g.study.Embedding(c.A, c.Label), g.study.Embedding(c.B, c.Label)}}
	return slices.Concat(p.terms(), p.shares(), g.networks(p), p.maps(), p.overlay(), p.weights(), p.scree(), p.draws())
}

// Series returns the figures of all the pairs under one distance.
func (g *Gallery) Series(series narrative.Series) []Figure {
	return slices.Concat(heatMaps(series), corpusMap(series), tree(series), g.sequence(series), againstCast(series))
}
