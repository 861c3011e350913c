package experiment

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/core/kernel"
	"rvf/framework/core/rv"
	"rvf/framework/host/cache"
	"rvf/framework/read/input"
	"rvf/framework/result"
)

// kernelJob is one network under one distance.
type kernelJob struct {
	*distance
	*input.Prepared
	network int
	name    string
	ids     []int32

	bytes, workspace int64
	block            int

	// version is set while the kernel is held, and the rest once it has been computed.
	version   *rv.Version
	failed    bool
	embedding *result.Embedding
	// unit turns the kernel's squared distances into those of the result.
	unit float64
}

func (job *kernelJob) notice(kind, message string) result.Notice {
	return result.Notice{Kind: kind, Network: job.name, Label: job.Label, Message: fmt.Sprintf("%s under %s: %s", job.name, job.Label, message)}
}

func (job *kernelJob) failure(err error) result.Notice { return job.notice(kindDistance, err.Error()) }

func (job *kernelJob) release() {
	if job.version != nil {
		job.version.B.Release()
		job.version = nil
	}
}

func (r *run) compute(ctx context.Context, job *kernelJob) {
	k, err := r.kernel(ctx, job)
	if err != nil {
		job.failed = true
		r.fail(job.failure(err))
		return
	}
	job.version = rv.NewVersion(k, job.ids, job.Strengths)
	if job.embedding == nil {
		axes := k.Embed(r.cfg.Dimensions)
		notices := job.notices(k, axes)
		job.describe(k, axes, r.cfg.Matrices)
		r.warn(notices...)
		r.record(func(out *result.Result) { out.Embeddings = append(out.Embeddings, *job.embedding) })
		r.logStep(job, "embedded")
	}
}

func (r *run) logStep(job *kernelJob, step string) {
	r.Log.Debug().Str("network", job.name).Str("distance", job.Label).Msg(step)
}

// kernel takes the kernel from the cache, or has it extracted and checks it.
func (r *run) kernel(ctx context.Context, job *kernelJob) (*kernel.Kernel, error) {
	var key string
	if r.cache != nil {
		key = cache.Key(job.Graph, job.recipe)
		k, err := r.cache.Load(key, job.Graph.Len())
		if err == nil {
			r.logStep(job, "cached")
			return k, nil
		} else if !errors.Is(err, fs.ErrNotExist) {
			r.Log.Warn().Msgf("%v; computing it again", err)
		}
	}
	geometry, err := job.plugin.Extract(ctx, job.Graph, job.options)
	if err != nil {
		return nil, err
	}
	r.logStep(job, "extracted")
	k, err := kernel.New(geometry, job.Graph, job.Correction)
	if err != nil {
		return nil, err
	}
	r.logStep(job, "checked")
	if r.cache != nil {
		if err := r.cache.Store(key, k); err != nil {
			r.Log.Warn().Msgf("a kernel was not cached: %v", err)
		}
	}
	return k, nil
}

// maxLogScale keeps stated values, and their squares, within a float64.
const maxLogScale = 300

// describe sets the embedding, in true units where a float64 can hold them.
func (job *kernelJob) describe(k *kernel.Kernel, axes kernel.Embedding, matrices bool) {
	e := &result.Embedding{
		Network: job.name, Measure: job.Measure, Nodes: job.Graph.Names, Weights: k.Weights, LeftOut: job.LeftOut,
		Eigenvalues: axes.Eigenvalues, Coordinates: axes.Coordinates,
	}
	if job.unit = math.Exp(k.LogScale); math.Abs(k.LogScale) > maxLogScale {
		job.unit, e.LogScale = 1, k.LogScale
	}
	e.Inertia = job.unit * axes.Inertia
	floats.Scale(job.unit, e.Eigenvalues)
	for _, point := range e.Coordinates {
		floats.Scale(math.Sqrt(job.unit), point)
	}
	if c := k.Correction; c != nil {
		e.Correction = &result.Correction{Method: c.Method, Constant: job.unit * c.Constant, Size: c.Size}
	}
	for i := 0; matrices && i < k.Len(); i++ {
		row := make([]float64, i+1)
		for j := range i {
			row[j] = job.unit * k.SquaredDistance(i, j)
		}
		e.SquaredDistances = append(e.SquaredDistances, row)
	}
	job.embedding = e
}
