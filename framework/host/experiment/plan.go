package experiment

import (
	"context"
	"slices"

	"rvf/framework/host/shard"
	"rvf/framework/internal/bulk"
	"rvf/framework/internal/steps"
	"rvf/framework/result"
	"rvf/framework/sdk"
	"rvf/internal/parallel"
)

// work is every kernel to compute, and every use of two of them.
type work struct {
	// table has a row for each distance and a column for each network. It has nil where there is no job.
	table [][]*job
	// jobs lists the table's jobs, row by row.
	jobs []*job
	// links has an entry for each comparison, then for each agreement.
	links       []link
	comparisons []result.Comparison
	agreements  []result.Agreement
	// blocks are runs of jobs, of which any two fit in memory together.
	blocks [][]*job
	// room is the memory for kernels and their computation, and workspace what the held kernels leave of it.
	room, workspace int64
	// held are the blocks whose kernels may be in memory.
	held [2]int
}

// job is one network under one distance.
type job struct {
	*steps.Version
	distance *distance
	// network is the place in the configuration.
	network int
	// bytes is what the kernel takes when it is held, and workspace what more while it is computed.
	bytes, workspace int64
	// givesCoordinates is set where the distance says that it needs less memory
	// than a full matrix, and sparse where the kernel will stay as those coordinates.
	givesCoordinates, sparse bool
	block                    int
	failed                   bool
}

type link struct{ a, b *job }

func (l link) pair() steps.Pair { return steps.Pair{A: l.a.Version, B: l.b.Version} }

// allAgreements is the number of distances up to which each is set beside every
// other on each network. Beyond it, each is set beside the next.
const allAgreements = 10

func (r *run) plan(ctx context.Context) (*work, error) {
	w := &work{table: r.jobTable(ctx)}
	pairs := r.comparablePairs()
	if r.byDefault {
		r.skipTooLarge(w.table, pairs)
		dropUnpaired(w.table, r.knownPairs())
	}
	if err := r.choosePermutations(); err != nil {
		return nil, err
	}
	r.chooseReplicates(w.table)
	if !r.studiesNeedKernels() {
		dropOthers(w.table, touched(len(r.networks), r.ownPairs))
	}
	for _, row := range w.table {
		w.jobs = append(w.jobs, slices.DeleteFunc(slices.Clone(row), func(j *job) bool { return j == nil })...)
	}
	if err := r.fitInMemory(w, pairs); err != nil {
		return nil, err
	}
	w.link(pairs)
	r.Log.Debug().Int("comparisons", len(w.comparisons)).Int("blocks", len(w.blocks)).Msg("planned")
	return w, nil
}

// jobTable prepares each network for each distance, and estimates its memory.
func (r *run) jobTable(ctx context.Context) [][]*job {
	table := make([][]*job, len(r.distances))
	for d := range table {
		table[d] = make([]*job, len(r.networks))
	}
	index := steps.NewIndex(r.networks)
	parallel.For(len(r.networks), func(i int) {
		network := r.networks[i]
		// Distances with the same needs share a prepared network.
		prepared := map[sdk.Needs]*steps.Version{}
		for row, d := range r.distances {
			if network == nil || d.plugin == nil {
				continue
			}
			if prepared[d.Needs] == nil {
				version, err := steps.NewVersion(network, d.Distance, index)
				if err != nil {
					r.giveUp(network.Record.Name, d, err)
					continue
				}
				prepared[d.Needs] = version
			}
			j := &job{Version: prepared[d.Needs].Under(d.Distance), distance: d, network: i}
			r.estimate(ctx, j)
			table[row][i] = j
		}
	})
	return table
}

// dropUnpaired drops the jobs that have no partner left under their distance.
func dropUnpaired(table [][]*job, pairs []shard.Pair) {
	for _, row := range table {
		paired := make([]*job, len(row))
		for _, p := range pairs {
			if row[p.A] != nil && row[p.B] != nil {
				paired[p.A], paired[p.B] = row[p.A], row[p.B]
			}
		}
		copy(row, paired)
	}
}

// dropOthers keeps the jobs of some networks only.
func dropOthers(table [][]*job, networks []int) {
	for _, row := range table {
		kept := make([]*job, len(row))
		for _, i := range networks {
			kept[i] = row[i]
		}
		copy(row, kept)
	}
}

// link lists the comparisons of the pairs, then the agreements of the distances on each network.
func (w *work) link(pairs []shard.Pair) {
	w.links = make([]link, 0, len(w.table)*len(pairs))
	add := func(a, b *job) {
		if a != nil && b != nil {
			w.links = append(w.links, link{a, b})
		}
	}
	for _, row := range w.table {
		for _, p := range pairs {
			add(row[p.A], row[p.B])
		}
	}
	w.comparisons = bulk.Make[result.Comparison](len(w.links))
	for network := range w.table[0] {
		for first, row := range w.table {
			others := w.table[first+1:]
			if len(w.table) > allAgreements {
				others = others[:min(1, len(others))]
			}
			for _, other := range others {
				add(row[network], other[network])
			}
		}
	}
	w.agreements = make([]result.Agreement, len(w.links)-len(w.comparisons))
}

// release gives back the memory of every kernel.
func (w *work) release() {
	for _, j := range w.jobs {
		j.Release()
	}
}
