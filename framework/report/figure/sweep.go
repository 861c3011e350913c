package figure

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
	"rvf/internal/english"
)

const (
	mostSweptPairs = 3  // that get figures of their own
	mostThinLines  = 60 // behind a median
	sweepHeight    = 185
)

// parameter makes the x axis of a sweep: the swept number, on a logarithmic
// scale if it spans a wide range, or else the settings in their order. It
// returns the series in the order of their positions.
func parameter(sweep []narrative.Series) (axis, []float64, []narrative.Series) {
	setting := func(series narrative.Series) (label string, number float64, numeric bool) {
		var options map[string]any
		_ = json.Unmarshal(series.Options, &options)
		var parts []string
		for _, name := range series.Swept {
			parts = append(parts, fmt.Sprint(options[name]))
			number, numeric = options[name].(float64)
		}
		return strings.Join(parts, ", "), number, numeric && len(parts) == 1
	}
	number := func(series narrative.Series) float64 { _, value, _ := setting(series); return value }
	numeric := !slices.ContainsFunc(sweep, func(s narrative.Series) bool { _, _, ok := setting(s); return !ok })
	if numeric {
		sweep = slices.SortedStableFunc(slices.Values(sweep), func(a, b narrative.Series) int { return cmp.Compare(number(a), number(b)) })
	}
	logarithmic := numeric && number(sweep[0]) > 0 && number(sweep[len(sweep)-1]) >= 15*number(sweep[0])
	x := axis{span: noSpan(), label: strings.Join(sweep[0].Swept, ", "), ticks: plot.ConstantTicks{}, slant: !numeric}
	positions := make([]float64, len(sweep))
	for i, series := range sweep {
		switch {
		case logarithmic:
			positions[i] = math.Log10(number(series))
		case numeric:
			positions[i] = number(series)
		default:
			positions[i] = float64(i)
		}
	}
	if x.span = x.with(positions...); x.size() == 0 {
		x.span = x.resized(1)
	}
	x.span = x.resized(1.1 * x.size())
	for i, series := range sweep {
		if last := len(x.ticks) - 1; last < 0 || positions[i]-x.ticks[last].Value > x.size()/14 {
			label, _, _ := setting(series)
			x.ticks = append(x.ticks, plot.Tick{Value: positions[i], Label: narrative.Shorten(label, 20)})
		}
	}
	if logarithmic {
		x.label += " (logarithmic scale)"
	}
	return x, positions, sweep
}

// Sweep returns the figures of RV, r and the terms against a swept option.
func Sweep(sweep []narrative.Series) (figures []Figure) {
	x, positions, sweep := parameter(sweep)
	plugin := sweep[0].Plugin
	add := func(kind string, about []string, title, note, caption, yLabel string, curves []curve) {
		if !slices.ContainsFunc(curves, func(c curve) bool { return noSpan().with(c.values...) != noSpan() }) {
			return
		}
		figures = append(figures, Figure{Kind: kind, About: append(slices.Clone(about), plugin), Title: title + ": " + note, Caption: caption, Width: Column, Height: sweepHeight,
			paint: func(s *sheet) {
				s.heading(title, note)
				s.curves(x, positions, yLabel, curves)
			}})
	}
	scoresCaption := "RV, its cast-only reference and r as the option of the " + plugin + " distance changes."
	termsCaption := "The five terms, which add up to −ln RV, as the option changes."
	along := func(pair narrative.Pair, of narrative.Quantity) []float64 {
		row := make([]*result.Comparison, len(sweep))
		for _, c := range pair {
			row[slices.IndexFunc(sweep, func(s narrative.Series) bool { return s.Label == c.Label })] = c
		}
		return valuesOf(row, of)
	}
	if narrative.MostPairs(sweep) <= mostSweptPairs {
		for _, pair := range narrative.Pairs(sweep, narrative.Any) {
			values := func(of narrative.Quantity) []float64 { return along(pair, of) }
			about, name := []string{pair[0].A, pair[0].B}, narrative.PairName(pair[0])
			add("sweep", about, name, plugin, scoresCaption, "", scoreCurves(values))
			add("sweep-terms", about, name, "the five terms", termsCaption, "part of −ln RV", termCurves(pair[0], values))
		}
		return figures
	}
	medians := func(of narrative.Quantity) (values []float64) {
		for _, series := range sweep {
			values = append(values, float64(narrative.Median(series.Comparisons, of)))
		}
		return values
	}
	scores := scoreCurves(medians)
	add("sweep", nil, "Medians over the pairs", plugin, scoresCaption, "", scores)
	add("sweep-terms", nil, "Medians over the pairs", "the five terms", "The median of each term as the option changes. A is the version listed first.",
		"part of −ln RV", termCurves(&result.Comparison{A: "A", B: "B"}, medians))
	sample := samplePairs(sweep)
	for i, of := range []narrative.Quantity{narrative.RV, narrative.R} {
		median := scores[2*i] // the cast-only reference lies between them
		var curves []curve
		for _, pair := range sample {
			curves = append(curves, curve{key{line: pen(faded(slate, 0.4), 0.4)}, along(pair, of)})
		}
		name, hues := median.text, []color.NRGBA{blue, vermilion, green, purple, orange, ink}
		if len(sample) <= len(hues) {
			for i, pair := range sample {
				mark := solid(shape(i%4), hues[i])
				if i >= 4 {
					mark = hollow(mark.shape, hues[i])
				}
				curves[i].key = key{pair[0].A + " – " + pair[0].B, mark, pen(hues[i], 0.8)}
			}
		} else {
			curves[0].text, median.text = "one pair", "median"
			curves = append(curves, median)
		}
		add("sweep-each-"+name, nil, name+" of each pair", plugin,
			fmt.Sprintf("A line for each of %s. Where lines cross, the order of the pairs depends on the option.", english.Count(len(sample), "pair")), name, curves)
	}
	return figures
}

// samplePairs takes all the pairs, or evenly spaced ones.
func samplePairs(sweep []narrative.Series) []narrative.Pair {
	chosen := map[[2]string]bool{}
	all := sweep[0].Comparisons
	for i := 0; i < len(all); i += (len(all)-1)/mostThinLines + 1 {
		chosen[[2]string{all[i].A, all[i].B}] = true
	}
	return narrative.Pairs(sweep, func(c *result.Comparison) bool { return chosen[[2]string{c.A, c.B}] })
}

func termCurves(names *result.Comparison, values func(narrative.Quantity) []float64) (curves []curve) {
	hues, shapes := [5]color.NRGBA{ink, orange, blue, vermilion, purple}, [5]shape{circle, diamond, square, triangle, circle}
	for i, term := range narrative.Terms(names) {
		look := solid(shapes[i], hues[i])
		if term.Key == "centroid" {
			look = hollow(shapes[i], hues[i])
		}
		curves = append(curves, curve{key{term.Name, look, pen(hues[i], 0.9)},
			values(func(c *result.Comparison) result.Number { return narrative.TermValues(c)[i] })})
	}
	return curves
}
