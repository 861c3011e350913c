package reportpdf

import (
	"bytes"
	"strings"
	"testing"

	"rvf/internal/reporttest"
)

func TestNamesStayTextAndBytesRepeat(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	r := reporttest.Result(reporttest.Shape{Networks: 30, Nodes: 10, Distances: 1, Details: 1})
	files, again := reporttest.Report(t, Reporter{}, r), reporttest.Report(t, Reporter{}, r)
	for name, content := range files {
		if !bytes.Equal(content.Bytes(), again[name].Bytes()) {
			t.Errorf("%s differs between two runs", name)
		}
	}
	heatMap := reporttest.PDFText(t, files["pdf/diffusive-t-1_heat-map.pdf"].Bytes())
	if !strings.Contains(heatMap, "relational correlation") {
		t.Errorf("the heat map reads %q", heatMap)
	}
	text := reporttest.PDFText(t, files["pdf/b_SUM-A1_diffusive-t-1_shares.pdf"].Bytes())
	for _, name := range append(reporttest.Awkward()[:7], "😀", "share of the difference") {
		if !strings.Contains(text, name) {
			t.Errorf("no %q in %q", name, text)
		}
	}
}
