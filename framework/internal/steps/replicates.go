package steps

import (
	"context"
	"math"
	"sync"

	"golang.org/x/sync/errgroup"

	"rvf/framework/core/fay"
	"rvf/framework/core/rv"
	"rvf/framework/read/input"
	"rvf/framework/result"
)

// Resampling compares pairs again and again, on Fay's replicates of their networks.
// A network's replicates depend on the seed and its name alone, so they are
// the same in every pair, under every distance and on every shard.
type Resampling struct {
	Replicates int
	Seed       uint64
	// Workers is how many replicates are computed at once. Each holds the kernels of all the pairs.
	Workers int
	// Done, unless nil, is called after each replicate.
	Done func()
}

// Resampled names the unit that a network's replicates vary.
func Resampled(network *input.Network) string {
	if fay.HasEnough(network.Parts) {
		return "parts"
	}
	return "ties"
}

// sample holds one pair's values in each replicate.
type sample struct{ rv, r []float64 }

// resampler is a Resampling at work.
type resampler struct {
	Resampling
	pairs   []Pair
	samples []sample
	units   map[*input.Network]*fay.Units
	// failed maps a *Version to the first error in one of its replicates.
	failed sync.Map
}

// AddIntervals gives each pair's comparison its intervals and its replicates of RV.
// A version whose replicate fails leaves its pairs without, and is returned with the error.
func (s Resampling) AddIntervals(
	ctx context.Context, pairs []Pair, comparisons []*result.Comparison,
) map[*Version]error {
	r := &resampler{Resampling: s, pairs: pairs, units: map[*input.Network]*fay.Units{}}
	for _, p := range pairs {
		r.samples = append(r.samples, sample{make([]float64, s.Replicates), make([]float64, s.Replicates)})
		for _, network := range []*input.Network{p.A.Network, p.B.Network} {
			if r.units[network] == nil {
				r.units[network] = fay.NewUnits(network.Graph.Edges, network.Parts)
			}
		}
	}
	var workers errgroup.Group
	workers.SetLimit(max(s.Workers, 1))
	for number := 0; number < s.Replicates && ctx.Err() == nil; number++ {
		workers.Go(func() error {
			r.replicate(ctx, number)
			return nil
		})
	}
	_ = workers.Wait() // the errors are in failed
	for i, c := range comparisons {
		r.samples[i].addTo(c)
	}
	failures := map[*Version]error{}
	for version, err := range r.failed.Range {
		failures[version.(*Version)] = err.(error)
	}
	return failures
}

func (r *resampler) replicate(ctx context.Context, number int) {
	held := map[*Version]*rv.Version{}
	hold := func(v *Version) *rv.Version {
		if _, failed := r.failed.Load(v); held[v] == nil && !failed {
			var err error
			if held[v], err = r.redraw(ctx, v, number); err != nil {
				r.failed.LoadOrStore(v, err)
			}
		}
		return held[v]
	}
	var scratch rv.Scratch
	for i, p := range r.pairs {
		values := r.samples[i]
		values.rv[number], values.r[number] = math.NaN(), math.NaN()
		if a, b := hold(p.A), hold(p.B); a != nil && b != nil {
			c := scratch.Compare(a, b)
			values.rv[number], values.r[number] = c.RV, c.R
		}
	}
	for _, version := range held {
		if version != nil {
			version.Release()
		}
	}
	if r.Done != nil {
		r.Done()
	}
}

// redraw computes one replicate of a version.
func (r *resampler) redraw(ctx context.Context, v *Version, number int) (*rv.Version, error) {
	edges := r.units[v.Network].Draw(randomStream("%d %q replicate %d", r.Seed, v.Name(), number))
	prepared, err := v.Network.Replicate(edges, v.Prepared)
	if err != nil {
		return nil, err
	}
	k, err := v.Distance.kernelBy(ctx, v.Distance.Resampler, prepared.Graph)
	if err != nil {
		return nil, err
	}
	return rv.NewVersion(k, v.IDs, prepared.Strengths), nil
}

func (s sample) addTo(c *result.Comparison) {
	c.RVSE, c.RVInterval = spread(c.RV, s.rv, 0, 1)
	c.Relational.SE, c.Relational.Interval = spread(c.Relational.R, s.r, -1, 1)
	c.Replicates = make([]number, len(s.rv))
	for i, value := range s.rv {
		c.Replicates[i] = number(value)
	}
}

// spread returns a value's standard error, and its interval within the value's range.
func spread(observed number, replicates []float64, least, most float64) (number, result.Interval) {
	standardError := fay.StandardError(replicates)
	if !observed.Defined() || math.IsNaN(standardError) {
		return result.None(), result.NoInterval()
	}
	low, high := fay.Interval(float64(observed), standardError, least, most)
	return number(standardError), result.Interval{number(low), number(high)}
}
