package summary

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"rvf/framework/report/narrative"
	"rvf/internal/english"
)

const (
	// longestCell is where a cell's text is cut, and narrowestColumn how far its lines are folded.
	longestCell     = 100
	narrowestColumn = 16
)

// column is a table's column, with its heading as the first text.
type column struct {
	narrative.Column
	texts []string
	width int
}

// table aligns words to the left and numbers to the right.
func (p *page) table(t narrative.Table) {
	var columns []*column
	for j := range t.Columns {
		columns = append(columns, newColumn(t, j))
	}
	columns = fit(columns)
	for row := range len(t.Rows) + 1 {
		cells, height := make([][]string, len(columns)), 1
		for j, c := range columns {
			cells[j] = c.fold(c.texts[row])
			height = max(height, len(cells[j]))
		}
		for i := range height {
			line := ""
			for j, c := range columns {
				line += indent + c.pad(cells[j], i)
			}
			p.line(line)
		}
	}
}

func newColumn(t narrative.Table, j int) *column {
	c := &column{Column: t.Columns[j], texts: []string{t.Columns[j].Title}}
	for _, row := range t.Rows {
		c.texts = append(c.texts, row[j].Text)
	}
	for i, text := range c.texts {
		c.texts[i] = narrative.Shorten(english.Printable(text), longestCell)
		c.width = max(c.width, uniseg.StringWidth(c.texts[i]))
	}
	return c
}

// fit brings a table within the line as far as it can: it drops minor columns, then narrows those of words.
func fit(columns []*column) []*column {
	excess := -lineWidth
	for _, c := range columns {
		excess += len(indent) + c.width
	}
	var kept, words []*column
	for _, c := range columns {
		if c.Minor && excess > 0 {
			excess -= len(indent) + c.width
			continue
		}
		kept = append(kept, c)
		if !c.Numeric {
			words = append(words, c)
		}
	}
	for ; excess > 0 && len(words) > 0; excess-- {
		widest := slices.MaxFunc(words, func(a, b *column) int { return cmp.Compare(a.width, b.width) })
		if widest.width <= narrowestColumn {
			break
		}
		widest.width--
	}
	for _, c := range words {
		c.widenToLongestWord()
	}
	return kept
}

func (c *column) widenToLongestWord() {
	for _, text := range c.texts {
		for _, line := range c.fold(text) {
			c.width = max(c.width, uniseg.StringWidth(line))
		}
	}
}

// fold breaks a cell where Unicode allows it, as after a space or a hyphen.
func (c *column) fold(text string) []string {
	var pieces []string
	for state := -1; text != ""; {
		var piece string
		piece, text, _, state = uniseg.FirstLineSegmentInString(text, state)
		pieces = append(pieces, piece)
	}
	return fill(pieces, c.width)
}

// pad brings a line of a cell, which may have fewer, to the column's width.
func (c *column) pad(lines []string, i int) string {
	text := ""
	if i < len(lines) {
		text = lines[i]
	}
	padding := strings.Repeat(" ", max(0, c.width-uniseg.StringWidth(text)))
	if c.Numeric {
		return padding + text
	}
	return text + padding
}
