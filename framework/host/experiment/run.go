// Package experiment carries a configuration out. It reads the networks, and
// schedules the steps of every comparison within the memory that it may use.
package experiment

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"rvf/framework/host/cache"
	"rvf/framework/host/conclude"
	"rvf/framework/host/config"
	"rvf/framework/host/load"
	"rvf/framework/host/pluginhost"
	"rvf/framework/host/shard"
	"rvf/framework/internal/steps"
	"rvf/framework/read/input"
	"rvf/framework/result"
	"rvf/framework/sdk"
	"rvf/internal/advice"
	"rvf/internal/parallel"
)

// Options are the parts of a run that are not configuration. The zero value runs all of it, in silence.
type Options struct {
	// Shard, unless nil, restricts the run to a share of the pairs.
	Shard *result.Shard
	// Pair, unless empty, restricts the run to the two networks of these names.
	Pair     [2]string
	Progress Progress
	Log      zerolog.Logger
	// CacheHits, unless nil, counts the times that a network's distances came from the cache.
	CacheHits *atomic.Int64
}

// The kinds of notices.
const (
	kindMatch    = "match"
	kindPlugin   = "plugin"
	kindDistance = "distance"
	kindInterval = "interval"
)

type run struct {
	Options
	cfg   *config.Config
	host  *pluginhost.Host
	cache *cache.Cache

	distances []*distance
	// byDefault is set where the user named no distance.
	byDefault bool
	// allPairs are the experiment's, and ownPairs this shard's.
	allPairs, ownPairs []shard.Pair
	// networks is indexed like the configuration's. It has nil for one that was not read.
	networks []*input.Network
	// permutations is the number of shuffles in each pair's test.
	permutations int
	studies

	mutex  sync.Mutex // guards result
	result result.Result
}

// Run returns an error only where nothing can be computed. The failure of a
// network or a distance is listed in the result. Once ctx is cancelled, Run
// returns when the steps that have begun are over, and leaves nothing running.
func Run(ctx context.Context, cfg *config.Config, host *pluginhost.Host, options Options) (*result.Result, error) {
	r := &run{Options: options, cfg: cfg, host: host}
	err := r.execute(ctx)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	return &r.result, nil
}

func (r *run) execute(ctx context.Context) error {
	if err := r.prepare(ctx); err != nil {
		return err
	}
	r.read(ctx)
	w, err := r.plan(ctx)
	if err != nil {
		return err
	}
	defer w.release()
	r.comparePairs(ctx, w)
	r.addDetails(ctx, w)
	r.runStudies(ctx, w)
	w.release()
	r.addIntervals(ctx, w)
	r.host.Dismiss(pluginhost.Distance)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return r.finish(w)
}

// prepare finds every fault of the configuration that needs no network read.
func (r *run) prepare(ctx context.Context) (err error) {
	if len(r.cfg.Networks) < 2 {
		return advice.With(errors.New("a comparison needs at least two networks"), "to look at one, use rvf inspect")
	}
	if r.cfg.Cache != "" {
		if r.cache, err = cache.Open(r.cfg.Resolve(r.cfg.Cache)); err != nil {
			return advice.With(fmt.Errorf("the cache folder cannot be used: %w", err), "choose another")
		}
	}
	if err := load.Check(ctx, r.cfg, r.host); err != nil {
		return err
	}
	if err := r.resolveDistances(ctx); err != nil {
		return err
	}
	if err := r.listPairs(); err != nil {
		return err
	}
	return r.prepareStudies()
}

// read loads the networks of this shard's pairs, or all of them where a default or a study depends on all.
func (r *run) read(ctx context.Context) {
	start := time.Now()
	wanted := touched(len(r.cfg.Networks), r.knownPairs())
	stage := r.Progress.start("reading networks", len(wanted))
	loaded := load.Some(ctx, r.cfg, r.host, wanted, func() { stage.add(1) })
	r.host.Dismiss(pluginhost.Reader)
	r.networks = make([]*input.Network, len(loaded))
	for _, i := range wanted {
		r.networks[i] = loaded[i].Network
	}
	for _, i := range touched(len(loaded), r.ownPairs) {
		if err := loaded[i].Err; err != nil {
			r.fail(result.Notice{Kind: result.ReadFailure, Network: r.cfg.Networks[i].Name, Message: err.Error()})
			r.networks[i] = nil
			continue
		}
		r.result.Plugins = append(r.result.Plugins, r.networks[i].Reader)
		r.warn(r.networks[i].Warnings...)
	}
	r.Log.Debug().Int("networks", len(wanted)).Dur("duration", time.Since(start)).Msg("read the networks")
}

// knownPairs are the pairs whose networks this run reads.
func (r *run) knownPairs() []shard.Pair {
	if r.needsSizes() || r.studiesNeedKernels() {
		return r.allPairs
	}
	return r.ownPairs
}

func (r *run) finish(w *work) error {
	out := &r.result
	out.Format, out.Software.Version = result.Format, sdk.Version
	resolved := *r.cfg
	if resolved.Permutations == nil && r.permutations > 0 {
		resolved.Permutations = &r.permutations
	}
	configuration, err := json.Marshal(resolved)
	if err != nil {
		return err
	}
	if err := out.Configure(configuration); err != nil {
		return err
	}
	for _, d := range r.distances {
		out.Distances = append(out.Distances, d.Record)
	}
	out.Comparisons, out.Agreements = w.comparisons, w.agreements
	out.Networks = r.networkRecords(conclude.Drawn(out.Comparisons))
	switch {
	case r.Shard != nil:
		out.Shard = shard.WithReports(*r.Shard, r.cfg.Reports)
		out.Normalize()
		if !conclude.WantsDifferences(out.Settings) {
			dropReplicates(out.Comparisons)
		}
	case r.onePair():
		// What concerns many pairs, such as an adjusted p, has no value here.
		out.Normalize()
		dropReplicates(out.Comparisons)
	default:
		conclude.Result(out)
	}
	return nil
}

func dropReplicates(comparisons []result.Comparison) {
	for i := range comparisons {
		comparisons[i].Replicates = nil
	}
}

// networkRecords describes the networks of this shard's pairs that were read.
func (r *run) networkRecords(drawn map[string]bool) []result.Network {
	own := touched(len(r.networks), r.ownPairs)
	own = slices.DeleteFunc(own, func(i int) bool { return r.networks[i] == nil })
	resampled := slices.ContainsFunc(r.distances, func(d *distance) bool { return d.Record.Replicates > 0 })
	records := make([]result.Network, len(own))
	parallel.For(len(own), func(k int) {
		network := r.networks[own[k]]
		records[k] = network.Record
		if drawn[network.Record.Name] {
			records[k].Drawing = steps.Draw(&network.Graph)
		}
		if resampled {
			records[k].Resampled = steps.Resampled(network)
		}
	})
	return records
}

func (r *run) record(add func(*result.Result)) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	add(&r.result)
}

func (r *run) fail(notice result.Notice) {
	r.record(func(out *result.Result) { out.Failures = append(out.Failures, notice) })
}

func (r *run) warn(notices ...result.Notice) {
	r.record(func(out *result.Result) { out.Warnings = append(out.Warnings, notices...) })
}
