package narrative

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rvf/framework/result"
	"rvf/internal/english"
)

// mostRows bounds a table for people, so that a page stays quick to open.
const mostRows = 2000

const daggerMeaning = dagger + " marks an RV in which a few minor nodes have much of the say."

// scores tabulates some statistics of some comparisons. It leaves out those that have nothing to say.
func (s *Study) scores(rows []comparison, keys []string) Table {
	fields := s.identify(rows)
	for _, field := range each(keys, Statistic) {
		informative := func(c comparison) bool { return field.Value(c).Defined() }
		switch field.Key {
		case "rv":
			field.Cell = func(c comparison) Cell { return Cell{Text: s.marked(c), Value: c.RV} }
		case "p_adjusted":
			informative = adjusted
		}
		if slices.ContainsFunc(rows, informative) {
			fields = append(fields, field)
		}
	}
	table := Tabulate(rows, fields...)
	table.Comparisons = rows
	return table
}

// identify gives the columns that tell the rows apart: the versions, the distance or both.
func (s *Study) identify(rows []comparison) (fields []Field[comparison]) {
	severalPairs := slices.ContainsFunc(rows, func(c comparison) bool { return pairOf(c) != pairOf(rows[0]) })
	severalDistances := slices.ContainsFunc(rows, func(c comparison) bool { return c.Label != rows[0].Label })
	if severalPairs {
		fields = append(fields,
			VersionNames(s, "A", func(c comparison) string { return c.A }),
			VersionNames(s, "B", func(c comparison) string { return c.B }))
	}
	if severalDistances || !severalPairs {
		fields = append(fields, Words("distance", func(c comparison) string { return s.DistanceTitle(c.Label) }))
	}
	return fields
}

// explain joins the explanations of those of the given columns that a table has.
func explain(t Table, keys ...string) string {
	columns := where(t.Columns, func(column Column) bool { return slices.Contains(keys, column.Key) })
	return strings.Join(each(columns, func(column Column) string { return column.Explanation }), " ")
}

// Rows returns the comparisons for a table of about limit rows: all, or each distance's Extremes.
func (s *Study) Rows(limit int) (rows []*result.Comparison, note string) {
	ends := max(1, limit/max(1, 2*len(s.Series)))
	for _, series := range s.Series {
		if len(s.Comparisons) <= limit {
			rows = append(rows, series.Comparisons...)
		} else {
			rows = append(rows, Extremes(series.Comparisons, ends)...)
		}
	}
	if len(rows) < len(s.Comparisons) {
		note = fmt.Sprintf("Of %s, these are the %s of highest and of lowest RV under each distance; "+
			"the csv report has all.", english.Count(len(s.Comparisons), "comparison"), english.Integer(ends))
	}
	return rows, note
}

// subject says what all the rows of a table of comparisons have in common.
func (s *Study) subject(rows []comparison) string {
	switch {
	case len(rows) == 0:
		return ""
	case MostPairs(s.Series) == 1 && len(Pairs(s.Series, Any)) == 1:
		return fmt.Sprintf("A is %s, and B is %s.", s.Name(rows[0].A), s.Name(rows[0].B))
	case len(s.Series) == 1:
		return "All are under " + s.DistancePhrase(rows[0].Label) + "."
	}
	return ""
}

// ScoreTable gives RV and what must stand beside it, for about limit comparisons.
func (s *Study) ScoreTable(limit int) Table {
	rows, note := s.Rows(limit)
	table := s.scores(rows, scoreKeys())
	caption := said(s.subject(rows), note, explain(table, "rv", "rv_cast_only", "r", "p", "p_adjusted"))
	if slices.ContainsFunc(rows, s.Dominated) {
		caption = append(caption, daggerMeaning)
	}
	return table.Titled("comparisons", "RV of each pair", strings.Join(caption, " "))
}

// TermTable gives the five terms and their sum, for about limit comparisons.
func (s *Study) TermTable(limit int) Table {
	rows, note := s.Rows(limit)
	keys := append(each(TermStatistics(), func(f Field[comparison]) string { return f.Key }), "dissimilarity")
	caption := said(s.subject(rows), note, Statistic("dissimilarity").Explanation,
		"A negative term offsets the others.")
	return s.scores(rows, keys).Titled("terms", "The five terms of each pair", strings.Join(caption, " "))
}

func (s *Study) everyComparison() Section {
	return Section{Key: "comparisons", Title: "Every comparison", Folded: true, Tables: []Table{s.ScoreTable(mostRows)}}
}

func (s *Study) everyTerm() Section {
	table := s.TermTable(mostRows)
	if !slices.ContainsFunc(table.Comparisons, HasTerms) {
		return Section{}
	}
	meanings := each(TermStatistics(), func(f Field[comparison]) string { return f.Explanation })
	return Section{Key: "terms", Title: "The five terms", Folded: true, Tables: []Table{table}, Items: meanings}
}

func (s *Study) comparisonData() Data {
	rows := func(yield func(comparison) bool) {
		for i := range s.Comparisons {
			if !yield(&s.Comparisons[i]) {
				return
			}
		}
	}
	dominated := func(c comparison) string { return strconv.FormatBool(s.Dominated(c)) }
	fields := slices.Concat(
		[]Field[comparison]{
			Words("", func(c comparison) string { return c.A }).As("a"),
			Words("", func(c comparison) string { return c.B }).As("b"),
			Words("", func(c comparison) string { return c.Label }).As("distance"),
		},
		Statistics(),
		[]Field[comparison]{
			Words("", dominated).As("dominated").
				Explained("Whether a few minor nodes have much of the say in this RV."),
		})
	return Stream("comparisons", rows, s.recorded(fields)...).
		Described("One row for each pair of versions, A and B, under each distance.")
}
