package figure

import (
	"slices"

	"gonum.org/v1/plot"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
)

// steps are comparisons along an axis of versions. A step that was not made is nil.
type steps struct {
	labels      []string
	positions   []float64
	comparisons []*result.Comparison
}

// consecutive puts each pair of neighbouring versions between its two names.
func (g *Gallery) consecutive(series narrative.Series) (s steps) {
	place := map[string]int{}
	for i, network := range g.study.Networks {
		place[network.Name] = i
		s.labels, s.positions = append(s.labels, g.study.Name(network.Name)), append(s.positions, float64(i)+0.5)
	}
	s.comparisons = make([]*result.Comparison, len(s.labels))
	for _, c := range series.Comparisons {
		if place[c.B] == place[c.A]+1 {
			s.comparisons[place[c.A]] = c
		}
	}
	return s
}

// against puts each pair at the name of the version that is not the reference.
func (g *Gallery) against(series narrative.Series, reference string) steps {
	s := steps{comparisons: series.Comparisons}
	for i, c := range s.comparisons {
		other := c.B
		if other == reference {
			other = c.A
		}
		s.labels, s.positions = append(s.labels, g.study.Name(other)), append(s.positions, float64(i))
	}
	return s
}

// sequence follows the pairs of versions that are listed next to each other, or those with one reference.
func (g *Gallery) sequence(series narrative.Series) []Figure {
	title, along := "From each version to the next", g.consecutive(series)
	caption := "RV, its cast-only reference and r for consecutive versions, in the order in which they were listed. " +
		"Each pair is drawn between its two versions."
	reference := g.study.Settings.Against
	if reference != "" {
		title, along = "Against "+g.study.Name(reference), g.against(series, reference)
		caption = "RV, its cast-only reference and r for each version against " + g.study.Name(reference) + "."
	}
	made := slices.DeleteFunc(slices.Clone(along.comparisons), func(c *result.Comparison) bool { return c == nil })
	if len(made) < 2 {
		return nil
	}
	f := g.figureOf(series, "sequence", title, caption).of(205, func(s *sheet) {
		s.heading(title, g.study.DistanceTitle(series.Label))
		x, every := names(along.labels, 70), len(along.labels)/45+1
		x.slant, x.bare = true, false
		x.ticks = slices.DeleteFunc(x.ticks, func(t plot.Tick) bool { return int(t.Value)%every != 0 })
		curves := scoreCurves(trackOf(along.comparisons))
		if reference != "" {
			for i := range curves {
				curves[i].line.Width = 0 // these pairs have no order
			}
		}
		s.curves(x, along.positions, "", curves)
	})
	if len(along.labels) > 14 {
		f.Width = Wide
	}
	return []Figure{f}
}
