package figure

import (
	"slices"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
)

// Gallery makes the figures of one study.
type Gallery struct {
	study   *narrative.Study
	layouts map[*result.Drawing]func() []complex128
}

// NewGallery starts a gallery.
func NewGallery(s *narrative.Study) *Gallery {
	return &Gallery{study: s, layouts: map[*result.Drawing]func() []complex128{}}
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
	p := g.pair(c)
	return slices.Concat(p.terms(), p.shares(), g.networks(p), p.maps(), p.overlay(), p.weights(), p.scree(), p.draws())
}

// Series returns the figures of all the pairs under one distance.
func (g *Gallery) Series(series narrative.Series) []Figure {
	return slices.Concat(heatMaps(series), corpusMap(series), tree(series), g.sequence(series), againstCast(series))
}
