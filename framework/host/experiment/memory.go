package experiment

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"

	"rvf/framework/core/kernel"
	"rvf/framework/host/shard"
	"rvf/framework/linalg"
)

// Bytes that a run holds beside its kernels, a little above what was measured.
const (
	processBytes    = 96 << 20 // the host and its plugins, idle, with their garbage
	edgeBytes       = 64       // in the host, the reader and the distance
	nodeBytes       = 320      // a node's name and vectors, or its row in a detail
	comparisonBytes = 400      // once in the host and once in each reporter
	axisBytes       = 32 * 8   // for each node, in the search for MDS axes

	// smallNetwork is the size up to which a distance is not asked what it needs.
	smallNetwork = 300
	// matrixLimit bounds the nodes of a network whose distances are kept in the result.
	matrixLimit = 5000

	unlimited = 1 << 60
)

// memoryLimit is the user's limit, or nine tenths of what the machine, its container or ulimit allows.
func (r *run) memoryLimit() (limit int64, source string) {
	if r.cfg.Memory > 0 {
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

// fitInMemory cuts the kernels into blocks, or refuses a job that cannot fit.
func (r *run) fitInMemory(ctx context.Context, w *work, pairs []shard.Pair) error {
	if len(w.kernels) == 0 {
		return nil
	}
	limit, source := r.memoryLimit()
	var total, workspace int64
	for _, job := range w.kernels {
		if r.cfg.Matrices && job.Graph.Len() > matrixLimit {
			return fmt.Errorf("%s has %d nodes, and distance matrices are kept for at most %d: turn matrices off", job.name, job.Graph.Len(), matrixLimit)
		}
		r.estimate(ctx, job, limit)
		total, workspace = total+job.bytes, max(workspace, job.workspace)
	}
	bySize := slices.SortedFunc(slices.Values(w.kernels), func(a, b *kernelJob) int { return cmp.Compare(b.bytes, a.bytes) })
	largest, second := bySize[0], bySize[min(1, len(bySize)-1)]
	fixed := r.fixedBytes(w, pairs)
	need := fixed + workspace + min(total, largest.bytes+second.bytes)
	r.Log.Debug().Str("least", humanize.Bytes(uint64(need))).Str("limit", humanize.Bytes(uint64(limit))).Msg("memory")
	if need > limit {
		cause := fmt.Sprintf("%s has %s nodes. Keep fewer with cast: {top: N}", largest.name, humanize.Comma(int64(largest.Graph.Len())))
		if fixed-processBytes > need/2 {
			cause = "most of that is for the networks and results. Keep less detail, split the run with --shard"
		}
		return fmt.Errorf("this run needs about %s of memory, and %s %s: %s, or allow more (--memory overrides the limit)",
			humanize.Bytes(uint64(need)), source, humanize.Bytes(uint64(limit)), cause)
	}
	room := limit - fixed - workspace
	if total <= room {
		w.blocks, w.workspace = [][]*kernelJob{w.kernels}, limit-fixed-total
		return nil
	}
	capacity, used := min(room/2, room-largest.bytes), room
	for _, job := range w.kernels {
		if used += job.bytes; used > capacity {
			w.blocks, used = append(w.blocks, nil), job.bytes
		}
		job.block = len(w.blocks) - 1
		w.blocks[job.block] = append(w.blocks[job.block], job)
	}
	w.workspace = workspace
	return nil
}

// estimate sets what a kernel takes when it is held, and what more while it is computed.
func (r *run) estimate(ctx context.Context, job *kernelJob, limit int64) {
	n := job.Graph.Len()
	job.bytes = linalg.SymmetricBytes(n)
	extraction := 8 * job.bytes
	// Asking costs a copy of the network, so it is spared where memory is ample.
	if n > smallNetwork && extraction > limit/64 {
		// A plugin that cannot answer fails again, and is reported, when it is called.
		if stated, err := job.plugin.Memory(ctx, job.Graph, job.options); err == nil {
			extraction = stated
		}
	}
	if !job.plugin.Record().Builtin {
		extraction += 3 * job.bytes // it may send a whole matrix, and keep its own
	}
	axes := int64(n) * int64(linalg.Padded(min(r.cfg.Dimensions, n))) * axisBytes
	job.workspace = max(extraction-job.bytes, kernel.Workspace(n, job.Correction), axes)
}

func (r *run) fixedBytes(w *work, pairs []shard.Pair) int64 {
	copies := 1 + len(r.cfg.Reports)
	bytes := processBytes + len(pairs)*len(r.distances)*comparisonBytes*copies
	for _, network := range r.networks {
		if network != nil {
			bytes += len(network.Graph.Edges) * edgeBytes
		}
	}
	for _, job := range w.kernels {
		n := job.Graph.Len()
		bytes += n * (nodeBytes + 8*min(r.cfg.Dimensions, n)*copies)
		if r.cfg.Matrices {
			bytes += 20 * n * n * copies // half as numbers and as text
		}
	}
	for _, p := range pairs {
		if r.hasDetail(p) {
			bytes += (r.networks[p.A].Graph.Len() + r.networks[p.B].Graph.Len()) * nodeBytes / 2 * len(r.distances) * copies
		}
	}
	return int64(bytes)
}
