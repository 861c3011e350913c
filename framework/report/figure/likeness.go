package figure

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
	"rvf/internal/english"
)

const (
	// mostEstimates is the number of rows in a chart of values with their intervals.
	mostEstimates = 16
	// shownEnds is how many of the most alike pairs are shown, and how many of the least.
	shownEnds = 5
)

// estimate is a row of such a chart.
type estimate struct {
	label    string
	versions []string
	value    result.Number
	interval result.Interval
	look     look
	// reference is the cast-only value, if there is one.
	reference result.Number
}

func estimatesHeight(rows int) vg.Length { return vg.Length(88 + 9*rows) }

func castOnlyLook() look { return hollow(diamond, slate) }

// estimates draws a row for each value, and writes the values down the right side.
// The legend has those of the keys that a row uses.
func (s *sheet) estimates(x axis, rows []estimate, keys ...key) chart {
	keys = slices.DeleteFunc(keys, func(k key) bool {
		return !slices.ContainsFunc(rows, func(row estimate) bool { return row.look == k.look })
	})
	if slices.ContainsFunc(rows, func(row estimate) bool { return row.interval.Defined() }) {
		keys = append(keys, key{text: "95% interval", line: pen(blue, 1.1)})
	}
	if slices.ContainsFunc(rows, func(row estimate) bool { return row.reference.Defined() }) {
		keys = append(keys, key{text: "cast only", look: castOnlyLook()})
	}
	s.legend(keys...)
	var labels []string
	for _, row := range rows {
		labels = append(labels, row.label)
	}
	x.grid = true
	c := s.crop(0, 22, 0, 0).chart(x, names(labels, 125).downwards())
	for i, row := range rows {
		y := -float64(i)
		if row.interval.Defined() {
			c.line(pen(row.look.hue(), 1.1), c.at(float64(row.interval[0]), y), c.at(float64(row.interval[1]), y))
		}
		if row.reference.Defined() {
			c.mark(castOnlyLook(), c.at(float64(row.reference), y), 2.1)
		}
		if !row.value.Defined() {
			continue
		}
		c.mark(row.look, c.at(float64(row.value), y), 2.4)
		at := vg.Point{X: s.Max.X, Y: c.at(0, y).Y}
		s.FillText(lettering(labelSize+0.5, ink, text.XRight), at, narrative.Minus(narrative.Decimal(row.value)))
		for _, version := range row.versions {
			c.row(version, y)
		}
	}
	return c
}

// pairLabel names two versions in little room.
func (g *Gallery) pairLabel(a, b string) string { return g.study.Name(a) + " – " + g.study.Name(b) }

// likeness shows the RV of each pair under one distance, or of the most and the least alike pairs.
func (g *Gallery) likeness(series narrative.Series) []Figure {
	var rows []estimate
	for _, c := range narrative.Extremes(series.Comparisons, shownEnds) {
		rows = append(rows, g.rvEstimate(c, g.pairLabel(c.A, c.B), c.A, c.B))
	}
	caption := "The RV of each pair, the most alike first."
	if between := len(series.Comparisons) - len(rows); between > 0 {
		gap := estimate{label: english.Count(between, "other pair") + " …", value: result.None(),
			interval: result.NoInterval(), reference: result.None()}
		rows = slices.Insert(rows, shownEnds, gap)
		caption = fmt.Sprintf("The RV of the %d most alike and the %d least alike of the %s.",
			shownEnds, shownEnds, english.Count(len(series.Comparisons), "pair"))
	}
	f := Figure{Kind: "likeness", About: []string{series.Label}, Caption: caption}
	return rvFigure(f, g.study.DistanceTitle(series.Label), rows)
}

// likenessOfOnePair shows the RV of the only pair under each distance.
func (g *Gallery) likenessOfOnePair(c *result.Comparison) []Figure {
	var rows []estimate
	for _, series := range g.study.Series {
		if d := series.Comparisons[0]; d.A == c.A && d.B == c.B && len(rows) < mostEstimates {
			rows = append(rows, g.rvEstimate(d, g.study.DistanceTitle(series.Label)))
		}
	}
	f := Figure{Kind: "likeness", About: []string{c.A, c.B}, Caption: "The RV of the two versions under each distance."}
	return rvFigure(f, g.study.PairName(c), rows)
}

func dominatedKey() key {
	return key{text: "RV that a few nodes decide", look: hollow(circle, blue)}
}

func (g *Gallery) rvEstimate(c *result.Comparison, label string, versions ...string) estimate {
	row := estimate{label, versions, c.RV, c.RVInterval, solid(circle, blue), c.RVCastOnly}
	if g.study.Dominated(c) {
		row.look = dominatedKey().look
	}
	return row
}

func rvFigure(f Figure, subject string, rows []estimate) []Figure {
	f.Title, f.OfVersions = "How alike the versions are: "+subject, true
	if slices.ContainsFunc(rows, func(row estimate) bool { return row.interval.Defined() }) {
		f.Caption += " Lines are 95% intervals."
	}
	if slices.ContainsFunc(rows, func(row estimate) bool { return row.reference.Defined() }) {
		f.Caption += " " + narrative.Statistic("rv_cast_only").Explanation
	}
	return []Figure{f.of(estimatesHeight(len(rows)), func(s *sheet) {
		s.heading("How alike the versions are", subject)
		x := axis{span: span{-0.02, 1.02}, label: "RV (1 means identical)"}
		s.estimates(x, rows, key{text: "RV", look: solid(circle, blue)}, dominatedKey())
	})}
}

// differences shows by how much one pair is more alike than another.
func (g *Gallery) differences(series narrative.Series) []Figure {
	differences := slices.DeleteFunc(slices.Clone(g.study.Differences), func(d result.Difference) bool {
		return d.Label != series.Label || !d.Interval.Defined()
	})
	if len(differences) == 0 {
		return nil
	}
	caption := "The RV of one pair less that of another. Where the interval reaches 0, their order is undecided."
	if len(differences) > mostEstimates {
		caption += fmt.Sprintf(" These are the first %d of the %s, from the most alike pair down.",
			mostEstimates, english.Count(len(differences), "difference"))
		differences = differences[:mostEstimates]
	}
	decided := key{text: "beyond noise", look: solid(circle, blue)}
	undecided := key{text: "undecided", look: hollow(circle, slate)}
	var rows []estimate
	values := noSpan().with(0)
	for _, d := range differences {
		row := estimate{value: d.RV, interval: d.Interval, look: undecided.look, reference: result.None()}
		row.label = g.pairLabel(d.Closer.A, d.Closer.B) + " over " + g.pairLabel(d.Farther.A, d.Farther.B)
		if d.Interval[0] > 0 {
			row.look = decided.look
		}
		rows, values = append(rows, row), values.with(float64(d.Interval[0]), float64(d.Interval[1]))
	}
	f := g.figureOf(series, "differences", "Which pairs are closer", caption)
	return []Figure{f.of(estimatesHeight(len(rows)), func(s *sheet) {
		s.heading("Which pairs are closer", g.study.DistanceTitle(series.Label))
		c := s.estimates(axis{span: values.padded(0.05), label: "difference in RV"}, rows, decided, undecided)
		c.line(pen(ink, 0.5), c.vertical(0)...)
	})}
}
