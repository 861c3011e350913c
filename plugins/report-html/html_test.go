package reporthtml

import (
	"fmt"
	"strings"
	"testing"

	"rvf/framework/result"
	"rvf/internal/reporttest"
)

func TestPageIsBounded(t *testing.T) {
	for shape, want := range map[reporttest.Shape]string{
		{Networks: 150, Nodes: 3, Distances: 1}:             "Of 11,175 comparisons, these are the 1,000 of highest and of lowest RV",
		{Networks: 10, Nodes: 3, Distances: 1, Details: 45}: "--pair",
	} {
		page := reporttest.Report(t, Reporter{}, reporttest.Result(shape))["report.html"].String()
		if !strings.Contains(page, want) || len(page) > 4<<20 {
			t.Errorf("%+v: %d bytes; should say %q", shape, len(page), want)
		}
	}
}

func TestFailuresAloneMakeAPage(t *testing.T) {
	page := reporttest.Report(t, Reporter{}, &result.Result{Failures: []result.Notice{{Message: "<b>.csv:3: bad weight"}}})["report.html"].String()
	for _, want := range []string{"No comparison could be made.", "<li>&lt;b&gt;.csv:3: bad weight</li>"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestSpellingsOfANodeShareANumber(t *testing.T) {
	x := index{}
	if first := x.node("Ned", "NED"); x.node("ned", "NED") != first || x.node("ned") != first || x.node("Jon") == first {
		t.Errorf("numbers: %v", x.numbers)
	}
}

func BenchmarkPage(b *testing.B) {
	for _, shape := range []reporttest.Shape{
		{Networks: 2, Nodes: 40, Distances: 2, Details: 1},
		{Networks: 2, Nodes: 5000, Distances: 2, Details: 1},
		{Networks: 1000, Nodes: 30, Distances: 2, Details: 6},
	} {
		b.Run(fmt.Sprintf("%dx%d", shape.Networks, shape.Nodes), func(b *testing.B) {
			r := reporttest.Result(shape)
			for b.Loop() {
				b.ReportMetric(float64(reporttest.Report(b, Reporter{}, r)["report.html"].Len())/1e6, "MB")
			}
		})
	}
}
