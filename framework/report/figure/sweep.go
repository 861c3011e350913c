package figure

import (
	"fmt"
	"image/color"
	"slices"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
	"rvf/internal/english"
)

const (
	mostSweptPairs = 3  // that get figures of their own
	mostThinLines  = 60 // behind a median
	sweepHeight    = 195
)

// sweep returns the figures of RV, r and the terms against a swept option.
// With several pairs, the first shows whether their order depends on the option.
func (g *Gallery) sweep(series []narrative.Series) (figures []Figure) {
	s := newSweep(series)
	pairs := s.samplePairs()
	if len(pairs) > 1 {
		figures = slices.Concat(g.eachPair(s, pairs, rvScore()), g.eachPair(s, pairs, rScore()))
	}
	if narrative.MostPairs(series) > mostSweptPairs {
		terms := g.study.Terms(&result.Comparison{A: "A", B: "B"})
		return append(figures, s.scores(nil, "Medians over the pairs", terms, s.medians)...)
	}
	for _, pair := range pairs {
		c := pair[0]
		figures = append(figures, s.scores([]string{c.A, c.B}, g.study.PairName(c), g.study.Terms(c), s.along(pair))...)
	}
	return figures
}

func (s sweep) figure(f Figure, note, yLabel string, curves []curve) []Figure {
	if !slices.ContainsFunc(curves, func(c curve) bool { return anyDefined(c.values) }) {
		return nil
	}
	heading := f.Title
	f.Title, f.About = heading+": "+note, append(slices.Clone(f.About), s.plugin())
	return []Figure{f.of(sweepHeight, func(sheet *sheet) {
		sheet.heading(heading, note)
		sheet.curves(s.x, s.positions, yLabel, curves)
	})}
}

func (s sweep) scores(about []string, title string, terms []narrative.Term, along track) []Figure {
	scores := Figure{Kind: "sweep", About: about, Title: title,
		Caption: "RV, its cast-only reference and r as the option of the " + s.plugin() + " distance changes."}
	parts := Figure{Kind: "sweep-terms", About: about, Title: title,
		Caption: "The five terms of −ln RV as the option changes."}
	curves := scoreCurves(along)
	if about == nil {
		parts.Caption += " A is the version listed first."
		for i := range curves {
			curves[i].low, curves[i].high = nil, nil // the median of the intervals is no interval of the median
		}
	}
	return slices.Concat(
		s.figure(scores, s.plugin(), "", curves),
		s.figure(parts, "the five terms", "part of −ln RV", termCurves(terms, along)))
}

// eachPair gives each pair a line: one of its own colour if they are few, or else a thin one behind their median.
func (g *Gallery) eachPair(s sweep, pairs []narrative.Pair, of score) []Figure {
	hues := []color.NRGBA{blue, vermilion, green, purple, orange, ink}
	var curves []curve
	for i, pair := range pairs {
		line := key{line: pen(faded(slate, 0.4), 0.4)}
		if len(pairs) <= len(hues) {
			line = key{g.pairLabel(pair[0].A, pair[0].B), solid(shape(i%4), hues[i]), pen(hues[i], 0.8)}
		}
		curves = append(curves, curve{key: line, values: s.along(pair)(of.value)})
	}
	if len(pairs) > len(hues) {
		curves[0].text = "one pair"
		curves = append(curves, curve{key: key{"median", of.look, of.line}, values: s.medians(of.value)})
	}
	caption := fmt.Sprintf("A line for each of %s. Where lines cross, the order of the pairs depends on the option.",
		english.Count(len(pairs), "pair"))
	f := Figure{Kind: "sweep-each-" + of.text, Title: of.text + " of each pair", Caption: caption}
	return s.figure(f, s.plugin(), of.text, curves)
}

func (s sweep) along(pair narrative.Pair) track {
	row := make([]*result.Comparison, len(s.series))
	for _, c := range pair {
		row[slices.IndexFunc(s.series, func(one narrative.Series) bool { return one.Label == c.Label })] = c
	}
	return trackOf(row)
}

// medians is the track of the medians over the pairs.
func (s sweep) medians(of narrative.Quantity) (values []float64) {
	for _, series := range s.series {
		values = append(values, float64(narrative.Median(series.Comparisons, of)))
	}
	return values
}

// samplePairs takes all the pairs, or evenly spaced ones.
func (s sweep) samplePairs() []narrative.Pair {
	chosen := map[[2]string]bool{}
	all := slices.MaxFunc(s.series, func(a, b narrative.Series) int {
		return len(a.Comparisons) - len(b.Comparisons)
	}).Comparisons
	for i := 0; i < len(all); i += (len(all)-1)/mostThinLines + 1 {
		chosen[[2]string{all[i].A, all[i].B}] = true
	}
	return narrative.Pairs(s.series, func(c *result.Comparison) bool { return chosen[[2]string{c.A, c.B}] })
}

func termCurves(terms []narrative.Term, along track) (curves []curve) {
	looks := [5]look{
		solid(circle, ink), solid(diamond, orange), solid(square, blue),
		solid(triangle, vermilion), hollow(circle, purple),
	}
	for i, term := range terms {
		values := along(func(c *result.Comparison) result.Number { return narrative.TermValues(c)[i] })
		curves = append(curves, curve{key: key{term.Name, looks[i], pen(looks[i].hue(), 0.9)}, values: values})
	}
	return curves
}
