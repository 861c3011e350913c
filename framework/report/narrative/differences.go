package narrative

import (
	"cmp"
	"fmt"
	"slices"

	"rvf/framework/result"
	"rvf/internal/english"
)

// toldSteps is the most pairs whose whole order is told, step by step.
const toldSteps = 4

type difference = result.Difference

// decided reports whether a difference is beyond noise, and beyond rounding.
func decided(d difference) bool { return d.Interval.Defined() && d.Interval[0] > 0 && !tied(d.RV) }

// differencesUnder returns one distance's differences that have an interval.
func (s *Study) differencesUnder(label string) []difference {
	return where(s.Differences, func(d difference) bool { return d.Label == label && d.Interval.Defined() })
}

// order says whether the order of the pairs is beyond noise: all of it for a few pairs, or else its top.
func (s *Study) order(series Series) (sentences []string) {
	differences := s.differencesUnder(series.Label)
	// Where a pair's replicates failed, the other differences are not the steps of the whole order.
	lacksInterval := func(d difference) bool { return d.Label == series.Label && !d.Interval.Defined() }
	if len(differences) == 0 || slices.ContainsFunc(s.Differences, lacksInterval) {
		return said(roughOrder(series))
	}
	// Differences are ordered by rank, so that each pair's first is with the next pair.
	steps := slices.CompactFunc(slices.Clone(differences), func(a, b difference) bool { return a.Closer == b.Closer })
	bottom := ""
	if len(series.Comparisons) > toldSteps {
		if !decided(steps[len(steps)-1]) {
			bottom = "The gap between the two least alike pairs could be noise."
		}
		steps = steps[:1]
	}
	if len(differences) > 1 && !slices.ContainsFunc(differences, decided) {
		widest := slices.MaxFunc(differences, func(a, b difference) int { return cmp.Compare(a.RV, b.RV) })
		return said("Their order is undecided: even the largest difference, " + amount(widest) + ", could be noise.")
	}
	sentences = each(steps, s.tellDifference)
	// Where no step is sure, the top pair's first sure lead is. Among many pairs, one would be so by chance.
	sureLead := find(differences, func(d difference) bool { return d.Closer == steps[0].Closer && decided(d) })
	fewPairs := len(series.Comparisons) <= findingRows
	if sureLead != nil && fewPairs && !slices.ContainsFunc(steps, decided) {
		sentences = slices.Insert(sentences, 0, s.tellDifference(*sureLead))
	}
	return append(sentences, said(bottom)...)
}

// roughOrder says what can be said of the lead without the differences' own intervals.
func roughOrder(series Series) string {
	ranked := Extremes(series.Comparisons, 2)
	first, second := ranked[0].RVInterval, ranked[1].RVInterval
	switch {
	case !first.Defined() || !second.Defined():
		return "Without intervals, it is not known whether this order is beyond noise."
	case first[0] <= second[1]:
		return "The intervals of the two most alike pairs overlap, so their order may be noise."
	}
	return ""
}

func amount(d difference) string {
	places := placesFor(d.Interval)
	return Minus(fmt.Sprintf("%s (95%% interval %s)", fixed(d.RV, places), Range(d.Interval)))
}

func (s *Study) tellDifference(d difference) string {
	common, ok := commonVersion(d.Closer, d.Farther)
	if !ok {
		if decided(d) {
			return fmt.Sprintf("%s are more alike than %s, by %s, which is beyond noise.",
				s.both(d.Closer), s.both(d.Farther), amount(d))
		}
		return fmt.Sprintf("Whether %s are more alike than %s is undecided: the difference is %s.",
			s.both(d.Closer), s.both(d.Farther), amount(d))
	}
	closer, farther := s.Name(other(d.Closer, common)), s.Name(other(d.Farther, common))
	if decided(d) {
		return fmt.Sprintf("%s is closer to %s than %s is, by %s, which is beyond noise.",
			closer, s.Name(common), farther, amount(d))
	}
	return fmt.Sprintf("Whether %s or %s is closer to %s is undecided: the difference is %s.",
		closer, farther, s.Name(common), amount(d))
}

func commonVersion(p, q result.Pair) (string, bool) {
	for _, version := range []string{p.A, p.B} {
		if version == q.A || version == q.B {
			return version, true
		}
	}
	return "", false
}

// other returns the version of a pair that is not the given one.
func other(p result.Pair, version string) string {
	if p.A == version {
		return p.B
	}
	return p.A
}

func (s *Study) differenceFields() []Field[difference] {
	verdict := func(d difference) string {
		switch {
		case !d.Interval.Defined():
			return ""
		case decided(d):
			return "beyond noise"
		}
		return "undecided"
	}
	return slices.Concat(
		[]Field[difference]{
			Words("", func(d difference) string { return d.Label }).As("distance"),
			Words("", func(d difference) string { return d.Closer.A }).As("closer_a"),
			Words("", func(d difference) string { return d.Closer.B }).As("closer_b"),
			Words("", func(d difference) string { return d.Farther.A }).As("farther_a"),
			Words("", func(d difference) string { return d.Farther.B }).As("farther_b"),
			Words("more alike", func(d difference) string { return s.both(d.Closer) }),
			Words("less alike", func(d difference) string { return s.both(d.Farther) }),
			Numbers("difference in RV", Decimal, func(d difference) result.Number { return d.RV }).As("difference"),
			Numbers("", Decimal, func(d difference) result.Number { return d.SE }).As("difference_se"),
		},
		Intervals("difference", func(d difference) result.Interval { return d.Interval }),
		[]Field[difference]{Words("order", verdict).As("order")})
}

// differences tabulates the differences under the headline's distance.
func (s *Study) differences() Section {
	headline := s.Headline()
	if headline == nil {
		return Section{}
	}
	rows := s.differencesUnder(headline.Label)
	caption := fmt.Sprintf("%s under %s. An order is beyond noise where the whole interval is above 0. "+
		"Each interval stands alone, so among many a few may clear 0 by chance.",
		english.Count(len(rows), "difference"), s.DistancePhrase(headline.Label))
	table := Tabulate(atMost(mostRows, rows), s.differenceFields()...)
	return Section{Key: "differences", Title: "Which pairs are more alike", Label: headline.Label, Folded: true,
		Tables: []Table{table.Titled("differences", "Differences between pairs", caption)}}
}

func (s *Study) differenceData() Data {
	return Stream("differences", slices.Values(s.Differences), s.differenceFields()...).
		Described("One row for each two pairs that were set against each other: the RV of the closer pair " +
			"less that of the farther, with its standard error and its 95% interval.")
}
