package summary

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mitchellh/go-wordwrap"
	"golang.org/x/text/width"

	"rvf/framework/report/narrative"
	"rvf/internal/english"
)

const (
	lineWidth = 80
	cellWidth = 50
	indent    = "  "
)

// page lays out text for a terminal. All that enters it is made printable.
type page struct{ strings.Builder }

func (p *page) blank() { p.WriteByte('\n') }

func (p *page) wrap(first, rest, text string) {
	wrapped := wordwrap.WrapString(narrative.Unbroken(english.Printable(text)), uint(lineWidth-len(rest)))
	wrapped = strings.ReplaceAll(wrapped, "\u00a0", " ")
	p.WriteString(first + strings.ReplaceAll(wrapped, "\n", "\n"+rest) + "\n")
}

func (p *page) paragraph(margin, text string) { p.wrap(margin, margin, text) }

func (p *page) item(text string) { p.wrap(indent+"- ", indent+"  ", text) }

// section starts a block, unless there is nothing to say.
func (p *page) section(text string) {
	if text != "" {
		p.blank()
		p.paragraph("", text)
	}
}

func (p *page) more(n int, noun string) {
	if n > 0 {
		p.paragraph(indent, "… and "+english.Count(n, "more "+noun)+", in result.json (or with --json).")
	}
}

// table aligns words to the left and numbers to the right.
func (p *page) table(t narrative.Table) {
	var header []narrative.Cell
	for _, column := range t.Columns {
		header = append(header, narrative.Cell{Text: column.Title})
	}
	rows := t.Rows
	if t.Columns[0].Title != "" {
		rows = slices.Insert(rows, 0, header)
	}
	lines := make([]string, len(rows))
	for j, column := range t.Columns {
		texts, widest := make([]string, len(rows)), 0
		for i, row := range rows {
			texts[i] = narrative.Shorten(english.Printable(row[j].Text), cellWidth)
			widest = max(widest, columns(texts[i]))
		}
		for i, text := range texts {
			padding := strings.Repeat(" ", widest-columns(text))
			if column.Numeric {
				lines[i] += indent + padding + text
			} else {
				lines[i] += indent + text + padding
			}
		}
	}
	for _, line := range lines {
		p.WriteString(strings.TrimRight(line, " ") + "\n")
	}
}

// columns is the width of a text on a terminal.
func columns(text string) (n int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		case !unicode.Is(unicode.Mn, r):
			n++
		}
	}
	return n
}
