// Package table reads delimited text as people save and type it: with any usual
// separator, line end and decimal mark, and with titles, comments and empty rows.
// Faults in the content are *fault.Error values, which leave the file's name to the caller.
package table

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"rvf/framework/read/fault"
)

// Options says what is known of a table. The zero value detects all but a header.
type Options struct {
	// Separator is one of Separators, or empty to detect it.
	Separator string
	// Decimal is "point", "comma", or empty to tell it from each column.
	Decimal  string
	Encoding string
	// Sheet chooses among the sheets of a workbook.
	Sheet string
	// IsHeader recognises the header among the first rows; those above it are
	// titles. See AnyOf. Where it finds none, a header is left as the first row.
	IsHeader func(cells []string) bool
	// Spaces lets blanks separate the cells where nothing else does. Leave it
	// unset if the table may be one column of names.
	Spaces bool
	// Ragged says that rows differ in length by design, so that a first row of
	// one cell is no title.
	Ragged bool
	// KeepNA makes text of the marks for a missing value, such as NA. See IsMissing.
	KeepNA bool
}

// Row is a row that is not empty. Its cells are trimmed.
type Row struct {
	Line  int
	Cells []string
}

// Cell returns a cell, or "" where the row has no such column.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Width counts the cells up to the last that is not empty.
func (r Row) Width() int {
	width := len(r.Cells)
	for width > 0 && r.Cells[width-1] == "" {
		width--
	}
	return width
}

// Column returns the index of the cell with the first of these names that the
// row has, compared by Key, or -1.
func (r Row) Column(names ...string) int {
	for _, name := range names {
		if i := slices.Index(r.Cells, name); i >= 0 && name != "" {
			return i
		}
		key := Key(name)
		if i := slices.IndexFunc(r.Cells, func(cell string) bool { return Key(cell) == key }); i >= 0 && key != "" {
			return i
		}
	}
	return -1
}

// Key reduces a column's name to its letters and digits, in lower case.
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(name))
}

// IsTotal reports whether a name is an English word for a sum.
func IsTotal(name string) bool {
	return slices.Contains([]string{"total", "totals", "sum", "grandtotal"}, Key(name))
}

// AnyOf recognises a header by one of its names.
func AnyOf(names ...string) func(cells []string) bool {
	return func(cells []string) bool { return Row{Cells: cells}.Column(names...) >= 0 }
}

// Table is a whole table. Use a Reader for one that may be large.
type Table struct {
	Layout
	Rows []Row
}

// Read reads a whole table. A missing-value mark becomes an empty cell.
func Read(path string, o Options) (*Table, error) {
	r, err := Open(path, o)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	t := &Table{}
	for r.Next() {
		row := r.row()
		for i := range row.Cells {
			if r.Missing(i) {
				row.Cells[i] = ""
			}
		}
		if row.Width() > 0 {
			t.Rows = append(t.Rows, row)
		}
	}
	t.Layout = r.Layout
	return t, r.Err()
}

// Numbers returns a column's finite numbers, with NaN for an empty cell.
func (t *Table) Numbers(column int) ([]float64, error) {
	numbers := t.NewNumbers()
	values := make([]float64, len(t.Rows))
	for i, row := range t.Rows {
		cell, ok := row.Cell(column), true
		if values[i] = math.NaN(); cell != "" {
			values[i], ok = numbers.Parse([]byte(cell), row.Line)
		}
		if !ok {
			return nil, fault.Errorf(row.Line, "%.60q is not a finite number; correct the cell", cell)
		}
	}
	return values, numbers.Doubt("")
}
