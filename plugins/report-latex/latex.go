// Package reportlatex writes the main tables for LaTeX.
package reportlatex

import (
	"cmp"
	"context"
	"errors"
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

// Report implements sdk.Reporter. tables.tex has the two main tables, every other table
// has a file of its own, and document.tex has them all after the summary.
func (Reporter) Report(_ context.Context, r *sdk.Result, options sdk.Options, files sdk.Files) error {
	study, rows := narrative.New(r), options.Int("rows")
	sections := study.Sections()
	var document strings.Builder
	fmt.Fprintf(&document, "\\section*{%s}\n", escape(study.Title()))
	for _, section := range sections {
		if !section.Folded {
			writeSection(&document, section)
		}
	}

	var errs []error
	write := func(name, text string) {
		_, err := io.WriteString(files.Create("latex/"+name+".tex"), text)
		errs = append(errs, err)
	}
	main := floats(study.ScoreTable(rows)) + floats(study.TermTable(rows))
	write("tables", definitions+cmp.Or(main, "No comparison could be made.\n"))
	document.WriteString("\\clearpage\n" + main)
	taken := narrative.FileNames{"tables": true, "document": true}
	for _, table := range furtherTables(sections, rows) {
		text := floats(table)
		write(taken.Stem(table.Key), definitions+text)
		document.WriteString(text)
	}
	write("document", preamble+definitions+document.String()+"\\end{document}\n")
	return errors.Join(errs...)
}

// furtherTables are the sections' tables, cut to a number of rows, without those that repeat the main two.
func furtherTables(sections []narrative.Section, rows int) (tables []narrative.Table) {
	for _, section := range sections {
		if slices.Contains([]string{"finding", "comparisons", "terms"}, section.Key) {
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
	fmt.Fprintf(out, "\n\\subsection*{%s}\n", escape(section.Title))
	out.WriteString(prose(strings.Join(section.Sentences, " ")) + "\n")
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
	text = strings.ReplaceAll(text, " -0.", " −0.")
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
