package figure

import (
	"slices"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
)

// Gallery makes the figures of one study. They can be drawn side by side.
type Gallery struct {
	study   *narrative.Study
	layouts map[*result.Drawing]func() []complex128
}

// NewGallery starts a gallery.
func NewGallery(s *narrative.Study) *Gallery {
	return &Gallery{study: s, layouts: map[*result.Drawing]func() []complex128{}}
}

// All returns the figures of the sections, of each distance, and of the given comparisons, each once.
func (g *Gallery) All(detailed []*result.Comparison) (figures []Figure) {
	add := func(more []Figure) {
		for _, f := range more {
			if !slices.ContainsFunc(figures, f.Same) {
				figures = append(figures, f)
			}
		}
	}
	for _, section := range g.Sections() {
		add(section.Figures)
	}
	for _, series := range g.study.Series {
		add(g.Series(series))
	}
	for _, c := range detailed {
		add(g.Networks(c))
		add(g.Comparison(c))
	}
	return figures
}

// Illustrated is a section of the narrative with its figures, the most telling first.
type Illustrated struct {
	narrative.Section
	Figures []Figure
}

// Sections returns the narrative's sections with their figures.
func (g *Gallery) Sections() (sections []Illustrated) {
	sweeps := g.study.Sweeps() // each has a section, in this order
	for _, section := range g.study.Sections() {
		if section.Key == "sweep" {
			sections, sweeps = append(sections, Illustrated{section, g.sweep(sweeps[0])}), sweeps[1:]
		} else {
			sections = append(sections, Illustrated{section, g.figuresOf(section)})
		}
	}
	return sections
}

func (g *Gallery) figuresOf(section narrative.Section) []Figure {
	if len(g.study.Series) == 0 {
		return nil
	}
	series := *g.study.Headline()
	i := slices.IndexFunc(g.study.Series, func(s narrative.Series) bool { return s.Label == section.Label })
	if i >= 0 {
		series = g.study.Series[i]
	}
	switch section.Key {
	case "finding":
		if len(series.Comparisons) == 1 {
			return g.likenessOfOnePair(series.Comparisons[0])
		}
		return g.likeness(series)
	case "changes":
		p := g.pair(section.Comparison)
		return slices.Concat(p.shares(), p.weights())
	case "differences":
		return g.differences(series)
	case "agreement":
		return g.agreement()
	}
	return g.Section(section.Key, series)
}

// Series returns the figures of all the pairs under one distance.
func (g *Gallery) Series(series narrative.Series) []Figure {
	if len(series.Comparisons) < 2 {
		return nil
	}
	return slices.Concat(g.heatMaps(series), g.corpusMap(series), g.tree(series),
		g.likeness(series), g.differences(series), g.sequence(series), g.againstCast(series))
}

// Detailed returns up to limit comparisons that have a Detail, pair by pair.
// The pairs at the two ends of the headline's order come first, so that no limit cuts them.
func (g *Gallery) Detailed(limit int) []*result.Comparison {
	detailed := g.study.Detailed()
	if len(detailed) == 0 {
		return nil
	}
	ends := narrative.Extremes(g.study.Headline().Comparisons, 1)
	rank := func(c *result.Comparison) int {
		i := slices.IndexFunc(ends, func(end *result.Comparison) bool { return end.A == c.A && end.B == c.B })
		if i < 0 {
			return len(ends)
		}
		return i
	}
	slices.SortStableFunc(detailed, func(a, b *result.Comparison) int { return rank(a) - rank(b) })
	return detailed[:min(limit, len(detailed))]
}

// Networks returns the figures of the two networks of a comparison that has a Detail.
func (g *Gallery) Networks(c *result.Comparison) []Figure {
	p := g.pair(c)
	return slices.Concat(g.networks(p), p.weights())
}

// Comparison returns the figures of a comparison that has a Detail.
func (g *Gallery) Comparison(c *result.Comparison) []Figure {
	p := g.pair(c)
	return slices.Concat(p.shares(), p.terms(), p.maps(), p.overlay(), p.scree(), p.draws())
}
