package narrative

import (
	"iter"
	"slices"

	"rvf/framework/result"
	"rvf/internal/english"
)

// Table is a table for people to read: in the terminal, on the page and in LaTeX.
type Table struct {
	// Key says what kind of table this is, as "scores".
	Key            string
	Title, Caption string
	Columns        []Column
	Rows           [][]Cell
	// Brief is the number of rows that the terminal shows. With 0 it leaves the table out.
	Brief int
	// Comparisons holds each row's comparison, in a table of comparisons.
	Comparisons []*result.Comparison
}

// Data is a whole table for programs to read, whose rows are made as they are written.
type Data struct {
	// Key names the file, and About says what each row is, as "One row for each pair and distance."
	Key, About string
	Columns    []Column
	// Rows gives a Value for each numeric column and a Text for each other. It reuses its slice.
	Rows iter.Seq[[]Cell]
}

// Column heads a column.
type Column struct {
	// Key is the column's name in Data, and Title its name in a Table. With no such name, it is left out there.
	Key, Title string
	// Explanation is one or more whole sentences.
	Explanation string
	Numeric     bool
	// Minor columns are dropped, from the left, where a table is too wide for the terminal.
	Minor bool
}

// Cell is a text and, in a numeric column, the value to sort by.
type Cell struct {
	Text  string
	Value result.Number
	// Node or Version is the full name of what the cell stands for, if anything.
	Node, Version string
}

// Field is a column with the way to fill it from a T.
type Field[T any] struct {
	Column
	// Cell gives what people read.
	Cell func(T) Cell
	// Value gives a numeric column's number, without the cost of formatting it.
	Value func(T) result.Number
}

// As gives the field its name in Data.
func (f Field[T]) As(key string) Field[T] {
	f.Key = key
	return f
}

// Explained gives the field its explanation.
func (f Field[T]) Explained(explanation string) Field[T] {
	f.Explanation = explanation
	return f
}

// Optional makes the column Minor.
func (f Field[T]) Optional() Field[T] {
	f.Minor = true
	return f
}

// Words is a column of text.
func Words[T any](title string, of func(T) string) Field[T] {
	return Field[T]{Column: Column{Title: title}, Cell: func(row T) Cell { return Cell{Text: of(row)} }}
}

// NodeNames is a column of nodes.
func NodeNames[T any](title string, of func(T) string) Field[T] {
	return Field[T]{Column: Column{Title: title}, Cell: func(row T) Cell {
		return Cell{Text: of(row), Node: of(row)}
	}}
}

// VersionNames is a column of versions. People read their short names, and Data has the full ones.
func VersionNames[T any](s *Study, title string, of func(T) string) Field[T] {
	return Field[T]{Column: Column{Title: title}, Cell: func(row T) Cell {
		return Cell{Text: s.Name(of(row)), Version: of(row)}
	}}
}

// Numbers is a column of numbers in a given format.
func Numbers[T any](title string, format func(result.Number) string, of func(T) result.Number) Field[T] {
	return Field[T]{Column: Column{Title: title, Numeric: true}, Value: of, Cell: func(row T) Cell {
		return Cell{Text: format(of(row)), Value: of(row)}
	}}
}

// Counts is a column of whole numbers.
func Counts[T any](title string, of func(T) int) Field[T] {
	format := func(n result.Number) string { return english.Integer(int(n)) }
	return Numbers(title, format, func(row T) result.Number { return result.Number(of(row)) })
}

// Intervals is one column for people, and the columns key_low and key_high in Data.
func Intervals[T any](key string, of func(T) result.Interval) []Field[T] {
	shown := Field[T]{Column: Column{Title: "95% interval", Numeric: true}, Cell: func(row T) Cell {
		return Cell{Text: Range(of(row)), Value: of(row)[0]}
	}}
	shown.Value = func(row T) result.Number { return of(row)[0] }
	high := Numbers("", Decimal, func(row T) result.Number { return of(row)[1] })
	return []Field[T]{
		shown.As(key + "_low").Explained(intervalMeaning),
		high.As(key + "_high").Explained("The upper end of that interval."),
	}
}

// Tabulate makes a Table of the fields that have a Title, with a row for each item.
func Tabulate[T any](items []T, fields ...Field[T]) Table {
	t := Table{Rows: make([][]Cell, len(items))}
	for _, field := range fields {
		if field.Title == "" {
			continue
		}
		t.Columns = append(t.Columns, field.Column)
		for i, item := range items {
			t.Rows[i] = append(t.Rows[i], field.Cell(item))
		}
	}
	return t
}

// Titled gives a table its key, title and caption.
func (t Table) Titled(key, title, caption string) Table {
	t.Key, t.Title, t.Caption = key, title, caption
	return t
}

// Briefly has the terminal show the table's first rows.
func (t Table) Briefly(rows int) Table {
	t.Brief = rows
	return t
}

// Stream makes Data of the fields that have a Key, with a row for each item.
func Stream[T any](key string, items iter.Seq[T], fields ...Field[T]) Data {
	fields = slices.DeleteFunc(slices.Clone(fields), func(f Field[T]) bool { return f.Key == "" })
	data := Data{Key: key}
	for _, field := range fields {
		data.Columns = append(data.Columns, field.Column)
	}
	data.Rows = func(yield func([]Cell) bool) {
		row := make([]Cell, len(fields))
		for item := range items {
			for i := range fields {
				row[i] = fields[i].exact(item)
			}
			if !yield(row) {
				return
			}
		}
	}
	return data
}

// Described says what the data's rows are.
func (d Data) Described(about string) Data {
	d.About = about
	return d
}

// exact gives a cell as Data holds it.
func (f *Field[T]) exact(item T) Cell {
	if f.Numeric {
		return Cell{Value: f.Value(item)}
	}
	cell := f.Cell(item)
	if cell.Version != "" {
		cell.Text = cell.Version
	}
	return cell
}
