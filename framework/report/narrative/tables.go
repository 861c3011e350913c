package narrative

import (
	"fmt"
	"slices"

	"rvf/framework/result"
	"rvf/internal/english"
)

// Table is a small table for people to read.
type Table struct {
	Columns []Column
	Rows    [][]Cell
}

// Column heads a table's column.
type Column struct {
	Title   string
	Numeric bool
}

// Cell is a text and, in a numeric column, the value to sort by.
type Cell struct {
	Text  string
	Value result.Number
}

// Field is a column with the way to fill it from a T.
type Field[T any] struct {
	Column
	Cell func(T) Cell
}

// Words is a column of text.
func Words[T any](title string, of func(T) string) Field[T] {
	return Field[T]{Column{title, false}, func(row T) Cell { return Cell{Text: of(row)} }}
}

// Numbers is a column of numbers in a given format.
func Numbers[T any](title string, format func(result.Number) string, of func(T) result.Number) Field[T] {
	return Field[T]{Column{title, true}, func(row T) Cell { return Cell{format(of(row)), of(row)} }}
}

// Counts is a column of whole numbers.
func Counts[T any](title string, of func(T) int) Field[T] {
	return Field[T]{Column{title, true}, func(row T) Cell { return Cell{english.Integer(of(row)), result.Number(of(row))} }}
}

// Tabulate makes a table with a row for each item.
func Tabulate[T any](items []T, fields ...Field[T]) Table {
	t := Table{Rows: make([][]Cell, len(items))}
	for _, field := range fields {
		t.Columns = append(t.Columns, field.Column)
		for i, item := range items {
			t.Rows[i] = append(t.Rows[i], field.Cell(item))
		}
	}
	return t
}

type comparison = *result.Comparison

// identify gives the columns that tell the rows apart: the versions, the distance or both.
func identify(rows []comparison) (fields []Field[comparison]) {
	onePair := !slices.ContainsFunc(rows, func(c comparison) bool { return c.A != rows[0].A || c.B != rows[0].B })
	oneDistance := !slices.ContainsFunc(rows, func(c comparison) bool { return c.Label != rows[0].Label })
	if !onePair || oneDistance {
		fields = append(fields, Words("A", func(c comparison) string { return c.A }), Words("B", func(c comparison) string { return c.B }))
	}
	if !oneDistance {
		fields = append(fields, Words("distance", func(c comparison) string { return c.Label }))
	}
	return fields
}

// Scores tabulates RV with all that must stand beside it, then any further fields.
func Scores(rows []comparison, more ...Field[comparison]) Table {
	fields := append(identify(rows),
		Counts("shared", func(c comparison) int { return c.Shared }),
		Numbers("RV", Decimal, RV), Numbers("cast only", Decimal, CastOnly), Numbers("r", Decimal, R))
	if slices.ContainsFunc(rows, Tested) {
		fields = append(fields, Numbers("p", Probability, func(c comparison) result.Number { return c.Relational.P }))
	}
	if slices.ContainsFunc(rows, func(c comparison) bool { return c.Relational.PAdjusted > c.Relational.P }) {
		fields = append(fields, Numbers("adj. p", Probability, func(c comparison) result.Number { return c.Relational.PAdjusted }))
	}
	return Tabulate(rows, append(fields, more...)...)
}

// TermFields are the five terms and their sum.
func TermFields() (fields []Field[comparison]) {
	for i, term := range Terms(&result.Comparison{A: "A", B: "B"}) {
		fields = append(fields, Numbers(term.Name, Decimal, func(c comparison) result.Number { return TermValues(c)[i] }))
	}
	return append(fields, Numbers("−ln RV", Decimal, func(c comparison) result.Number { return c.Dissimilarity }))
}

// Decomposition tabulates the five terms.
func Decomposition(rows []comparison) Table {
	return Tabulate(rows, append(identify(rows), TermFields()...)...)
}

// Medians tabulates each distance's medians over its pairs.
func Medians(series []Series) Table {
	median := func(title string, of Quantity) Field[Series] {
		return Numbers(title, Decimal, func(s Series) result.Number { return Median(s.Comparisons, of) })
	}
	return Tabulate(series,
		Words("distance", func(s Series) string { return s.Label }),
		Counts("pairs", func(s Series) int { return len(s.Comparisons) }),
		median("median RV", RV), median("cast only", CastOnly), median("r", R),
		Words("r beyond chance", func(s Series) string {
			tested, significant := countTests(s.Comparisons)
			if tested == 0 {
				return "not tested"
			}
			return fmt.Sprintf("%s of %s", english.Integer(significant), english.Integer(tested))
		}))
}

func percent(n result.Number) string { return english.Percent(float64(n)) }

// Nodes tabulates the first nodes of a Detail, by falling share of the difference.
func (s *Study) Nodes(c comparison, limit int) Table {
	type node = result.NodeShare
	weight := func(network string, index func(node) int) Field[node] {
		weights := s.Embedding(network, c.Label).Weights
		return Numbers("weight in "+network, percent, func(n node) result.Number {
			if index(n) < 0 {
				return result.None()
			}
			return result.Number(weights[index(n)])
		})
	}
	return Tabulate(c.Detail.Nodes[:min(limit, len(c.Detail.Nodes))],
		Words("node", func(n node) string { return n.Name }),
		Words("present", func(n node) string { return Presence(c, n) }),
		weight(c.A, func(n node) int { return n.A }), weight(c.B, func(n node) int { return n.B }),
		Numbers("share of 1 − RV", percent, func(n node) result.Number { return result.Number(Part(c, n.Share)) }),
		Numbers("move", Decimal, func(n node) result.Number { return n.Move }))
}

// Changes tabulates the first pairs of nodes of a Detail.
func Changes(c comparison, limit int) Table {
	type pair = result.PairShare
	present := map[string]result.NodeShare{}
	for _, node := range c.Detail.Nodes {
		present[node.Name] = node
	}
	return Tabulate(c.Detail.Pairs[:min(limit, len(c.Detail.Pairs))],
		Words("node", func(p pair) string { return p.First }),
		Words("and node", func(p pair) string { return p.Second }),
		Words("change", func(p pair) string {
			first, second := present[p.First], present[p.Second]
			switch {
			case min(first.A, second.A) < 0 && min(first.B, second.B) < 0:
				return "a pair in neither"
			case first.B < 0 || second.B < 0:
				return "a pair only in " + c.A
			case first.A < 0 || second.A < 0:
				return "a pair only in " + c.B
			case p.A > p.B:
				return "closer in " + c.A
			}
			return "closer in " + c.B
		}),
		Numbers("share of 1 − RV", percent, func(p pair) result.Number { return result.Number(Part(c, p.Share)) }))
}
