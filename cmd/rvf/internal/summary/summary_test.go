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
		{Networks: 2, Nodes: 10, Distances: 2, Details: 1}:     "The largest of the five terms",
		{Networks: 8, Nodes: 10, Distances: 2, Troubled: true}: "was left out, because",
		{Networks: 2, Nodes: 10, Distances: 12}:                "Over the 12 settings",
		{Networks: 8, Nodes: 10, Distances: 60}:                "45 more rows",
		{Networks: 200, Nodes: 3, Distances: 2}:                "of the 19,900 pairs",
	} {
		text := summarize(t, reporttest.Result(shape))
		flat := strings.Join(strings.Fields(text), " ")
		for _, words := range []string{want, "cast only", "r, not RV", "95% interval", "mind [<b> =SUM(A1) 50%_& 李白"} {
			if !strings.Contains(flat, words) {
				t.Errorf("%+v: no %q in\n%s", shape, words, text)
			}
		}
		if lines := strings.Count(text, "\n"); lines > 110 {
			t.Errorf("%+v: too long at %d lines:\n%s", shape, lines, text)
		}
		if strings.ContainsAny(text, "\x1b\u202e") || strings.Contains(text, "NaN") {
			t.Errorf("%+v: not printable:\n%q", shape, text)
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

func TestLinesWrapByTheirWidthOnScreen(t *testing.T) {
	var out page
	out.paragraph("", strings.Repeat("李白 ", 17)+"p = 0.01")
	if want := strings.Repeat("李白 ", 15) + "李白\n李白 p = 0.01\n"; out.String() != want {
		t.Errorf("got\n%swant\n%s", out.String(), want)
	}
}

func TestOnlyMinorColumnsGiveWay(t *testing.T) {
	var out page
	long := func(title string) narrative.Field[int] {
		return narrative.Words(title, func(int) string { return strings.Repeat("x", 30) })
	}
	out.table(narrative.Tabulate([]int{0}, long("A"), long("B").Optional(), long("C").Optional()))
	if header, _, _ := strings.Cut(out.String(), "\n"); strings.Join(strings.Fields(header), "") != "AC" {
		t.Errorf("the header is %q", header)
	}
}

func TestLongCellsFoldAndLoseNothing(t *testing.T) {
	var out page
	text := strings.Repeat("long-name ", 9)
	field := narrative.Words("A", func(int) string { return text })
	out.table(narrative.Tabulate([]int{0}, field, field))
	for line := range strings.Lines(out.String()) {
		if len(line) > lineWidth+1 {
			t.Errorf("too wide: %q", line)
		}
	}
	if got := strings.Count(out.String(), "name"); got != 18 {
		t.Errorf("%d names in\n%s", got, out.String())
	}
}

func TestAResultOfTheFirstReleaseShowsNoInterval(t *testing.T) {
	r := reporttest.Stored(t, "../../../../testdata/format-1/result.json")
	text := strings.Join(strings.Fields(summarize(t, r)), " ")
	if !strings.Contains(text, "This run has no intervals") || strings.Contains(text, "95% interval") {
		t.Error(text)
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
