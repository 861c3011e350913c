package reporthtml

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"rvf/framework/result"
	"rvf/internal/reporttest"
)

func TestPageIsBounded(t *testing.T) {
	for shape, want := range map[reporttest.Shape]string{
		{Networks: 150, Nodes: 3, Distances: 1}:             "Of 11,175 comparisons, these are the 1,000 of highest",
		{Networks: 10, Nodes: 3, Distances: 1, Details: 45}: "--pair",
	} {
		page := reporttest.Report(t, Reporter{}, reporttest.Result(shape))["report.html"].String()
		if !strings.Contains(page, want) || len(page) > 4<<20 {
			t.Errorf("%+v: %d bytes; should say %q", shape, len(page), want)
		}
	}
}

func TestFailuresAloneMakeAPage(t *testing.T) {
	r := &result.Result{Failures: []result.Notice{{Message: "<b>.csv:3: bad weight"}}}
	page := reporttest.Report(t, Reporter{}, r)["report.html"].String()
	for _, want := range []string{"No comparison could be made.", "<li>&lt;b&gt;.csv:3: bad weight</li>"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestResultOfTheFirstReleaseShowsWhole(t *testing.T) {
	stored, err := os.ReadFile("../../testdata/format-1/result.json")
	if err != nil {
		t.Fatal(err)
	}
	r, err := result.Read(bytes.NewReader(stored))
	if err != nil {
		t.Fatal(err)
	}
	page := reporttest.Report(t, Reporter{}, r)["report.html"].String()
	page, _, _ = strings.Cut(page, "<script")
	details := 0
	for _, c := range r.Comparisons {
		if !strings.Contains(page, fmt.Sprintf(`data-v="%.9g"`, c.RV)) {
			t.Errorf("no cell holds the RV of %s and %s, %s", c.A, c.B, c.Label)
		}
		if c.Detail != nil {
			details++
		}
	}
	if panels := strings.Count(page, `id="detail-`); panels != details || details == 0 {
		t.Errorf("%d panels for %d details", panels, details)
	}
	for _, invented := range []string{"NaN", ">95% interval</text>", "0.00 to 0.00"} {
		if strings.Contains(page, invented) {
			t.Errorf("the page has %q", invented)
		}
	}
}

// leadingOnly cuts a result's details and drawings as a run does for very large networks.
func leadingOnly(r *result.Result, nodes int) *result.Result {
	for i := range r.Comparisons {
		if d := r.Comparisons[i].Detail; d != nil && len(d.Nodes) > nodes {
			d.Nodes = d.Nodes[:nodes]
		}
	}
	for _, n := range r.Networks {
		if d := n.Drawing; len(d.Nodes) > nodes { // edge i leads from an earlier node to node i+1
			d.Nodes, d.Strengths = d.Nodes[:nodes], d.Strengths[:nodes]
			d.From, d.To, d.Weights = d.From[:nodes-1], d.To[:nodes-1], d.Weights[:nodes-1]
		}
	}
	return r
}

func TestLargeNetworksShowTheirLeadingNodes(t *testing.T) {
	r := leadingOnly(reporttest.Result(reporttest.Shape{Networks: 2, Nodes: 50_000, Distances: 1, Details: 1}), 600)
	page := reporttest.Report(t, Reporter{}, r)["report.html"].String()
	if len(page) > 1<<20 || !strings.Contains(page, "Only the 600 nodes") || strings.Contains(page, ">left out of") {
		t.Errorf("the page has %d bytes, hides that it is cut, or calls the other nodes left out", len(page))
	}
}

func TestSpellingsOfANodeShareANumber(t *testing.T) {
	x := index{}
	got := []int{x.node("Ned", "NED"), x.node("ned", "NED"), x.node("ned"), x.node("Jon"), x.version("Jon")}
	if !slices.Equal(got, []int{0, 0, 0, 1, 2}) {
		t.Errorf("numbers: %v", got)
	}
}

func BenchmarkPage(b *testing.B) {
	for _, shape := range []reporttest.Shape{
		{Networks: 2, Nodes: 40, Distances: 2, Details: 1},
		{Networks: 2, Nodes: 5000, Distances: 2, Details: 1},
		{Networks: 2, Nodes: 250, Distances: 3, Details: 1},
		{Networks: 2, Nodes: 1_000_000, Distances: 1, Details: 1},
		{Networks: 1000, Nodes: 30, Distances: 2, Details: 6},
	} {
		b.Run(fmt.Sprintf("%dx%d", shape.Networks, shape.Nodes), func(b *testing.B) {
			r := leadingOnly(reporttest.Result(shape), 5000)
			for b.Loop() {
				b.ReportMetric(float64(reporttest.Report(b, Reporter{}, r)["report.html"].Len())/1e6, "MB")
			}
		})
	}
}
