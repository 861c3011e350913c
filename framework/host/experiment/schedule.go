package experiment

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"
)

// byBlocks groups links, given by their index, by the two blocks that they need.
func (w *work) byBlocks(links iter.Seq[int32]) iter.Seq2[[2]int, []int32] {
	groups := map[[2]int][]int32{}
	for i := range links {
		a, b := w.links[i].a.block, w.links[i].b.block
		blocks := [2]int{min(a, b), max(a, b)}
		groups[blocks] = append(groups[blocks], i)
	}
	order := slices.SortedFunc(maps.Keys(groups), func(p, q [2]int) int { return cmp.Or(p[0]-q[0], p[1]-q[1]) })
	return func(yield func([2]int, []int32) bool) {
		for _, blocks := range order {
			if !yield(blocks, groups[blocks]) {
				return
			}
		}
	}
}

// makeRoom releases the kernels of the other blocks, so that those of these two fit.
func (w *work) makeRoom(blocks [2]int) {
	for _, block := range w.held {
		if slices.Contains(blocks[:], block) {
			continue
		}
		for _, j := range w.blocks[block] {
			j.Release()
		}
	}
	w.held = blocks
}

// hold computes the kernels that are not held, side by side as far as memory
// allows. The jobs are in the blocks that makeRoom was last given, and each is listed once.
func (r *run) hold(ctx context.Context, w *work, jobs []*job, embedded *stage) {
	// Small networks wait on their plugin more than they compute, so twice as many run.
	slots := semaphore.NewWeighted(2 * int64(runtime.GOMAXPROCS(0)))
	memory := semaphore.NewWeighted(w.workspace)
	var group sync.WaitGroup
	for _, j := range jobs {
		if j.Held != nil || j.failed {
			continue
		}
		weight := int64(1)
		if j.Graph.Len() > smallNetwork {
			weight = 2
		}
		if slots.Acquire(ctx, weight) != nil || memory.Acquire(ctx, j.workspace) != nil {
			break
		}
		group.Go(func() {
			defer slots.Release(weight)
			defer memory.Release(j.workspace)
			if j.Embedding == nil && embedded != nil {
				defer embedded.add(1)
			}
			r.compute(ctx, j)
		})
	}
	group.Wait()
}

// jobsOf lists the jobs of some links, each once.
func (w *work) jobsOf(links []int32) (jobs []*job) {
	listed := map[*job]bool{}
	for _, i := range links {
		for _, j := range []*job{w.links[i].a, w.links[i].b} {
			if !listed[j] {
				listed[j] = true
				jobs = append(jobs, j)
			}
		}
	}
	return jobs
}

// linksWhere yields the indices, below end, that pass a test.
func linksWhere(end int, test func(i int) bool) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i := range end {
			if test(i) && !yield(int32(i)) {
				return
			}
		}
	}
}
