package experiment

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"runtime/pprof"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"rvf/framework/compare"
	"rvf/framework/host/shard"
	"rvf/framework/internal/steps"
	"rvf/framework/result"
	"rvf/plugins/hellinger"
)

func labels(r *result.Result) (counts map[string]int) {
	counts = map[string]int{}
	for _, c := range r.Comparisons {
		counts[c.Label]++
	}
	return counts
}

func TestADefaultThatDoesNotApplyIsSkipped(t *testing.T) {
	f := newFolder(t, 3, 12)
	f.addRows("v1.csv", "far,away,1\n")
	r := f.run("", Options{})
	want := map[string]int{"hellinger self=0.3": 3, "commute": 1, "diffusive t=5": 3}
	if !reflect.DeepEqual(labels(r), want) || len(r.Failures) > 0 || len(r.Skipped) != 1 {
		t.Fatalf("compared %v, failed %v, skipped %v", labels(r), r.Failures, r.Skipped)
	}
	s := r.Skipped[0]
	if s.Network != "v1" || s.Problem != "not connected" || !strings.Contains(s.Advice, "components: largest") {
		t.Errorf("got %+v", s)
	}
	if asked := f.run("distances: [commute]", Options{}); len(asked.Failures) != 1 || len(asked.Skipped) > 0 {
		t.Errorf("a distance that was asked for: failed %v, skipped %v", asked.Failures, asked.Skipped)
	}
}

func TestDefaultsThatDoNotFitInMemoryAreSkipped(t *testing.T) {
	r := newFolder(t, 2, 6000).run("memory: 300MB\nreplicates: 0", Options{})
	if len(r.Comparisons) != 1 || len(r.Skipped) != 4 || r.Skipped[0].Problem != "too large" || len(r.Failures) > 0 {
		t.Errorf("compared %v, failed %v, skipped %v", labels(r), r.Failures, r.Skipped)
	}
}

func TestALightIslandIsNamedBesideItsNumber(t *testing.T) {
	f := newFolder(t, 2, 30)
	f.addRows("v1.csv", "far,away,1\n")
	for _, e := range f.run("distances: [hellinger, diffusive]", Options{}).Embeddings {
		dominated := e.Network == "v1" && e.Plugin == "diffusive"
		if (e.Dominance != nil) != dominated {
			t.Fatalf("%s under %s: %+v", e.Network, e.Label, e.Dominance)
		}
		d := e.Dominance
		if dominated && (d.Kind != result.Islands || d.Count != 2 || d.Share < 0.5 || d.Weight > 0.01) {
			t.Errorf("got %+v", d)
		}
	}
}

func TestADistanceMayBeAloneAndInASweep(t *testing.T) {
	f := newFolder(t, 2, 10)
	for values, want := range map[string][]string{
		"[1, 5, 20]": {"diffusive t=1", "diffusive t=5", "diffusive t=20"},
		"[5, 20]":    {"diffusive t=5", "diffusive t=20"},
	} {
		r := f.run("distances: [diffusive, commute, {plugin: diffusive, sweep: {t: "+values+"}}]", Options{})
		if len(r.Sweeps) != 1 || !slices.Equal(r.Sweeps[0].Labels, want) || len(r.Comparisons) != len(want)+1 {
			t.Errorf("%s: sweeps %v, comparisons %v", values, r.Sweeps, labels(r))
		}
	}
}

func TestTheLibraryGivesTheRunsNumbers(t *testing.T) {
	f := newFolder(t, 2, 15)
	var networks []compare.Network
	for _, name := range []string{"v0", "v1"} {
		text, _ := os.ReadFile(filepath.Join(f.dir, name+".csv"))
		network := compare.Network{Name: name}
		for _, row := range strings.Fields(string(text))[1:] {
			var e compare.Edge
			if _, err := fmt.Sscan(strings.ReplaceAll(row, ",", " "), &e.From, &e.To, &e.Weight); err != nil {
				t.Fatal(err)
			}
			network.Edges = append(network.Edges, e)
		}
		networks = append(networks, network)
	}
	options := compare.Options{Permutations: 999, Replicates: 100}
	want, err := compare.Two(t.Context(), networks[0], networks[1], hellinger.Plugin{}, options)
	if err != nil {
		t.Fatal(err)
	}
	got := f.run("", Options{}).Comparisons[0]
	near := func(a, b result.Number) bool { return math.Abs(float64(a-b)) < 1e-12 }
	if !near(got.RV, want.RV) || !near(got.RVSE, want.RVSE) || got.Relational.P != want.Relational.P {
		t.Errorf("the run gives %+v, and the library %+v", got, want)
	}
}

func TestShardsAndBlocksGiveTheSameBytes(t *testing.T) {
	for name, settings := range map[string]string{
		"defaults": "",
		"against":  "compare: {against: v3}\nreplicates: 10\ndistances: [hellinger, diffusive]",
		"failure":  "distances: [commute, hellinger]",
		"all":      "details: all\nreplicates: 10\ncomponents: largest",
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t, 7, 10)
			f.addRows("v2.csv", "far,away,1\n")
			want := f.text(f.run(settings, Options{}))
			var paths []string
			for index := 1; index <= 3; index++ {
				part := f.run(settings, Options{Shard: &result.Shard{Index: index, Count: 3}})
				paths = append(paths, f.write(fmt.Sprint(index, ".json"), f.text(part)))
			}
			merged, _, err := shard.Merge(t.Context(), paths)
			if err != nil || f.text(merged) != want {
				t.Errorf("the merge differs from a single run: %v", err)
			}
		})
	}
}

