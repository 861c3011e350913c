package reporthtml

import (
	"html/template"
	"slices"
	"strconv"
	"strings"

	"rvf/framework/report/narrative"
)

const (
	// shownRows is how many rows of a long table show until the reader asks for all.
	shownRows = 15
	// longestWord is the length above which a word, such as a path or a hash, may be broken.
	longestWord = 30
)

type table struct {
	Columns []narrative.Column
	Rows    template.HTML
}

// tables returns a block for each of a section's tables that has a row.
func (b *builder) tables(s narrative.Section) (blocks []*block) {
	var about []string
	if c := s.Comparison; c != nil {
		about = []string{c.A, c.B, c.Label}
	} else if s.Label != "" {
		about = []string{s.Label}
	}
	for _, t := range s.Tables {
		if len(t.Rows) == 0 {
			continue
		}
		// A template would take seconds over many thousands of rows.
		var rows strings.Builder
		for i := range t.Rows {
			b.writeRow(&rows, t, i)
		}
		blocks = append(blocks, &block{
			File: b.files.Stem(append(slices.Clone(about), t.Key)...), Title: t.Title, Caption: t.Caption, Wide: true,
			table: table{t.Columns, template.HTML(rows.String())},
		})
	}
	return blocks
}

func (b *builder) writeRow(w *strings.Builder, t narrative.Table, i int) {
	w.WriteString("<tr")
	if numbers := b.namesIn(t.Rows[i]); numbers != "" {
		w.WriteString(` data-names="` + numbers + `"`)
	}
	if i >= shownRows && len(t.Rows) > 2*shownRows {
		w.WriteString(" hidden")
	}
	w.WriteString(">")
	link := ""
	if t.Comparisons != nil {
		link = b.links[t.Comparisons[i]]
	}
	for j, cell := range t.Rows[i] {
		switch {
		case t.Columns[j].Numeric:
			writeNumber(w, cell)
		case link != "":
			w.WriteString(`<td><a href="#` + link + `">` + escape(cell.Text) + "</a>")
		case hasLongWord(cell.Text):
			w.WriteString(`<td class="long">` + escape(cell.Text))
		default:
			w.WriteString("<td>" + escape(cell.Text))
		}
	}
	w.WriteString("</tr>\n")
}

// writeNumber also gives the value, for sorting and saving. It is empty where there is none.
func writeNumber(w *strings.Builder, cell narrative.Cell) {
	w.WriteString(`<td data-v="`)
	if cell.Value.Defined() {
		w.WriteString(strconv.FormatFloat(float64(cell.Value), 'g', 9, 64))
	}
	w.WriteString(`">` + escape(narrative.Minus(cell.Text)))
}

func hasLongWord(text string) bool {
	isLong := func(word string) bool { return len(word) > longestWord }
	return isLong(text) && slices.ContainsFunc(strings.Fields(text), isLong)
}

// namesIn lists the numbers of the nodes and versions that a row is about.
func (b *builder) namesIn(row []narrative.Cell) string {
	var numbers []string
	for _, cell := range row {
		if cell.Node != "" {
			numbers = append(numbers, strconv.Itoa(b.names.node(cell.Node)))
		} else if cell.Version != "" {
			numbers = append(numbers, strconv.Itoa(b.names.version(b.study.Name(cell.Version))))
		}
	}
	return strings.Join(numbers, " ")
}
