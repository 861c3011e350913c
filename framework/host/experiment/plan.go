package experiment

import (
	"context"
	"maps"
	"slices"

	"rvf/framework/host/shard"
	"rvf/framework/read/input"
	"rvf/framework/result"
	"rvf/framework/sdk"
	"rvf/internal/parallel"
)

// work is every kernel to compute, and every use of two of them.
type work struct {
	kernels []*kernelJob
	// links has an entry for each comparison, then for each agreement.
	links       []link
	comparisons []result.Comparison
	agreements  []result.Agreement
	// blocks are runs of kernels, of which any two fit in memory together.
	blocks [][]*kernelJob
	// workspace is the memory left for computing kernels.
	workspace int64
}

type link struct{ a, b *kernelJob }

// allAgreements is the number of distances up to which each is set beside every
// other on each network. Beyond it, each is set beside the next.
const allAgreements = 10

func (r *run) plan(ctx context.Context, pairs []shard.Pair) (*work, error) {
	jobs, w := r.kernelJobs(), &work{}
	for _, row := range jobs {
		w.kernels = append(w.kernels, slices.DeleteFunc(slices.Clone(row), func(job *kernelJob) bool { return job == nil })...)
	}
	if err := r.fitInMemory(ctx, w, pairs); err != nil {
		return nil, err
	}
	w.links = make([]link, 0, len(jobs)*len(pairs))
	add := func(a, b *kernelJob) {
		if a != nil && b != nil {
			w.links = append(w.links, link{a, b})
		}
	}
	for _, row := range jobs {
		for _, p := range pairs {
			add(row[p.A], row[p.B])
		}
	}
	w.comparisons = make([]result.Comparison, len(w.links))
	for network := range r.networks {
		for first := range jobs {
			for second := first + 1; second < len(jobs) && (second == first+1 || len(jobs) <= allAgreements); second++ {
				add(jobs[first][network], jobs[second][network])
			}
		}
	}
	w.agreements = make([]result.Agreement, len(w.links)-len(w.comparisons))
	return w, nil
}

// kernelJobs returns a job for each distance and network, or nil where there can be none.
func (r *run) kernelJobs() [][]*kernelJob {
	jobs, ids := make([][]*kernelJob, len(r.distances)), r.nodeIDs()
	for d := range jobs {
		jobs[d] = make([]*kernelJob, len(r.networks))
	}
	parallel.For(len(r.networks), func(i int) {
		// Distances with the same needs share a prepared network.
		prepared := map[sdk.Needs]*input.Prepared{}
		for d, distance := range r.distances {
			if r.networks[i] == nil || distance.plugin == nil {
				continue
			}
			job, needs := &kernelJob{distance: distance, network: i, name: r.cfg.Networks[i].Name}, distance.plugin.Info().Needs
			if job.Prepared = prepared[needs]; job.Prepared == nil {
				var err error
				if job.Prepared, err = r.networks[i].Prepare(needs); err != nil {
					r.fail(job.failure(err))
					continue
				}
				prepared[needs] = job.Prepared
			}
			job.ids = make([]int32, len(job.Keys))
			for node, key := range job.Keys {
				job.ids[node] = ids[key]
			}
			jobs[d][i] = job
		}
	})
	return jobs
}

// nodeIDs numbers the matching keys of all networks in their order.
func (r *run) nodeIDs() map[string]int32 {
	ids := map[string]int32{}
	for _, network := range r.networks {
		if network != nil {
			for _, key := range network.Keys {
				ids[key] = 0
			}
		}
	}
	for id, key := range slices.Sorted(maps.Keys(ids)) {
		ids[key] = int32(id)
	}
	return ids
}
