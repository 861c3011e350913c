package experiment

import (
	"context"
	"errors"
	"io/fs"
	"time"

	"github.com/rs/zerolog"

	"rvf/framework/core/kernel"
	"rvf/framework/host/cache"
	"rvf/framework/host/pluginhost"
	"rvf/framework/internal/steps"
	"rvf/framework/result"
)

// compute holds a job's kernel, and embeds it the first time.
func (r *run) compute(ctx context.Context, j *job) {
	log := r.Log.With().Str("network", j.Name()).Str("plugin", j.distance.Record.Plugin).
		Str("distance", j.distance.Record.Label).Logger()
	k, err := r.kernel(ctx, j, log)
	if err != nil {
		j.failed = true
		r.giveUp(j.Name(), j.distance, err)
		return
	}
	j.Hold(k)
	if j.Embedding != nil || ctx.Err() != nil {
		return
	}
	start := time.Now()
	r.warn(j.Embed(r.cfg.Dimensions)...)
	if r.cfg.Matrices {
		j.KeepMatrix()
	}
	r.record(func(out *result.Result) { out.Embeddings = append(out.Embeddings, *j.Embedding) })
	log.Debug().Dur("duration", time.Since(start)).Msg("embedded")
}

// kernel takes the kernel from the cache, or has it extracted and checked.
func (r *run) kernel(ctx context.Context, j *job, log zerolog.Logger) (*kernel.Kernel, error) {
	start := time.Now()
	var key string
	if r.cache != nil {
		key = cache.Key(j.Graph, j.distance.recipe)
		k, err := r.cache.Load(key, j.Graph.Len())
		if err == nil {
			if r.CacheHits != nil && j.Embedding == nil {
				r.CacheHits.Add(1)
			}
			log.Info().Dur("duration", time.Since(start)).Msg("taken from the cache")
			return k, nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			log.Warn().Err(err).Msg("the cached distances cannot be used, and are computed again")
		}
	}
	ctx = pluginhost.ForNetwork(ctx, j.Name())
	k, err := j.distance.Kernel(ctx, j.Graph)
	if err != nil && !errors.As(err, &steps.ExtractError{}) {
		err = j.distance.plugin.Rejected(ctx, j.Graph, j.distance.Options, j.distance.Record.Correction, err)
	}
	if err != nil {
		return nil, err
	}
	log.Debug().Dur("duration", time.Since(start)).Msg("extracted and checked")
	if r.cache != nil {
		if err := r.cache.Store(key, k); err != nil {
			log.Warn().Err(err).Msg("the distances were not cached")
		}
	}
	return k, nil
}
