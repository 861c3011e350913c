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
)

// Reporter is the latex reporter.
type Reporter struct{}

// Info implements sdk.Plugin.
func (Reporter) Info() sdk.Info {
	return sdk.Info{
		Name:    "latex",
		Version: sdk.Version,
		Summary: "tables of RV and its terms, to \\input in an article",
		Options: []sdk.Option{
			{Name: "rows", Type: sdk.Integer, Positive: true, Default: 72.0, Help: "the most rows in a table"},
		},
	}
}

// Report implements sdk.Reporter.
func (Reporter) Report(_ context.Context, r *sdk.Result, options sdk.Options, files sdk.Files) error {
	study, rows := narrative.New(r), options.Int("rows")
	sections := study.Sections()
	var tables, document strings.Builder
	document.WriteString(preamble + definitions)
	fmt.Fprintf(&document, "\\section*{%s}\n", escape(study.Title()))
	for _, section := range sections {
		if !section.Folded {
			writeSection(&document, section)
		}
	}
	for _, table := range articleTables(study, sections, rows) {
		writeFloats(&tables, table)
	}
	if tables.Len() == 0 {
		tables.WriteString("No comparison could be made.\n")
	}
	if _, err := io.WriteString(files.Create("latex/tables.tex"), definitions+tables.String()); err != nil {
		return err
	}
	document.WriteString("\\clearpage\n" + tables.String() + "\\end{document}\n")
	_, err := io.WriteString(files.Create("latex/document.tex"), document.String())
	return err
}

// articleTables are the scores and the terms, then the tables of all other topics.
func articleTables(study *narrative.Study, sections []narrative.Section, rows int) []narrative.Table {
	tables := []narrative.Table{study.ScoreTable(rows), study.TermTable(rows)}
	for _, section := range sections {
		// The first three repeat those two tables, and the last is too technical for an article.
		if slices.Contains([]string{"finding", "comparisons", "terms", "agreement"}, section.Key) {
			continue
		}
		for _, table := range section.Tables {
			if len(table.Rows) > rows {
				table.Caption += fmt.Sprintf(" These are the first %d rows; the csv report has all.", rows)
				table.Rows = table.Rows[:rows]
			}
			tables = append(tables, table)
		}
	}
	return tables
}

// writeSection writes a section's words. Its tables follow at the end of the document.
func writeSection(out *strings.Builder, section narrative.Section) {
	fmt.Fprintf(out, "\n\\subsection*{%s}\n%s\n", escape(section.Title), prose(strings.Join(section.Sentences, " ")))
	if len(section.Items) == 0 {
		return
	}
	out.WriteString("\\begin{itemize}\n")
	for _, item := range section.Items {
		out.WriteString("\\item " + prose(item) + "\n")
	}
	out.WriteString("\\end{itemize}\n")
}

// prose sets what stands between backquotes as code.
func prose(text string) string {
	parts := strings.Split(text, "`")
	if len(parts)%2 == 0 { // a name holds a backquote
		return escape(text)
	}
	for i, part := range parts {
		parts[i] = escape(part)
		if i%2 == 1 {
			parts[i] = `\texttt{` + parts[i] + "}"
		}
	}
	return strings.Join(parts, "")
}

const preamble = `\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{graphicx}
\IfFileExists{booktabs.sty}{\usepackage{booktabs}}{}
\begin{document}
`
