package summary

import (
	"strings"

	"github.com/rivo/uniseg"

	"rvf/framework/report/narrative"
	"rvf/internal/english"
)

const (
	lineWidth = 80
	indent    = "  "
)

// page lays out text for a terminal. All that enters it is made printable.
type page struct{ strings.Builder }

func (p *page) blank() { p.WriteByte('\n') }

// wrap fills lines with words, after one margin on the first line and another on the rest.
func (p *page) wrap(first, rest, text string) {
	words := strings.SplitAfter(narrative.Unbroken(english.Printable(text)), " ")
	margin := first
	for _, line := range fill(words, lineWidth-len(rest)) {
		p.line(margin + line)
		margin = rest
	}
}

// fill joins pieces of text into lines of a width. A piece that is wider has a line of its own.
func fill(pieces []string, width int) (lines []string) {
	line := ""
	for _, piece := range pieces {
		if line != "" && uniseg.StringWidth(strings.TrimRight(line+piece, " ")) > width {
			lines, line = append(lines, strings.TrimRight(line, " ")), ""
		}
		line += piece
	}
	if line != "" {
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return lines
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
