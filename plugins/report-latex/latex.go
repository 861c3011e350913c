// Package reportlatex writes the main tables for LaTeX.
package reportlatex

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"rvf/framework/report/narrative"
	"rvf/framework/sdk"
	"rvf/internal/english"
)

const rowsInFloat = 36 // what fits on a page

// Reporter is the latex reporter.
type Reporter struct{}

// Info implements sdk.Plugin.
func (Reporter) Info() sdk.Info {
	return sdk.Info{Name: "latex", Version: sdk.Version, Summary: "tables of RV and its terms, to \\input in an article",
		Options: []sdk.Option{{Name: "rows", Type: sdk.Integer, Positive: true, Default: 72.0, Help: "the most comparisons in a table"}}}
}

// Report implements sdk.Reporter.
func (Reporter) Report(_ context.Context, r *sdk.Result, options sdk.Options, files sdk.Files) error {
	study := narrative.New(r)
	rows, note := study.Rows(options.Int("rows"))
	var tables strings.Builder
	tables.WriteString(definitions)
	if len(rows) == 0 {
		tables.WriteString("No comparison could be made.\n")
	} else {
		subject := study.Title()
		if narrative.MostPairs(study.Series) == 1 {
			subject = rows[0].A + " (A) and " + rows[0].B + " (B)"
		}
		if len(study.Series) == 1 {
			subject += ", " + rows[0].Label
		}
		floats(&tables, narrative.Scores(rows), "Generalized RV coefficient: "+subject+". "+narrative.Key+" "+note)
		floats(&tables, narrative.Decomposition(rows), "The five terms of the dissimilarity −ln RV: "+subject+". "+note)
	}
	if _, err := io.WriteString(files.Create("latex/tables.tex"), tables.String()); err != nil {
		return err
	}
	_, err := io.WriteString(files.Create("latex/document.tex"), preamble+tables.String()+"\\end{document}\n")
	return err
}

const preamble = `\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{graphicx}
\IfFileExists{booktabs.sty}{\usepackage{booktabs}}{}
\begin{document}
`

// floats writes a table as one float for each page.
func floats(out *strings.Builder, t narrative.Table, caption string) {
	var alignment string
	var header []string
	for _, column := range t.Columns {
		alignment += map[bool]string{false: "l", true: "r"}[column.Numeric]
		header = append(header, escape(column.Title))
	}
	for rows := range slices.Chunk(t.Rows, rowsInFloat) {
		fmt.Fprintf(out, "\n\\begin{table}[htbp]\n\\centering\\small\n\\caption[]{%s}\\smallskip\n\\rvffit{\\begin{tabular}{%s}\n\\toprule\n%s \\\\\n\\midrule\n",
			escape(strings.TrimSpace(caption)), alignment, strings.Join(header, " & "))
		for _, row := range rows {
			cells := make([]string, len(row))
			for i, cell := range row {
				if cells[i] = escape(narrative.Shorten(cell.Text, 60)); t.Columns[i].Numeric {
					cells[i] = strings.Replace(cell.Text, "-", "$-$", 1)
					cells[i] = strings.Replace(cells[i], english.Missing, "--", 1)
				}
			}
			out.WriteString(strings.Join(cells, " & ") + " \\\\\n")
		}
		out.WriteString("\\bottomrule\n\\end{tabular}}\n\\end{table}\n")
		if caption = "Continued."; len(t.Rows) > rowsInFloat {
			out.WriteString("\\clearpage\n") // LaTeX holds only so many waiting floats
		}
	}
}
