package summary

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"rvf/framework/report/narrative"
	"rvf/internal/english"
)

const (
	lineWidth = 80
	cellWidth = 40
	indent    = "  "
)

// page lays out text for a terminal. All that enters it is made printable.
type page struct{ strings.Builder }

func (p *page) blank() { p.WriteByte('\n') }

// wrap fills lines with words, after one margin on the first line and another on the rest.
func (p *page) wrap(first, rest, text string) {
	words := strings.FieldsFunc(narrative.Unbroken(english.Printable(text)), func(r rune) bool { return r == ' ' })
	if len(words) == 0 {
		return
	}
	line := first + words[0]
	for _, word := range words[1:] {
		if uniseg.StringWidth(line+" "+word) > lineWidth {
			p.line(line)
			line = rest + word
		} else {
			line += " " + word
		}
	}
	p.line(line)
}

func (p *page) line(text string) {
	p.WriteString(strings.TrimRight(strings.ReplaceAll(text, "\u00a0", " "), " ") + "\n")
}

func (p *page) paragraph(margin, text string) { p.wrap(margin, margin, text) }

func (p *page) item(text string) { p.wrap(indent+"- ", indent+"  ", text) }

func (p *page) more(n int, noun string) {
	if n > 0 {
		p.paragraph(indent, "… and "+english.Count(n, "more "+noun)+", in result.json (or with --json).")
	}
}

// column is a table's column as padded texts of one width, the heading first.
type column struct {
	texts []string
	width int
	minor bool
}

// table drops minor columns until it fits the line, or has no more of them.
func (p *page) table(t narrative.Table) {
	var columns []column
	width := 0
	for j := range t.Columns {
		columns = append(columns, layOut(t, j))
		width += len(indent) + columns[j].width
	}
	columns = slices.DeleteFunc(columns, func(c column) bool {
		drop := c.minor && width > lineWidth
		if drop {
			width -= len(indent) + c.width
		}
		return drop
	})
	for i := range len(t.Rows) + 1 {
		line := ""
		for _, c := range columns {
			line += indent + c.texts[i]
		}
		p.line(line)
	}
}

// layOut aligns words to the left and numbers to the right.
func layOut(t narrative.Table, j int) column {
	c := column{texts: []string{t.Columns[j].Title}, minor: t.Columns[j].Minor}
	for _, row := range t.Rows {
		c.texts = append(c.texts, row[j].Text)
	}
	for i, text := range c.texts {
		c.texts[i] = narrative.Shorten(english.Printable(text), cellWidth)
		c.width = max(c.width, uniseg.StringWidth(c.texts[i]))
	}
	for i, text := range c.texts {
		padding := strings.Repeat(" ", c.width-uniseg.StringWidth(text))
		if t.Columns[j].Numeric {
			c.texts[i] = padding + text
		} else {
			c.texts[i] = text + padding
		}
	}
	return c
}
