package iocsv

import (
	"slices"
	"strings"
	"unicode"

	"rvf/framework/read/table"
	"rvf/framework/sdk"
)

// matrixShape says which names a matrix has around its numbers.
type matrixShape struct {
	header, rowNames bool
	rowNumbers       bool // a first column that names nothing
}

// findMatrix tells a matrix from an edge list, for which it returns nil.
func findMatrix(r *table.Reader, options sdk.Options) (*matrixShape, error) {
	layout := options.String("layout")
	if layout == "edges" || r.Header.Cells != nil || options.String("source") != "" {
		return nil, nil
	}
	forced := layout == "matrix"
	r.SkipTitles(titlesAboveMatrix(r.Sample))
	first, rows := r.Sample[0], r.Sample[1:]
	// Enough cells to tell numbers from names, however wide the matrix.
	const judged = 50
	mostlyNumbers := func(rows []table.Row, from, to int) bool {
		numbers, words := countNumbers(rows, from, to)
		return numbers > words || words == 0
	}
	if !forced && (len(rows) == 0 || !mostlyNumbers(rows, 1, 2) && r.Sample[1].Cell(1) != "-" || !mostlyNumbers(rows, 1, judged)) {
		return nil, nil
	}
	width := len(first.Cells)
	square := func(rows, columns int) bool { return r.Whole && rows == columns || !r.Whole && rows <= columns }
	header, given := options["header"].(bool)
	if !given {
		header = first.Cell(0) == "" && !mostlyEmpty(rows) || !mostlyNumbers(r.Sample[:1], 1, judged) ||
			!table.IsNumber(first.Cell(0)) && width > 3 && namesRows(first, rows) ||
			numbersColumns(first) && width > 4 && square(len(rows), width)
	}
	numericRows := mostlyNumbers(rows, 0, 1)
	switch {
	case header && !numbersColumns(first) && namesRows(first, rows):
		return &matrixShape{header: true, rowNames: true}, nil
	case header && numericRows && first.Cell(0) != "" && (forced || square(len(rows), first.Width()) && (width > 4 || zeroDiagonal(rows, 0))):
		return &matrixShape{header: true}, nil
	case header && numericRows && first.Cell(0) == "" && square(len(rows), first.Width()-1) && (width > 5 || zeroDiagonal(rows, 1)):
		return &matrixShape{header: true, rowNumbers: true}, nil
	case header && forced:
		return &matrixShape{header: true, rowNames: true}, nil
	case header && first.Cell(0) == "" && !numericRows:
		return nil, sdk.Errorf(first.Line, "the rows of this matrix (%s, …) are not named as its columns (%s); give both the same names, or set the option layout to matrix if they are two kinds of node", quote(rows[0].Cell(0)), list(first.Cells[1:]))
	case header:
		return nil, nil
	case !numericRows:
		if forced || square(len(r.Sample), width-1) && (width > 4 || zeroDiagonal(r.Sample, 1)) {
			return &matrixShape{rowNames: true}, nil
		}
		return nil, nil
	}
	return findBareMatrix(r, forced)
}

// titlesAboveMatrix counts the rows, such as one of groups, above a header with an empty corner.
func titlesAboveMatrix(rows []table.Row) int {
	const most = 5
	for i, row := range rows[:min(most+1, len(rows))] {
		if row.Cell(0) == "" && !table.IsNumber(row.Cell(1)) && namesRows(row, rows[i+1:]) {
			return i
		}
	}
	return 0
}

// findBareMatrix judges a table of nothing but numbers, which in up to four
// columns may be an edge list between numbered nodes.
func findBareMatrix(r *table.Reader, forced bool) (*matrixShape, error) {
	first := r.Sample[0]
	even := !slices.ContainsFunc(r.Sample, func(row table.Row) bool { return len(row.Cells) != len(first.Cells) })
	if forced || even && (first.Width() > 4 || len(first.Cells) > 4 && first.Cell(0) == "") {
		return &matrixShape{}, nil
	}
	if size := len(r.Sample); !r.Whole || size != first.Width() && size != len(first.Cells) {
		return nil, nil
	}
	if zeroDiagonal(r.Sample, 0) {
		return &matrixShape{}, nil
	}
	return nil, sdk.Errorf(first.Line, "these %d rows of numbers may be a matrix or an edge list; add a header, or set the option layout to matrix or edges", len(r.Sample))
}

// mostlyEmpty reports whether a first column is too empty to hold the rows' names.
func mostlyEmpty(rows []table.Row) bool {
	numbers, words := countNumbers(rows, 0, 1)
	return numbers+words < len(rows)
}

func zeroDiagonal(rows []table.Row, offset int) bool {
	for i, row := range rows {
		value, _ := new(table.Numbers).Parse([]byte(row.Cell(i+offset)), 0)
		if value != 0 {
			return false
		}
	}
	return true
}

// namesRows reports whether the first column holds distinct names, most of
// which head a column, or among which most columns' names are.
func namesRows(header table.Row, rows []table.Row) bool {
	if len(rows) == 0 {
		return false
	}
	columns := map[string]bool{}
	for _, name := range header.Cells {
		columns[nameKey(name)] = name != ""
	}
	seen, shared := map[string]bool{}, 0
	for _, row := range rows {
		if name := row.Cell(0); !seen[name] {
			if seen[name] = true; columns[nameKey(name)] {
				shared++
			}
		}
	}
	if table.IsNumber(rows[0].Cell(0)) && shared < len(seen) && len(seen) >= header.Width() {
		return false // the row numbers of an edge list whose columns are numbered too
	}
	return 2*shared > min(len(rows), header.Width()-1) && 2*len(seen) > len(rows) && shared > 1
}

// nameKey undoes what R does to the names of columns: Mr..Ed for Mr. Ed, X7 or
// V7 for 7. See mayBeMangled.
func nameKey(name string) string {
	if len(name) > 1 && (name[0] == 'X' || name[0] == 'V') && name[1] >= '0' && name[1] <= '9' {
		name = name[1:]
	}
	if key := table.Key(name); key != "" {
		return key
	}
	return name
}

// mayBeMangled reports whether R could have written a column's name, which it could not for CD4+.
func mayBeMangled(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune("._ ", r)
	})
}
