package experiment

import (
	"context"
	"iter"

	"rvf/framework/host/study"
	"rvf/framework/internal/steps"
)

// studies is what a run keeps for the studies of many versions, and of parts.
type studies struct {
	// studyPlan is nil for a single pair, and in every shard but the first.
	studyPlan *study.Plan
	// divided has each network's parts, or nil.
	divided []*study.Divided
	fitted  bool
}

func (r *run) firstShard() bool { return r.Shard == nil || r.Shard.Index == 1 }

// prepareStudies finds their faults before any network is read, in every shard.
func (r *run) prepareStudies() error {
	if r.onePair() {
		return nil
	}
	plan, err := study.NewPlan(r.cfg)
	if r.firstShard() {
		r.studyPlan = plan
	}
	return err
}

// fitStudies settles what depends on the networks, the first time after they are read.
func (r *run) fitStudies() {
	if r.fitted || r.networks == nil {
		return
	}
	r.fitted = true
	if r.studyPlan != nil {
		r.studyPlan.Fit(r.networks)
	}
	if r.comparesParts() {
		r.divideNetworks()
	}
}

// studiesNeedKernels reports whether this run, or this shard, reads and computes every network for them.
func (r *run) studiesNeedKernels() bool {
	r.fitStudies()
	return r.comparesParts() || r.studyPlan != nil && r.studyPlan.NeedsVersions()
}

// studyBytes is the memory that they hold beside the kernels.
func (r *run) studyBytes() int64 {
	r.fitStudies()
	if r.studyPlan == nil {
		return r.partBytes()
	}
	return r.partBytes() + r.studyPlan.Bytes(r.networks)
}

// runStudies follows the comparisons.
func (r *run) runStudies(ctx context.Context, w *work) {
	if r.studyPlan != nil {
		r.result.Studies = r.studyPlan.Start()
	}
	if r.studyPlan != nil && r.studyPlan.NeedsVersions() {
		stage := r.Progress.start("studying the versions together", len(r.distances))
		for row, d := range r.distances {
			var networks []string
			for _, j := range w.table[row] {
				if j != nil && !j.failed {
					networks = append(networks, j.Name())
				}
			}
			r.studyPlan.Add(&r.result.Studies, d.Record.Measure, networks, r.versions(ctx, w, row))
			stage.add(1)
		}
	}
	if r.comparesParts() {
		r.compareParts(ctx)
	}
}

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
