package experiment

import (
	"context"
	"runtime"
	"time"

	"rvf/framework/internal/steps"
	"rvf/framework/result"
)

// addIntervals resamples the comparisons of each distance that has replicates. No kernel may be held.
func (r *run) addIntervals(ctx context.Context, w *work) {
	for _, d := range r.distances {
		if d.Record.Replicates == 0 {
			continue
		}
		start := time.Now()
		own := linksWhere(len(w.comparisons), func(i int) bool { return w.links[i].a.distance == d })
		for _, links := range w.byBlocks(own) {
			r.resample(ctx, w, d, links)
		}
		r.Log.Debug().Str("plugin", d.Record.Plugin).Str("distance", d.Record.Label).
			Dur("duration", time.Since(start)).Msg("resampled")
	}
}

// resample takes links whose kernels fit in memory together.
func (r *run) resample(ctx context.Context, w *work, d *distance, links []int32) {
	var pairs []steps.Pair
	var comparisons []*result.Comparison
	for _, i := range links {
		pairs = append(pairs, w.links[i].pair())
		comparisons = append(comparisons, &w.comparisons[i])
	}
	jobs := w.jobsOf(links)
	stage := r.Progress.start("finding the intervals under "+d.Record.Label, d.Record.Replicates)
	resampling := steps.Resampling{
		Replicates: d.Record.Replicates,
		Seed:       r.cfg.Seed,
		Workers:    w.replicatesAtOnce(jobs),
		Done:       func() { stage.add(1) },
	}
	failures := resampling.AddIntervals(ctx, pairs, comparisons)
	for _, j := range jobs {
		err := failures[j.Version]
		if err == nil {
			continue
		}
		notice := j.Notice(kindInterval, "there are no intervals, because a replicate failed: "+err.Error())
		if r.cfg.Replicates != nil && !r.byDefault {
			r.fail(notice)
		} else {
			r.warn(notice)
		}
	}
}

// replicatesAtOnce is as many replicates of these jobs as fit in memory, and at most one for each core.
func (w *work) replicatesAtOnce(jobs []*job) int {
	var held, workspace int64
	for _, j := range jobs {
		held += j.bytes + int64(len(j.Graph.Edges))*edgeBytes
		workspace = max(workspace, j.workspace)
	}
	return int(min(int64(runtime.GOMAXPROCS(0)), w.room/(held+workspace)))
}
