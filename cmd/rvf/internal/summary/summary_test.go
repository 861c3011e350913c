package summary

import (
	"io"
	"strings"
	"testing"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
	"rvf/internal/reporttest"
)

func summarize(t *testing.T, r *result.Result) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, r); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestSummaryIsInProportionAndSafe(t *testing.T) {
	for shape, want := range map[reporttest.Shape]string{
		{Networks: 2, Nodes: 10, Distances: 2, Details: 1}: "is the sum of five terms",
		{Networks: 8, Nodes: 10, Distances: 2, Details: 1}: "adj. p",
		{Networks: 2, Nodes: 10, Distances: 12}:            "Over the 12 settings",
		{Networks: 8, Nodes: 10, Distances: 60}:            "30 more distances",
		{Networks: 200, Nodes: 3, Distances: 2}:            "Of 19,900 pairs",
	} {
		text := summarize(t, reporttest.Result(shape))
		flat := strings.Join(strings.Fields(text), " ")
		for _, words := range []string{want, "cast only", "p tests r, not RV", "mind [<b> =SUM(A1) 50%_& 李白"} {
			if !strings.Contains(flat, words) {
				t.Errorf("%+v: no %q in\n%s", shape, words, text)
			}
		}
		if lines := strings.Count(text, "\n"); lines > 110 || strings.ContainsAny(text, "\x1b\u202e") || strings.Contains(text, "NaN") {
			t.Errorf("%+v: too long at %d lines, or not printable:\n%q", shape, lines, text)
		}
	}
}

func TestColumnsAlignUnderWideCharacters(t *testing.T) {
	var out page
	out.table(narrative.Tabulate([]string{"李白", "Zoe\u0308"},
		narrative.Words("name", func(name string) string { return name }),
		narrative.Counts("bytes", func(name string) int { return len(name) })))
	if want := "  name  bytes\n  李白      6\n  Zoe\u0308       5\n"; out.String() != want {
		t.Errorf("got\n%swant\n%s", out.String(), want)
	}
}

func TestNothingCompared(t *testing.T) {
	if text := summarize(t, &result.Result{}); !strings.Contains(text, "No comparison could be made.") {
		t.Error(text)
	}
}

func BenchmarkThousandNetworks(b *testing.B) {
	r := reporttest.Result(reporttest.Shape{Networks: 1000, Nodes: 3, Distances: 1})
	for b.Loop() {
		_ = Write(io.Discard, r)
	}
}
