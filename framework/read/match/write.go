package match

import (
	"encoding/csv"
	"fmt"
	"io"
	"strings"
)

// WriteAliases writes an alias table: the rows to keep from an earlier one, then
// the entries. Only the likely have a name, so the other rows are skipped until
// the user fills them in. The byte-order mark makes Excel read UTF-8.
func WriteAliases(w io.Writer, kept []Alias, entries []*Entry) error {
	rows := [][]string{{"\ufeffalias", "name", "score", "why", "candidates", "weight", "network"}}
	for _, row := range kept {
		rows = append(rows, []string{Guard(row.Alias), Guard(row.Name), "", "from the earlier table", "", "", ""})
	}
	for _, e := range entries {
		var name, score, why string
		others := e.Partners
		if len(others) > 0 {
			score, why = fmt.Sprintf("%.0f%%", 100*others[0].Score), others[0].Why
		}
		if e.Likely {
			name, others = others[0].Name, others[1:]
		}
		var candidates []string
		for _, p := range others {
			candidates = append(candidates, p.Name)
		}
		rows = append(rows, []string{
			Guard(e.Name), Guard(name), score, why, Guard(strings.Join(candidates, " / ")),
			fmt.Sprintf("%.2f%%", 100*e.Weight), Guard(e.Network),
		})
	}
	return csv.NewWriter(w).WriteAll(rows)
}
