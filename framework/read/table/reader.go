package table

import (
	"slices"
	"strings"

	"rvf/framework/read/fault"
	"rvf/framework/read/textfile"
	"rvf/framework/read/workbook"
)

// The layout is told from the start of the file: sampleLines, or at least
// fewestLines where they are as long as a matrix's.
const (
	sampleLines, sampleBytes = 100, 16 << 10
	fewestLines, mostBytes   = 12, 4 << 20
)

// Reader streams the rows below the header, without allocating for each.
type Reader struct {
	Layout
	// Sample holds the first rows that Next will give, and Whole says that they are all.
	Sample []Row
	Whole  bool
	// Opening is the file's first line that is not blank.
	Opening string

	scanner
	file      *textfile.File
	keepNA    bool
	firstLine int // rows above it are titles or the header
	columns   int // of the header; 0 without one
	lastWidth int // the cells of the last row
	lineBytes int // the mean over the sample
}

// Open finds a table's layout. The caller closes the Reader.
func Open(path string, o Options) (*Reader, error) {
	file, err := open(path, &o)
	if err != nil {
		return nil, err
	}
	r := &Reader{file: file, keepNA: o.KeepNA, scanner: scanner{lines: textfile.NewLines(file)}}
	r.sheet = file.Sheet
	if err := r.findLayout(o); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// open gives a text file, or a workbook's sheet as text, for which it sets the options.
func open(path string, o *Options) (*textfile.File, error) {
	if workbook.Is(path) {
		sheet, err := workbook.Open(path, o.Sheet)
		o.Separator = "tab"
		if err == nil && !sheet.NumbersAsText {
			o.Decimal = "point"
		}
		return sheet, err
	}
	if o.Sheet != "" {
		return nil, fault.Errorf(0, "this is not a workbook, so it has no sheet %q; remove the setting sheet", o.Sheet)
	}
	return textfile.Open(path, o.Encoding)
}

// Close closes the file.
func (r *Reader) Close() { _ = r.file.Close() }

// Next moves to the next row, and reports whether there is one.
func (r *Reader) Next() bool {
	for r.scan() {
		if r.Line < r.firstLine {
			continue
		}
		if r.comment {
			r.skipComment()
			continue
		}
		r.lastWidth = len(r.Cells)
		if r.Margin > 0 {
			r.Cells, r.inQuotes = withoutFirst(r.Cells, r.Margin), withoutFirst(r.inQuotes, r.Margin)
			if !slices.ContainsFunc(r.Cells, isFilled) {
				continue
			}
		}
		if r.columns == 0 {
			return true
		}
		if len(r.Cells) > r.columns && slices.ContainsFunc(r.Cells[r.columns:], isFilled) {
			r.err = fault.Errorf(r.Line, "the row has %d cells, but the header on line %d names %d; "+
				"put quotes around a name or a number that holds a %s, or name every column",
				r.row().Width(), r.Header.Line, r.columns, r.Separator)
			return false
		}
		if !r.repeatsHeader() {
			return true
		}
	}
	return false
}

func isFilled(cell []byte) bool { return len(cell) > 0 }

// skipComment counts a comment, and remembers the first that has the cells of the row above it.
func (r *Reader) skipComment() {
	r.comments++
	cells := len(r.Cells)
	likeRow := cells > 1 && cells == r.lastWidth
	if r.separator == ' ' { // any remark has several words, and the mark itself may be the first cell
		likeRow = (likeRow || cells == r.lastWidth-1) && IsNumber(string(r.Cells[cells-1]))
	}
	if likeRow && r.rowlike == 0 {
		r.rowlike = r.Line
	}
}

// repeatsHeader finds the header of a second file that was joined to the first.
func (r *Reader) repeatsHeader() bool {
	for i, name := range r.Header.Cells {
		if string(r.Cell(i)) != name {
			return false
		}
	}
	return true
}

// Cell returns a cell of the current row, or nil where it has no such column.
func (r *Reader) Cell(column int) []byte {
	if uint(column) >= uint(len(r.Cells)) {
		return nil
	}
	return r.Cells[column]
}

// Err returns the fault that ended the rows, if any.
func (r *Reader) Err() error { return r.err }

// EstimateRows guesses the number of rows from the file's size.
func (r *Reader) EstimateRows() int { return int(r.file.Size / int64(max(r.lineBytes, 4))) }

// SkipTitles makes titles of the first rows of the Sample, but not of all. Call it before Next.
func (r *Reader) SkipTitles(count int) {
	if count > 0 {
		r.Titles, r.Sample = append(r.Titles, r.Sample[:count]...), r.Sample[count:]
		r.firstLine = r.Sample[0].Line
	}
}

// SkipColumns leaves out the first columns of every row. Call it before Next.
func (r *Reader) SkipColumns(count int) {
	r.Margin, r.Sample = count, WithoutColumns(r.Sample, count)
}

// WithoutColumns returns the rows less their first columns, and less the rows that this leaves empty.
func WithoutColumns(rows []Row, count int) (rest []Row) {
	for _, row := range rows {
		if row.Width() > count {
			rest = append(rest, Row{row.Line, row.Cells[count:]})
		}
	}
	return rest
}

func withoutFirst[T any](cells []T, count int) []T {
	return slices.Delete(cells, 0, min(count, len(cells)))
}

// TakeHeader makes the first row of the Sample the header. Call it before Next.
func (r *Reader) TakeHeader() {
	header := r.Sample[0]
	r.Sample = r.Sample[1:]
	r.firstLine = header.Line + 1
	if r.Separator == "bar" && len(r.Sample) > 0 && isMarkdownRule(r.Sample[0]) {
		r.firstLine, r.Sample = r.Sample[0].Line+1, r.Sample[1:]
	}
	named := header.Width()
	if r.hasRowNames(header) {
		header.Cells = slices.Insert(header.Cells, 0, "")
	} else if !slices.ContainsFunc(r.Sample, func(row Row) bool { return row.Width() > named }) {
		header.Cells = header.Cells[:named] // the rest are separators that end every row
	}
	r.Header, r.columns = header, len(header.Cells)
	if r.ragged {
		r.columns = 0
	}
}

func isMarkdownRule(row Row) bool { return strings.Trim(strings.Join(row.Cells, ""), "-:") == "" }

// hasRowNames recognises R's write.table, whose header leaves out the first
// column: the rows' numbers, or in a matrix the names that the header gives. R
// quotes the header; without that, the extra cell may be a part of "Snow, Jon".
func (r *Reader) hasRowNames(header Row) bool {
	rows, seen := r.Sample, map[string]bool{}
	numbered := r.Separator == "tab" || strings.HasPrefix(r.Opening, `"`)
	for _, row := range rows {
		name := row.Cell(0)
		if len(row.Cells) != len(header.Cells)+1 || seen[name] {
			return false
		}
		if isRowNumber := numbered && IsDigits(name); !isRowNumber && header.Column(name) < 0 {
			return false
		}
		seen[name] = true
	}
	return slices.ContainsFunc(rows, func(row Row) bool { return row.Width() > len(header.Cells) })
}