func TestLittleMemoryGivesTheSameBytes(t *testing.T) {
	f := newFolder(t, 9, 900)
	const settings = "distances: [commute]\nreplicates: 0\npermutations: 0\nreports: []\ncache: true\n"
	var hits atomic.Int64
	want := f.text(f.run(settings, Options{}))
	var steps []string
	progress := func(stage string, done, total int) {
		if done > total {
			steps = append(steps, stage)
		}
	}
	got := f.text(f.run(settings+"memory: 160MB", Options{CacheHits: &hits, Progress: progress}))
	if got != want || hits.Load() != 9 || steps != nil {
		t.Errorf("the same: %t; %d hits; stages past their end: %v", got == want, hits.Load(), steps)
	}
}

func TestTheMostAndLeastAlikePairsKeepDetail(t *testing.T) {
	f := newFolder(t, 9, 10)
	r := f.run("distances: [hellinger]", Options{})
	ranked := steps.Ranked(r.Comparisons)
	for rank, c := range ranked {
		if want := rank < 12 || rank >= len(ranked)-12; (c.Detail != nil) != want {
			t.Errorf("the pair of rank %d has detail: %t", rank+1, !want)
		}
	}
	middle := ranked[len(ranked)/2]
	alone := f.run("distances: [hellinger]", Options{Pair: [2]string{middle.B, middle.A}}).Comparisons
	if len(alone) != 1 || alone[0].Detail == nil {
		t.Fatalf("got %+v", alone)
	}
	if c := alone[0]; c.RV != middle.RV || c.RVInterval != middle.RVInterval || c.Relational.P != middle.Relational.P {
		t.Errorf("alone the pair gives %+v, and among the others %+v", c, middle)
	}
	_, err := f.try(t.Context(), "", Options{Pair: [2]string{"v1", "V_2"}})
	if !strings.Contains(fmt.Sprint(err), `did you mean "v2"`) {
		t.Errorf("got %v", err)
	}
}

func TestDifferencesUseTheSameReplicates(t *testing.T) {
	f := newFolder(t, 2, 20)
	// Against two copies of one network, the difference is 0, and its error owes nothing to v0 but its rounding.
	text, _ := os.ReadFile(filepath.Join(f.dir, "v1.csv"))
	f.write("v2.csv", string(text))
	r := f.run("compare: {against: v0}\ndistances: [hellinger]\nreplicates: 400", Options{})
	if len(r.Differences) != 1 {
		t.Fatalf("got %v", r.Differences)
	}
	d := r.Differences[0]
	independent := math.Hypot(float64(r.Comparisons[0].RVSE), float64(r.Comparisons[1].RVSE))
	if d.RV != 0 || !(d.Interval[0] < 0 && d.Interval[1] > 0) || float64(d.SE) > 0.85*independent {
		t.Errorf("got %+v; independent errors would give %v", d, independent)
	}
	if r.Comparisons[0].Replicates != nil {
		t.Error("the replicates stay in the result")
	}
}

func TestAFailedReplicateCostsOnlyTheIntervals(t *testing.T) {
	f := newFolder(t, 2, 10)
	r := f.run("distances: [counts]", Options{})
	if c := r.Comparisons[0]; !c.RV.Defined() || c.RVInterval.Defined() || len(r.Failures) > 0 || len(r.Warnings) != 2 {
		t.Errorf("by default: %+v, warnings %v, failures %v", c, r.Warnings, r.Failures)
	}
	if r := f.run("distances: [counts]\nreplicates: 10", Options{}); len(r.Failures) != 2 || len(r.Comparisons) != 1 {
		t.Errorf("when asked for: failures %v", r.Failures)
	}
}

func TestACancelledRunLeavesNothingRunning(t *testing.T) {
	f := newFolder(t, 4, 400)
	for _, stage := range []string{"reading", "computing", "comparing", "finding"} {
		ctx, cancel := context.WithCancel(t.Context())
		progress := func(name string, done, _ int) {
			if strings.HasPrefix(name, stage) && done > 0 {
				cancel()
			}
		}
		r, err := f.try(ctx, "replicates: 10", Options{Progress: progress})
		cancel()
		var stacks strings.Builder
		_ = pprof.Lookup("goroutine").WriteTo(&stacks, 1)
		if r != nil || !errors.Is(err, context.Canceled) || strings.Contains(stacks.String(), "(*run).execute") {
			t.Errorf("cancelled while %s: %v\n%s", stage, err, &stacks)
		}
	}
}

func TestATestOfHugeNetworksIsRefusedAtOnce(t *testing.T) {
	f := folder{t, t.TempDir()}
	var chain strings.Builder
	for i := range result.MostTestedNodes {
		fmt.Fprintf(&chain, "p%d,p%d\n", i, i+1)
	}
	f.write("v0.csv", "source,target\n"+chain.String())
	f.write("v1.csv", "source,target\n"+chain.String())
	_, err := f.try(t.Context(), "permutations: 99", Options{})
	if !strings.Contains(fmt.Sprint(err), "permutations: 0") {
		t.Errorf("got %v", err)
	}
}
