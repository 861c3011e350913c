// Package experiment carries a configuration out: it reads the networks,
// computes each kernel, compares the pairs and collects the result.
package experiment

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/rs/zerolog"

	"rvf/framework/core/corpus"
	"rvf/framework/host/cache"
	"rvf/framework/host/config"
	"rvf/framework/host/load"
	"rvf/framework/host/pluginhost"
	"rvf/framework/host/shard"
	"rvf/framework/internal/wire"
	"rvf/framework/read/input"
	"rvf/framework/result"
	"rvf/framework/sdk"
)

// Options are the parts of a run that are not configuration.
type Options struct {
	// Shard, unless nil, restricts the run to a share of the pairs.
	Shard    *result.Shard
	Progress Progress
	Log      zerolog.Logger
}

// The kinds of notices.
const (
	kindRead      = "read"
	kindMatch     = "match"
	kindPlugin    = "plugin"
	kindDistance  = "distance"
	kindDominance = "dominance"
	kindCorrected = "correction"
	kindAxes      = "axes"
	kindLeftOut   = "left_out"
)

type run struct {
	Options
	cfg       config.Config
	host      *pluginhost.Host
	cache     *cache.Cache
	distances []*distance
	// networks is indexed like the configuration's; nil where unread or not this shard's.
	networks []*input.Network
	// detailed marks the pairs that keep per-node detail; nil stands for all.
	detailed map[shard.Pair]bool

	mutex  sync.Mutex // guards result
	result result.Result
}

// Run returns an error only where nothing can be computed. The failure of a
// network or a distance is listed in the result.
func Run(ctx context.Context, cfg *config.Config, host *pluginhost.Host, options Options) (*result.Result, error) {
	r := &run{Options: options, cfg: *cfg, host: host}
	// The numerical code cannot be interrupted, so it is abandoned instead.
	done := make(chan error, 1)
	go func() { done <- r.execute(ctx) }()
	select {
	case err := <-done:
		if err = errors.Join(ctx.Err(), err); err != nil {
			return nil, err
		}
		return &r.result, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (r *run) execute(ctx context.Context) error {
	if err := r.prepare(ctx); err != nil {
		return err
	}
	all, err := listPairs(&r.cfg, len(r.distances))
	if err != nil {
		return err
	}
	pairs := all
	if r.Shard != nil {
		pairs = shard.Assign(len(r.cfg.Networks), all, *r.Shard)
	}
	r.chooseDetails(all)
	r.read(ctx, all, pairs)
	work, err := r.plan(ctx, r.comparable(all, pairs))
	if err != nil {
		return err
	}
	r.Log.Debug().Int("kernels", len(work.kernels)).Int("comparisons", len(work.comparisons)).Int("blocks", len(work.blocks)).Msg("planned")
	r.carryOut(ctx, work)
	r.Log.Debug().Msg("compared")
	return r.finish(work)
}

// prepare finds every fault of the configuration that needs no network read.
func (r *run) prepare(ctx context.Context) (err error) {
	if len(r.cfg.Networks) < 2 {
		return errors.New("a comparison needs at least two networks; to look at one, use rvf inspect")
	}
	if r.cfg.Cache != "" {
		if r.cache, err = cache.Open(r.cfg.Resolve(r.cfg.Cache)); err != nil {
			return fmt.Errorf("the cache folder cannot be used: %w; choose another", err)
		}
	}
	if err := load.Check(ctx, &r.cfg, r.host); err != nil {
		return err
	}
	return r.resolveDistances(ctx)
}

// read loads the networks of this shard's pairs, and decides the number of permutations.
func (r *run) read(ctx context.Context, all, pairs []shard.Pair) {
	own := touched(len(r.cfg.Networks), pairs)
	wanted, deciding := own, r.cfg.Permutations == nil && len(all)*len(r.distances) <= mostDefaultTests
	if deciding {
		wanted = touched(len(r.cfg.Networks), all)
	}
	stage := r.Progress.start("reading networks", len(wanted))
	loaded := load.Some(ctx, &r.cfg, r.host, wanted, func() { stage.add(1) })
	r.host.Dismiss(wire.Reader)
	if deciding && testsAreCheap(loaded, all, len(r.distances)) {
		r.cfg.Permutations = new(defaultPermutations)
	}
	r.networks = make([]*input.Network, len(loaded))
	for _, i := range own {
		if err := loaded[i].Err; err != nil {
			r.fail(result.Notice{Kind: kindRead, Network: r.cfg.Networks[i].Name, Message: err.Error()})
			continue
		}
		r.networks[i] = loaded[i].Network
		r.result.Plugins = append(r.result.Plugins, r.networks[i].Reader)
		r.warn(r.networks[i].Warnings...)
	}
	r.Log.Debug().Int("networks", len(wanted)).Msg("read")
}

func (r *run) finish(work *work) (err error) {
	out := &r.result
	out.Format, out.Software.Version = result.Format, sdk.Version
	if r.Shard != nil {
		out.Shard = shard.WithReports(*r.Shard, r.cfg.Reports)
	}
	configuration, err := json.Marshal(r.cfg)
	if err != nil {
		return err
	}
	if err := out.Configure(configuration); err != nil {
		return err
	}
	out.Networks = r.networkRecords()
	// What could not be computed has left its slot empty.
	out.Comparisons = slices.DeleteFunc(work.comparisons, func(c result.Comparison) bool { return c.Label == "" })
	out.Agreements = slices.DeleteFunc(work.agreements, func(a result.Agreement) bool { return a.First == "" })
	names := make([]string, len(r.cfg.Networks))
	for i, network := range r.cfg.Networks {
		names[i] = network.Name
	}
	out.Normalize(names)
	if r.Shard == nil {
		corpus.Complete(out)
	}
	return nil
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
