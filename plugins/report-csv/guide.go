package reportcsv

import (
	_ "embed"
	"fmt"
	"io"
	"strings"

	"rvf/framework/report/narrative"
	"rvf/internal/english"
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
		var keys []string
		var explained strings.Builder
		for _, column := range data.Columns {
			keys = append(keys, column.Key)
			if column.Explanation != "" {
				fmt.Fprintf(&explained, "  %s: %s\n", column.Key, column.Explanation)
			}
		}
		fmt.Fprintf(&text, "  Its columns are %s.\n%s\n", english.List(keys), &explained)
	}
	_, err := io.WriteString(w, introduction+text.String()+others)
	return err
}
