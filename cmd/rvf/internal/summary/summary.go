// Package summary writes a result for the terminal, at a length in proportion to it.
package summary

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
	"rvf/internal/english"
)

const (
	mostInFull   = 3  // distances of a single pair told in sentences
	mostRows     = 30 // of one table
	mostTables   = 4
	mostWarnings = 8
)

// Write writes the summary, with the warnings but not the failures.
func Write(w io.Writer, r *result.Result) error {
	s, out := narrative.New(r), &page{}
	pairs := narrative.MostPairs(s.Series)
	out.paragraph("", s.Title()+": "+s.Scope())
	switch {
	case pairs == 0:
		out.section("No comparison could be made.")
	case len(r.Comparisons) == len(s.Series) && len(s.Series) <= mostInFull:
		for _, pair := range narrative.Pairs(s.Series, narrative.Any) {
			inFull(out, pair)
		}
	case pairs < len(s.Series) && pairs <= mostTables && len(s.Series) <= mostRows:
		for _, pair := range narrative.Pairs(s.Series, narrative.Any) {
			byDistance(out, pair)
		}
	case len(s.Series) <= mostTables:
		for _, series := range s.Series {
			byPair(out, series)
		}
	default:
		out.section("Medians over the pairs")
		out.table(narrative.Medians(s.Series[:min(mostRows, len(s.Series))]))
		out.more(len(s.Series)-mostRows, "distance")
	}
	for _, sweep := range s.Sweeps() {
		out.section(narrative.Trend(sweep))
	}
	out.section(s.Agreement())
	if slices.ContainsFunc(r.Comparisons, func(c result.Comparison) bool { return c.Shared > 0 }) {
		out.section(narrative.Key)
	}
	out.section(s.SkippedTest())
	warnings(out, r.Warnings)
	_, err := io.WriteString(w, out.String())
	return err
}

// inFull tells all about one pair.
func inFull(out *page, pair narrative.Pair) {
	if pair.SameCast() {
		out.section(narrative.Cast(pair[0]))
	}
	for _, c := range pair {
		out.section(c.Label)
		out.paragraph(indent, fmt.Sprintf("RV %s   cast only %s   r %s   p %s", narrative.Decimal(c.RV),
			narrative.Decimal(c.RVCastOnly), narrative.Decimal(c.Relational.R), narrative.Probability(c.Relational.P)))
		if !pair.SameCast() {
			out.paragraph(indent, narrative.Cast(c))
		}
		if c.Shared == 0 {
			continue
		}
		out.blank()
		out.paragraph(indent, narrative.Likeness(c)+" "+narrative.Relations(c))
		if narrative.HasTerms(c) && !narrative.Identical(c) {
			out.blank()
			out.paragraph(indent, "The difference, −ln RV = "+narrative.Decimal(c.Dissimilarity)+", is the sum of five terms:")
			type term = narrative.Term
			out.table(narrative.Tabulate(narrative.Terms(c),
				narrative.Numbers("", narrative.Decimal, func(t term) result.Number { return t.Value }),
				narrative.Words("", func(t term) string { return t.Name }),
				narrative.Words("", func(t term) string { return t.Gloss })))
		}
		if who := narrative.Who(c); who != "" {
			out.blank()
			out.paragraph(indent, who)
		}
	}
}

func largestTerm() narrative.Field[*result.Comparison] {
	return narrative.Words("differ most in", func(c *result.Comparison) string {
		term, ok := narrative.LargestTerm(c)
		if !ok {
			return english.Missing
		}
		return term.Name
	})
}

// byDistance gives one pair a row for each distance.
func byDistance(out *page, pair narrative.Pair) {
	if pair.SameCast() {
		out.section(narrative.Cast(pair[0]))
	} else {
		out.section(narrative.PairName(pair[0]))
	}
	out.blank()
	out.table(narrative.Scores(pair, largestTerm()))
}

// byPair gives one distance a row for each pair, or for those at either end.
func byPair(out *page, series narrative.Series) {
	out.section(series.Label)
	out.paragraph(indent, strings.Join(narrative.Overview(series), " "))
	out.blank()
	rows := series.Comparisons
	if len(rows) > mostRows {
		out.paragraph(indent, "The 5 pairs of highest RV, and the 5 of lowest:")
		rows = narrative.Extremes(rows, 5)
	} else if series.Corpus != nil { // other choices of pairs have an order of their own
		rows = narrative.Extremes(rows, mostRows)
	}
	out.table(narrative.Scores(rows, largestTerm()))
	if top := narrative.Extremes(rows, 1)[0]; len(rows) > 1 && narrative.Who(top) != "" {
		out.blank()
		out.paragraph(indent, "Between "+narrative.PairName(top)+", t"+narrative.Who(top)[1:])
	}
}

// warnings shows the first few, taking each kind in turn so that none hides another.
func warnings(out *page, all []result.Notice) {
	if len(all) == 0 {
		return
	}
	out.section("Warnings")
	for _, notice := range narrative.Varied(all, mostWarnings) {
		out.item(notice.Message)
	}
	out.more(len(all)-mostWarnings, "warning")
}
