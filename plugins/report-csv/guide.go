package reportcsv

import (
	_ "embed"
	"fmt"
	"io"
	"strings"

	"rvf/framework/report/narrative"
)

// guide describes the tables that this package lays out itself.
//
//go:embed guide.txt
var guide string

// writeGuide says what each table and each column holds.
func writeGuide(w io.Writer, declared []narrative.Data) error {
	introduction, others, _ := strings.Cut(guide, "{{declared}}\n")
	var text strings.Builder
	for _, data := range declared {
		fmt.Fprintf(&text, "%s.csv\n", data.Key)
		if data.About != "" {
			fmt.Fprintf(&text, "  %s\n", data.About)
		}
		for _, column := range data.Columns {
			fmt.Fprintln(&text, strings.TrimSuffix("  "+column.Key+": "+column.Explanation, ": "))
		}
		text.WriteString("\n")
	}
	_, err := io.WriteString(w, introduction+text.String()+others)
	return err
}
