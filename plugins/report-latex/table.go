package reportlatex

import (
	"fmt"
	"slices"
	"strings"

	"rvf/framework/report/narrative"
)

const (
	rowsInFloat = 36 // what fits on a page
	cellWidth   = 60
)

const floatStart = `
\begin{table}[htbp]
\centering\small
\caption[]{%s}\smallskip
\rvffit{\begin{tabular}{%s}
\toprule
%s \\
\midrule
`

const floatEnd = `\bottomrule
\end{tabular}}
\end{table}
`

// floats sets a table as one float for each page.
func floats(t narrative.Table) string {
	out := &strings.Builder{}
	var alignment string
	var header []string
	for _, column := range t.Columns {
		if column.Numeric {
			alignment += "r"
		} else {
			alignment += "l"
		}
		header = append(header, escape(column.Title))
	}
	caption := prose(strings.TrimSpace(t.Title + ". " + t.Caption))
	for rows := range slices.Chunk(t.Rows, rowsInFloat) {
		fmt.Fprintf(out, floatStart, caption, alignment, strings.Join(header, " & "))
		for _, row := range rows {
			writeRow(out, t.Columns, row)
		}
		out.WriteString(floatEnd)
		if len(t.Rows) > rowsInFloat {
			out.WriteString("\\clearpage\n") // LaTeX holds only so many waiting floats
		}
		caption = escape(t.Title) + ", continued."
	}
	return out.String()
}

func writeRow(out *strings.Builder, columns []narrative.Column, row []narrative.Cell) {
	cells := make([]string, len(row))
	for i, cell := range row {
		text := narrative.Shorten(cell.Text, cellWidth)
		if columns[i].Numeric {
			text = narrative.Minus(text)
		}
		cells[i] = escape(text)
	}
	out.WriteString(strings.Join(cells, " & ") + " \\\\\n")
}
