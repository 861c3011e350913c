package iocsv

import (
	"math"
	"slices"

	"rvf/framework/read/table"
	"rvf/framework/sdk"
)

// matrixShape says which names a matrix has around its numbers.
type matrixShape struct {
	header, rowNames bool
	rowNumbers       bool // a first column that names nothing
	// guessedNames is set where the first row and column could as well be weights.
	guessedNames bool
}

const (
	// judged is how many columns are enough to tell numbers from names, however wide the matrix.
	judged = 50
	// widestEdgeList is the most columns of numbers that are as likely to be an edge list as a matrix.
	widestEdgeList = 4
)

// outline is the start of a table that may be a matrix.
type outline struct {
	first  table.Row
	rows   []table.Row // below the first
	all    []table.Row
	whole  bool // the table has no other rows
	forced bool // the user says that it is a matrix
}

// findMatrix tells a matrix from an edge list, for which it returns nil.
func findMatrix(r *table.Reader, options sdk.Options) (*matrixShape, error) {
	layout := options.String("layout")
	forced := layout == "matrix"
	if !forced && layout != "" || r.Header.Cells != nil || options.String("source") != "" {
		return nil, nil
	}
	titles, margin := headingsAroundMatrix(r.Sample)
	r.SkipTitles(titles)
	r.SkipColumns(margin)
	o := outline{first: r.Sample[0], rows: r.Sample[1:], all: r.Sample, whole: r.Whole, forced: forced}
	if !forced && !o.holdsNumbers() {
		return nil, nil
	}
	header, given := options["header"].(bool)
	if !given {
		if o.mayLackNames() {
			return o.withBlankDiagonal()
		}
		header = o.hasHeader()
	}
	switch {
	case header:
		return o.belowHeader()
	case o.rowsStartWithNumbers():
		return o.bare()
	case forced || o.isMatrix(o.all, 1, len(o.first.Cells)):
		return &matrixShape{rowNames: true}, nil
	}
	return nil, nil
}

// headingsAroundMatrix counts the rows above a header with an empty corner, and the
// columns to the left of the rows' names. They hold headings, such as those of groups.
func headingsAroundMatrix(rows []table.Row) (titles, margin int) {
	const most = 5
	for i, row := range rows[:min(most+1, len(rows))] {
		corner := slices.IndexFunc(row.Cells, func(cell string) bool { return cell != "" })
		if corner < 1 || corner > most {
			continue
		}
		rest := table.WithoutColumns(rows[i:], corner-1)
		if !mostlyNumbers(rest[:1], 1, judged) && namesRows(rest[0], rest[1:]) {
			return i, corner - 1
		}
	}
	return 0, 0
}

// holdsNumbers is false where the second column holds names, as that of an edge list does.
func (o outline) holdsNumbers() bool {
	return len(o.rows) > 0 && mostlyNumbers(o.rows, 1, 2) && mostlyNumbers(o.rows, 1, judged)
}

func (o outline) rowsStartWithNumbers() bool { return mostlyNumbers(o.rows, 0, 1) }

func (o outline) firstRowHasWords() bool { return !mostlyNumbers(o.all[:1], 1, judged) }

// mayLackNames reports whether a blank corner may be the first cell of a blank diagonal.
func (o outline) mayLackNames() bool {
	corner := o.first.Cell(0)
	if !isBlank(corner) || o.firstRowHasWords() || !o.rowsStartWithNumbers() {
		return false
	}
	return table.IsMissing(corner) || hasDiagonal(o.all, 0, isBlank)
}

// withBlankDiagonal judges a table of numbers with a blank corner and diagonal.
// Its first row names the columns only if it holds distinct whole numbers.
func (o outline) withBlankDiagonal() (*matrixShape, error) {
	var ids []float64
	for _, cell := range o.first.Cells[1:o.first.Width()] {
		id, ok := sdk.ParseNumber(cell)
		if !ok || id != math.Trunc(id) {
			return o.bare()
		}
		ids = append(ids, id)
	}
	repeats := len(slices.Compact(slices.Sorted(slices.Values(ids)))) < len(ids)
	switch {
	case repeats || table.IsMissing(o.first.Cell(0)) || !namesRows(o.first, o.rows):
		return o.bare()
	case slices.IsSorted(ids):
		return &matrixShape{header: true, rowNames: true, guessedNames: ids[0] != 0}, nil
	}
	return nil, sdk.Errorf(o.first.Line, "the first row and column of this matrix may be its names or its weights; "+
		"set the option header to true for names, or to false for weights")
}

