package reportcsv

import (
	"strings"
	"testing"

	"rvf/internal/reporttest"
)

func TestWhatAStoredResultLacksIsEmpty(t *testing.T) {
	r := reporttest.Stored(t, "../../testdata/format-1/result.json")
	r.Networks[0].Name += "é" // read expects the byte order mark
	files := reporttest.Report(t, Reporter{}, r)
	for table, names := range map[string][]string{
		"comparisons": {"rv_se", "rv_low", "left_out_of_a", "left_out_of_b", "dominated"},
		"nodes":       {"left_out"},
	} {
		for _, name := range names {
			if cells := column(read(t, files, table), name); len(cells) == 0 || strings.Join(cells, "") != "" {
				t.Errorf("%s.csv has %q under %s", table, cells, name)
			}
		}
	}
}
