// Package summary writes a result for the terminal, at a length in proportion to it.
package summary

import (
	"io"
	"strings"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
)

// Up to mostWarnings are all shown. Of more, there is one of each kind.
const mostWarnings = 8

// Write writes the summary, with the warnings but not the failures.
func Write(w io.Writer, r *result.Result) error {
	study, out := narrative.New(r), &page{}
	out.paragraph("", study.Title()+": "+study.Scope())
	for _, section := range study.Sections() {
		if !section.Folded {
			writeSection(out, section)
		}
	}
	writeWarnings(out, r.Warnings)
	_, err := io.WriteString(w, out.String())
	return err
}

func writeSection(out *page, section narrative.Section) {
	out.blank()
	margin := ""
	if section.Key != "finding" { // it stands under the study's own title
		out.paragraph("", section.Title)
		margin = indent
	}
	if len(section.Gist) > 0 {
		section = narrative.Section{Items: section.Gist}
	}
	out.paragraph(margin, strings.Join(section.Sentences, " "))
	for _, table := range section.Tables {
		if table.Brief == 0 {
			continue
		}
		hidden := max(0, len(table.Rows)-table.Brief)
		table.Rows = table.Rows[:len(table.Rows)-hidden]
		out.blank()
		out.table(table)
		out.more(hidden, "row")
		if table.Caption != "" {
			out.blank()
			out.paragraph(indent, table.Caption)
		}
	}
	for _, item := range section.Items {
		out.item(item)
	}
}

// writeWarnings shows the first few, taking each kind in turn so that none hides another.
func writeWarnings(out *page, all []result.Notice) {
	if len(all) == 0 {
		return
	}
	out.blank()
	out.paragraph("", "Warnings")
	shown := len(all)
	if shown > mostWarnings {
		kinds := map[string]bool{}
		for _, notice := range all {
			kinds[notice.Kind] = true
		}
		shown = len(kinds)
	}
	for _, notice := range narrative.Varied(all, shown) {
		out.item(notice.Message)
	}
	out.more(len(all)-shown, "warning")
}
