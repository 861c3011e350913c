package experiment

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"

	"rvf/framework/core/kernel"
	"rvf/framework/host/conclude"
	"rvf/framework/host/shard"
	"rvf/framework/internal/steps"
	"rvf/framework/linalg"
	"rvf/internal/advice"
	"rvf/internal/english"
)

// Bytes that a run holds beside its kernels, a little above what was measured.
const (
	processBytes    = 112 << 20 // the host and its plugins, idle, with their garbage
	edgeBytes       = 64        // in the host, the reader and the distance
	nodeBytes       = 320       // a node's name and vectors, or its row in a detail
	replicateBytes  = 24        // for each comparison
	comparisonBytes = 480       // once in the host and once in each reporter

	// smallNetwork is the size up to which a distance is not asked what it needs.
	smallNetwork = 300
	// matrixLimit bounds the nodes of a network whose distances are kept in the result.
	matrixLimit = 5000

	unlimited = 1 << 60
)

// memoryLimit is the user's limit, or nine tenths of what the machine, its container or ulimit allows.
func (r *run) memoryLimit() (limit int64, source string) {
	if r.cfg.Memory > 0 && uint64(r.cfg.Memory) <= ulimitMemory() {
		return r.cfg.Memory, "the limit set is"
	}
	available, _ := memlimit.FromSystem()
	if contained, err := memlimit.FromCgroup(); err == nil && (contained < available || available == 0) {
		available = contained
	}
	available, source = cmp.Or(available, unlimited), "this machine can give"
	if allowed := ulimitMemory(); allowed < available {
		available, source = allowed, "this shell's ulimit leaves"
	}
	return int64(available) / 10 * 9, source
}

// fitInMemory cuts the jobs into blocks, or refuses a run that cannot fit.
func (r *run) fitInMemory(w *work, pairs []shard.Pair) error {
	if len(w.jobs) == 0 {
		return nil
	}
	var total, workspace int64
	for _, j := range w.jobs {
		if r.cfg.Matrices && j.Graph.Len() > matrixLimit {
			problem := fmt.Errorf("%s has %d nodes, and distance matrices are kept for at most %d",
				j.Name(), j.Graph.Len(), matrixLimit)
			return advice.With(problem, "turn matrices off")
		}
		total += j.bytes
		workspace = max(workspace, j.workspace)
	}
	bySize := slices.SortedFunc(slices.Values(w.jobs), func(a, b *job) int { return cmp.Compare(b.bytes, a.bytes) })
	largest, second := bySize[0], bySize[min(1, len(bySize)-1)]
	fixed := r.fixedBytes(w.jobs, pairs)
	need := fixed + workspace + min(total, largest.bytes+second.bytes)
	limit, _ := r.memoryLimit()
	r.Log.Debug().Int64("least", need).Int64("limit", limit).Msg("estimated the bytes of memory")
	if need > limit {
		return r.refuse(need, fixed, largest)
	}
	w.room = limit - fixed
	if total+workspace <= w.room {
		w.blocks, w.workspace = [][]*job{w.jobs}, w.room-total
		return nil
	}
	w.workspace = workspace
	forKernels := w.room - workspace
	w.cutIntoBlocks(min(forKernels/2, forKernels-largest.bytes))
	return nil
}

func (r *run) refuse(need, fixed int64, largest *job) error {
	limit, source := r.memoryLimit()
	cause := fmt.Sprintf("%s has %s nodes", largest.Name(), english.Integer(largest.Graph.Len()))
	cure := "keep fewer with cast: {top: N}"
	if fixed-processBytes > need/2 {
		cause = "most of that is for the networks and results"
		cure = "keep less detail, split the run with --shard"
	}
	problem := fmt.Errorf("this run needs about %s of memory, and %s %s: %s",
		humanize.Bytes(uint64(need)), source, humanize.Bytes(uint64(limit)), cause)
	return advice.With(problem, "%s, or allow more memory", cure)
}

func (w *work) cutIntoBlocks(capacity int64) {
	var used int64
	for _, j := range w.jobs {
		used += j.bytes
		if used > capacity || w.blocks == nil {
			w.blocks, used = append(w.blocks, nil), j.bytes
		}
		j.block = len(w.blocks) - 1
		w.blocks[j.block] = append(w.blocks[j.block], j)
	}
}

// estimate sets what a kernel takes when it is held, and what more while it is computed.
func (r *run) estimate(ctx context.Context, j *job) {
	n, plugin := j.Graph.Len(), j.distance.plugin
	var stated int64
	// Asking takes time, so it is spared where the answer changes nothing.
	hopeless := r.byDefault && j.distance != r.distances[0] && n > mostDefaultNodes
	if n > smallNetwork && !hopeless {
		// A plugin that cannot answer fails again, and is reported, when it is called.
		stated, _ = plugin.Memory(ctx, j.Graph, j.distance.Options)
	}
	j.bytes, j.workspace = kernel.Footprint(n, stated, r.cfg.Dimensions, j.distance.Record.Correction)
	j.givesCoordinates = 0 < stated && stated < linalg.SymmetricBytes(n)
	j.sparse = j.bytes < linalg.SymmetricBytes(n)
	extraction := cmp.Or(stated, 8*j.bytes)
	if !plugin.Record().Builtin && !j.sparse {
		extraction += 3 * j.bytes // it may send a whole matrix, and keep its own
	}
	j.workspace = max(j.workspace, extraction-j.bytes)
}

// fixedBytes is what a run holds beside its kernels.
func (r *run) fixedBytes(jobs []*job, pairs []shard.Pair) int64 {
	// The host holds the result, and so does the process that the reporters share.
	copies := 1 + min(1, len(r.cfg.Reports))
	bytes := processBytes
	for _, d := range r.distances {
		bytes += len(pairs) * (comparisonBytes*copies + replicateBytes*d.Record.Replicates)
	}
	mostNodes := 0
	for _, network := range r.networks {
		if network != nil {
			bytes += len(network.Graph.Edges) * edgeBytes
			mostNodes = max(mostNodes, network.Graph.Len())
		}
	}
	for _, j := range jobs {
		n := j.Graph.Len()
		bytes += n * (nodeBytes + 8*min(r.cfg.Dimensions, n)*copies)
		if r.cfg.Matrices {
			bytes += 20 * n * n * copies // half as numbers and as text
		}
	}
	detailed, detailedNodes := len(pairs), mostNodes
	if r.firstDetail() != steps.FullDetail {
		detailed = min(detailed, 2*conclude.DetailsAtEachEnd(len(r.distances)))
		detailedNodes = min(detailedNodes, steps.ManyNodes)
	}
	bytes += detailed * len(r.distances) * detailedNodes * nodeBytes * copies
	return int64(bytes) + r.studyBytes()
}
