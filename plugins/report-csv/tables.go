package reportcsv

import (
	"cmp"
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
	"rvf/framework/sdk"
)

// tables streams one table after another. A table with no row leaves no file.
type tables struct {
	files sdk.Files
	// marked starts each file with a byte order mark, without which Excel garbles all but ASCII.
	marked bool

	name    string
	header  []string
	current *csv.Writer
	cells   []string
	err     error
}

// start begins a table; columns is its header, separated by spaces.
func (t *tables) start(name, columns string, more ...string) {
	_ = t.flush() // the error is kept
	t.name, t.header, t.current = name, append(strings.Fields(columns), more...), nil
}

func (t *tables) flush() error {
	if t.current != nil {
		t.current.Flush()
		t.err = cmp.Or(t.err, t.current.Error())
	}
	return t.err
}

func (t *tables) text(values ...string) *tables {
	for _, value := range values {
		t.cells = append(t.cells, inert(value))
	}
	return t
}

func (t *tables) count(values ...int) *tables {
	for _, value := range values {
		t.cells = append(t.cells, strconv.Itoa(value))
	}
	return t
}

// number leaves the cell of an undefined value empty.
func (t *tables) number(values ...result.Number) *tables {
	for _, value := range values {
		t.cells = append(t.cells, exact(float64(value)))
	}
	return t
}

// exact keeps every digit, and writes a count such as a million without an exponent.
func exact(value float64) string {
	switch {
	case !result.Number(value).Defined():
		return ""
	case value == math.Trunc(value) && math.Abs(value) < 1e15:
		return strconv.FormatInt(int64(value), 10)
	}
	return strconv.FormatFloat(value, 'g', -1, 64)
}

func (t *tables) float(values ...float64) *tables {
	for _, value := range values {
		t.number(result.Number(value))
	}
	return t
}

// end writes the row, with empty cells for the columns that it did not reach.
func (t *tables) end() {
	if t.current == nil {
		file := t.files.Create("tables/" + t.name + ".csv")
		if t.marked {
			_, err := io.WriteString(file, "\ufeff")
			t.err = cmp.Or(t.err, err)
		}
		t.current = csv.NewWriter(file)
		_ = t.current.Write(t.header) // flush reports a failed write
	}
	for len(t.cells) < len(t.header) {
		t.cells = append(t.cells, "")
	}
	_ = t.current.Write(t.cells)
	t.cells = t.cells[:0]
}

// inert puts an apostrophe before text that a spreadsheet would run as a formula.
func inert(text string) string {
	if rest := strings.TrimLeftFunc(text, unicode.IsSpace); rest != "" && strings.IndexByte("=+-@", rest[0]) >= 0 {
		return "'" + text
	}
	return text
}

// hasNonASCII looks at the user's names: of networks, files, distances and nodes, and of traits and parts.
func hasNonASCII(s *narrative.Study) bool {
	for _, n := range s.Networks {
		if nonASCII(n.Name) || slices.ContainsFunc(n.Inputs, func(in result.Input) bool { return nonASCII(in.Path) }) {
			return true
		}
	}
	for _, e := range s.Embeddings {
		if nonASCII(e.Label) || slices.ContainsFunc(e.Nodes, nonASCII) || slices.ContainsFunc(e.LeftOut, nonASCII) {
			return true
		}
	}
	for _, data := range s.Data() {
		if data.Key != "comparisons" && dataHasNonASCII(data) { // that table is long, and has no further names
			return true
		}
	}
	return false
}

func dataHasNonASCII(data narrative.Data) bool {
	for row := range data.Rows {
		if slices.ContainsFunc(row, func(cell narrative.Cell) bool { return nonASCII(cell.Text) }) {
			return true
		}
	}
	return slices.ContainsFunc(data.Columns, func(column narrative.Column) bool { return nonASCII(column.Key) })
}

func nonASCII(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}
