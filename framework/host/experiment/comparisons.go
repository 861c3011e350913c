package experiment

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"rvf/framework/host/conclude"
	"rvf/framework/host/pluginhost"
	"rvf/framework/internal/steps"
	"rvf/framework/result"
	"rvf/internal/parallel"
)

// comparePairs holds two blocks of kernels at a time, and makes every link
// between them. Where all fit in one block, each kernel is computed once.
func (r *run) comparePairs(ctx context.Context, w *work) {
	start := time.Now()
	comparing := r.Progress.start("comparing", len(w.links))
	computing := r.Progress.start("computing distances", len(w.jobs))
	for blocks, links := range w.byBlocks(linksWhere(len(w.links), func(int) bool { return true })) {
		w.makeRoom(blocks)
		computing.add(0)
		for _, block := range blocks {
			r.hold(ctx, w, w.blocks[block], computing)
		}
		if len(w.blocks) == 1 && !r.callsDistancesAgain() {
			r.host.Dismiss(pluginhost.Distance)
		}
		comparing.add(0)
		r.makeLinks(ctx, w, links, r.firstDetail(), comparing)
	}
	// Even a network without a partner has its map.
	for _, j := range w.jobs {
		if j.Embedding == nil && !j.failed {
			w.makeRoom([2]int{j.block, j.block})
			r.hold(ctx, w, w.blocks[j.block], computing)
		}
	}
	w.dropUnmade()
	r.Log.Debug().Dur("duration", time.Since(start)).Msg("compared")
}

func (r *run) callsDistancesAgain() bool {
	resamplesInPlugin := func(d *distance) bool {
		return d.Record.Replicates > 0 && d.plugin != nil && d.plugin.Linked() == nil
	}
	return r.cfg.Parts || slices.ContainsFunc(r.distances, resamplesInPlugin)
}

// firstDetail is the detail that every comparison gets at once.
func (r *run) firstDetail() steps.Detail {
	switch {
	case r.cfg.Details == "all":
		return steps.FullDetail
	case r.onePair():
		return steps.UsualDetail
	case r.cfg.Details == "auto" && len(r.ownPairs) <= 2*conclude.DetailsAtEachEnd(len(r.distances)):
		return steps.UsualDetail
	}
	return steps.NoDetail
}

// addDetails compares the most and least alike pairs again, with detail.
func (r *run) addDetails(ctx context.Context, w *work) {
	if r.cfg.Details != "auto" || r.firstDetail() != steps.NoDetail {
		return
	}
	extremes := conclude.Extremes(w.comparisons, len(r.distances))
	stage := r.Progress.start("explaining the most and least alike pairs", len(extremes))
	chosen := linksWhere(len(w.comparisons), func(i int) bool { return extremes[&w.comparisons[i]] })
	for blocks, links := range w.byBlocks(chosen) {
		w.makeRoom(blocks)
		r.hold(ctx, w, w.jobsOf(links), nil)
		r.makeLinks(ctx, w, links, steps.UsualDetail, stage)
	}
}

// dropUnmade removes the comparisons that failed, with their links, and the links of the agreements.
func (w *work) dropUnmade() {
	made := 0
	for i := range w.comparisons {
		if w.comparisons[i].Label == "" {
			continue
		}
		if made < i {
			w.comparisons[made], w.links[made] = w.comparisons[i], w.links[i]
		}
		made++
	}
	w.comparisons, w.links = w.comparisons[:made], w.links[:made]
	w.agreements = slices.DeleteFunc(w.agreements, func(a result.Agreement) bool { return a.First == "" })
}

func (r *run) makeLinks(ctx context.Context, w *work, links []int32, detail steps.Detail, stage *stage) {
	// Small kernels stay in the processor's cache if their pairs go by squares of the table of pairs.
	const side = 8
	square := func(i int32) int { return w.links[i].a.network/side*len(r.networks) + w.links[i].b.network/side }
	for run := range slices.Chunk(links, side*len(r.networks)) {
		slices.SortFunc(run, func(i, j int32) int { return cmp.Or(square(i)-square(j), int(i-j)) })
	}
	batches := slices.Collect(slices.Chunk(links, min(1+len(links)/500, side*side)))
	comparers := sync.Pool{New: func() any { return &steps.Comparer{Permutations: r.permutations, Seed: r.cfg.Seed} }}
	parallel.For(len(batches), func(task int) {
		comparer := comparers.Get().(*steps.Comparer)
		defer comparers.Put(comparer)
		for _, i := range batches[task] {
			l := w.links[i]
			switch {
			case ctx.Err() != nil:
				return
			case l.a.Held == nil || l.b.Held == nil:
			case int(i) < len(w.comparisons):
				w.comparisons[i] = comparer.Compare(l.pair(), detail)
			default:
				w.agreements[int(i)-len(w.comparisons)] = comparer.Agree(l.a.Version, l.b.Version)
			}
		}
		stage.add(len(batches[task]))
	})
}
