package experiment

import (
	"context"
	"fmt"

	"rvf/framework/host/shard"
	"rvf/framework/host/study"
	"rvf/framework/internal/steps"
	"rvf/framework/read/input"
	"rvf/framework/result"
	"rvf/internal/advice"
	"rvf/internal/english"
)

const (
	kindParts = "parts"
	// mostPartCells bounds the pairs of parts, over all pairs of versions.
	mostPartCells = 2_000_000
	// partCellBytes is for one of them, as a number and as text.
	partCellBytes = 32
)

func (r *run) comparesParts() bool { return r.cfg.Parts && r.firstShard() }

func (r *run) failParts(network, other string, err error) {
	r.fail(result.Notice{Kind: kindParts, Network: network, Other: other, Message: err.Error(), Advice: advice.Of(err)})
}

func (r *run) divideNetworks() {
	r.divided = make([]*study.Divided, len(r.networks))
	for i, network := range r.networks {
		if network == nil {
			continue
		}
		var err error
		r.divided[i], err = study.Divide(network)
		if err != nil {
			r.failParts(network.Record.Name, "", err)
		}
	}
	if _, cells := r.partPairs(); cells > mostPartCells {
		r.divided = nil
		problem := fmt.Errorf("the versions have %s pairs of parts, and the limit is %s",
			english.Integer(cells), english.Integer(mostPartCells))
		r.failParts("", "", advice.With(problem, "choose one pair with --pair, or set compare: {against: NAME}"))
	}
}

// partPairs lists the pairs of versions whose parts can be compared, and counts their pairs of parts.
func (r *run) partPairs() (pairs []shard.Pair, cells int) {
	if r.divided == nil {
		return nil, 0
	}
	for _, p := range r.allPairs {
		a, b := r.divided[p.A], r.divided[p.B]
		if a != nil && b != nil && input.Comparable(r.networks[p.A], r.networks[p.B]) == nil {
			pairs = append(pairs, p)
			cells += a.Len() * b.Len()
		}
	}
	return pairs, cells
}

// partBytes is for the table of RVs, and for the kernels of one pair's parts.
func (r *run) partBytes() int64 {
	pairs, cells := r.partPairs()
	var kernels int64
	for _, p := range pairs {
		kernels = max(kernels, r.divided[p.A].Bytes()+r.divided[p.B].Bytes())
	}
	return kernels + int64(cells*partCellBytes*(1+len(r.cfg.Reports)))
}

func (r *run) compareParts(ctx context.Context) {
	var distances []*steps.Distance
	for _, d := range r.distances {
		if d.plugin != nil {
			distances = append(distances, d.Distance)
		}
	}
	if len(distances) == 0 {
		return
	}
	pairs, _ := r.partPairs()
	stage := r.Progress.start("comparing parts", len(pairs))
	for _, p := range pairs {
		comparison, err := study.CompareParts(ctx, r.divided[p.A], r.divided[p.B], distances)
		switch {
		case ctx.Err() != nil:
			return
		case err != nil:
			r.failParts(r.cfg.Networks[p.A].Name, r.cfg.Networks[p.B].Name, err)
		default:
			r.result.Parts = append(r.result.Parts, comparison)
		}
		stage.add(1)
	}
}
