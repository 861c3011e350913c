package experiment

import (
	"context"
	"iter"

	"rvf/framework/internal/steps"
)

// studies is what a run keeps for the studies of many versions, and of parts.
type studies struct{}

// prepareStudies finds their faults before any network is read.
func (r *run) prepareStudies() error { return nil }

// studiesNeedKernels reports whether this run, or this shard, reads and computes every network for them.
func (r *run) studiesNeedKernels() bool { return false }

// studyBytes is the memory that they hold beside the kernels.
func (r *run) studyBytes() int64 { return 0 }

// runStudies follows the comparisons.
func (r *run) runStudies(context.Context, *work) {}

// versions yields the versions under the distance of this row, in the
// configuration's order, each with its kernel held until the next but one.
func (r *run) versions(ctx context.Context, w *work, row int) iter.Seq[*steps.Version] {
	return func(yield func(*steps.Version) bool) {
		previous := 0 // block
		for _, j := range w.table[row] {
			if j == nil || j.failed || ctx.Err() != nil {
				continue
			}
			if j.Held == nil {
				w.makeRoom([2]int{previous, j.block})
				r.hold(ctx, w, w.blocks[j.block], nil)
			}
			if j.Held == nil {
				continue
			}
			previous = j.block
			if !yield(j.Version) {
				return
			}
		}
	}
}