func (o outline) hasHeader() bool {
	corner, width := o.first.Cell(0), len(o.first.Cells)
	switch {
	case o.firstRowHasWords():
		return true
	case corner == "":
		return fillsFirstColumn(o.rows) || width > 3 && namesRows(o.first, o.rows)
	case !table.IsNumber(corner):
		return width > 3 && namesRows(o.first, o.rows)
	}
	return numbersColumns(o.first) && width > widestEdgeList && o.isSquare(len(o.rows), width)
}

// belowHeader judges a table whose first row names its columns.
func (o outline) belowHeader() (*matrixShape, error) {
	emptyCorner, numbered := o.first.Cell(0) == "", o.rowsStartWithNumbers()
	switch {
	case !numbersColumns(o.first) && namesRows(o.first, o.rows):
		return &matrixShape{header: true, rowNames: true}, nil
	case numbered && !emptyCorner && (o.forced || o.isMatrix(o.rows, 0, o.first.Width())):
		return &matrixShape{header: true}, nil
	case numbered && emptyCorner && o.hasRowNumbers():
		return &matrixShape{header: true, rowNumbers: true}, nil
	case o.forced:
		return &matrixShape{header: true, rowNames: true}, nil
	case emptyCorner && !numbered:
		return nil, sdk.Errorf(o.first.Line, "the rows of this matrix (%s, …) are not named as its columns (%s); "+
			"give both the same names, or set the option layout to matrix if they are two kinds of node",
			quote(o.rows[0].Cell(0)), list(o.first.Cells[1:]))
	}
	return nil, nil
}

func (o outline) hasRowNumbers() bool {
	columns := o.first.Width() - 1
	return o.isSquare(len(o.rows), columns) && (columns > widestEdgeList || hasDiagonal(o.rows, 1, isZero))
}

// bare judges a table of nothing but numbers.
func (o outline) bare() (*matrixShape, error) {
	width, size := len(o.first.Cells), len(o.all)
	ragged := slices.ContainsFunc(o.all, func(row table.Row) bool { return len(row.Cells) != width })
	wide := o.first.Width() > widestEdgeList || width > widestEdgeList && o.first.Cell(0) == ""
	square := o.whole && (size == o.first.Width() || size == width)
	switch {
	case o.forced || wide && !ragged:
		return &matrixShape{}, nil
	case !square:
		return nil, nil
	case hasDiagonal(o.all, 0, isZero):
		return &matrixShape{}, nil
	}
	return nil, sdk.Errorf(o.first.Line, "these %d rows of numbers may be a matrix or an edge list; "+
		"add a header, or set the option layout to matrix or edges", size)
}

// isMatrix reports whether the cells from start to end are square, and either
// too many for an edge list or without loops.
func (o outline) isMatrix(rows []table.Row, start, end int) bool {
	return o.isSquare(len(rows), end-start) && (end > widestEdgeList || hasDiagonal(rows, start, isZero))
}

// isSquare allows for the rows beyond the sample.
func (o outline) isSquare(rows, columns int) bool {
	return rows == columns || !o.whole && rows < columns
}

// hasDiagonal tests each cell of the diagonal that starts in a column.
func hasDiagonal(rows []table.Row, start int, test func(string) bool) bool {
	for i, row := range rows {
		if !test(row.Cell(start + i)) {
			return false
		}
	}
	return true
}

// isZero is also true of a mark, such as x or NA.
func isZero(cell string) bool {
	value, ok := new(table.Numbers).Parse([]byte(cell), 0)
	return !ok || value == 0
}
