package experiment

import (
	"cmp"
	"context"
	"maps"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"

	"rvf/framework/core/rv"
	"rvf/framework/internal/wire"
	"rvf/internal/parallel"
)

// carryOut holds two blocks of kernels at a time, and makes every link between
// them. Where all fit in one block, each kernel is computed once.
func (r *run) carryOut(ctx context.Context, w *work) {
	between := map[[2]int][]int32{}
	for block := range w.blocks {
		between[[2]int{block, block}] = nil // even a kernel without links has an embedding
	}
	for i, l := range w.links {
		blocks := [2]int{min(l.a.block, l.b.block), max(l.a.block, l.b.block)}
		between[blocks] = append(between[blocks], int32(i))
	}
	computing := r.Progress.start("computing distances", len(w.kernels))
	comparing := r.Progress.start("comparing", len(w.links))
	var held [2]int
	for _, blocks := range slices.SortedFunc(maps.Keys(between), func(p, q [2]int) int { return cmp.Or(p[0]-q[0], p[1]-q[1]) }) {
		for _, block := range held {
			if !slices.Contains(blocks[:], block) {
				for _, job := range w.blocks[block] {
					job.release()
				}
			}
		}
		held = blocks
		computing.add(0)
		for _, block := range blocks {
			r.computeBlock(ctx, w, block, computing)
		}
		if len(w.blocks) == 1 {
			r.host.Dismiss(wire.Distance)
		}
		comparing.add(0)
		r.makeLinks(ctx, w, between[blocks], comparing)
	}
	for _, job := range w.kernels {
		job.release()
	}
}

// computeBlock computes the kernels that are not held, side by side as far as memory allows.
func (r *run) computeBlock(ctx context.Context, w *work, block int, stage *stage) {
	// Small networks wait on their plugin more than they compute, so twice as many run.
	cores := int64(runtime.GOMAXPROCS(0))
	slots, memory := semaphore.NewWeighted(2*cores), semaphore.NewWeighted(w.workspace)
	var group sync.WaitGroup
	for _, job := range w.blocks[block] {
		if job.version != nil || job.failed {
			continue
		}
		weight := int64(1)
		if job.Graph.Len() > smallNetwork {
			weight = 2
		}
		if slots.Acquire(ctx, weight) != nil || memory.Acquire(ctx, job.workspace) != nil {
			break
		}
		group.Go(func() {
			defer slots.Release(weight)
			defer memory.Release(job.workspace)
			if job.embedding == nil {
				defer stage.add(1)
			}
			r.compute(ctx, job)
		})
	}
	group.Wait()
}

func (r *run) makeLinks(ctx context.Context, w *work, links []int32, stage *stage) {
	// Small kernels stay in the cache if their pairs go by squares of the table of pairs.
	const side = 8
	square := func(i int32) int { return w.links[i].a.network/side*len(r.networks) + w.links[i].b.network/side }
	for run := range slices.Chunk(links, side*len(r.networks)) {
		slices.SortFunc(run, func(i, j int32) int { return cmp.Or(square(i)-square(j), int(i-j)) })
	}
	size := min(1+len(links)/500, side*side)
	parallel.For((len(links)+size-1)/size, func(task int) {
		if ctx.Err() != nil {
			return
		}
		var scratch rv.Scratch
		batch := links[task*size : min((task+1)*size, len(links))]
		for _, i := range batch {
			switch l := w.links[i]; {
			case l.a.version == nil || l.b.version == nil:
			case int(i) < len(w.comparisons):
				w.comparisons[i] = r.compare(l.a, l.b, &scratch)
			default:
				w.agreements[int(i)-len(w.comparisons)] = agreement(l.a, l.b)
			}
		}
		stage.add(len(batch))
	})
}
