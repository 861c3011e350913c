// Package compare compares versions of a weighted network from Go. Networks in
// memory and a distance go in, and comparisons come out. It needs no files and
// starts no processes, and it gives the numbers that the rvf command gives.
//
// The built-in distances are in rvf/plugins: hellinger, commute, diffusive,
// forest and shortest-path. Any other [sdk.Distance] works too.
package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"

	"rvf/framework/core/kernel"
	"rvf/framework/internal/steps"
	"rvf/framework/read/input"
	"rvf/framework/result"
	"rvf/framework/sdk"
)

// Options are the settings of a comparison. The zero value is ready to use.
type Options struct {
	// Distance holds the distance's own options, such as {"t": 2}. Those left out have their defaults.
	Distance map[string]any
	// Correction repairs distances that are not Euclidean: "lingoes" or "clip". Without one, they are an error.
	Correction string
	// ExactNames matches names as they are written. Otherwise case is ignored, and space, _ and - are alike.
	ExactNames bool
	// KeepLoops keeps the edges from a node to itself.
	KeepLoops bool
	// LargestComponent leaves out the nodes that are cut off from most of the others.
	LargestComponent bool
	// UniformWeights gives all nodes the same weight, in networks without NodeWeights.
	UniformWeights bool
	// Dimensions is the number of axes in each map; 5 by default.
	Dimensions int
	// Permutations is the number of shuffles in the test of r, such as 999. With 0 there is no test.
	Permutations int
	// Replicates is the number of replicates for the intervals, such as 100. With 0 there are no intervals.
	Replicates int
	// Seed chooses the shuffles and the replicates; 1 by default.
	Seed uint64
}

func (o Options) check() error {
	switch {
	case min(o.Dimensions, o.Permutations, o.Replicates) < 0:
		return errors.New("the numbers of dimensions, permutations and replicates cannot be negative")
	case o.Replicates == 1:
		return errors.New("one replicate gives no interval; ask for 100, or for none")
	case o.Correction != "" && o.Correction != kernel.Lingoes && o.Correction != kernel.Clip:
		return fmt.Errorf("the correction %q is neither %s nor %s", o.Correction, kernel.Lingoes, kernel.Clip)
	}
	return nil
}

// Two compares two networks.
func Two(ctx context.Context, a, b Network, distance sdk.Distance, options Options) (result.Comparison, error) {
	r, err := All(ctx, []Network{a, b}, distance, options)
	if err != nil {
		return result.Undefined[result.Comparison](), err
	}
	return r.Comparisons[0], nil
}

// All compares every two networks. The result has the Comparisons with their
// detail, each network's map under Embeddings, the Differences between the
// comparisons, and any Warnings. All the networks' distances are in memory at once.
func All(ctx context.Context, networks []Network, distance sdk.Distance, options Options) (*result.Result, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	options.Dimensions = cmp.Or(options.Dimensions, 5)
	options.Seed = cmp.Or(options.Seed, 1)
	d, err := inProcess(distance, options)
	if err != nil {
		return nil, err
	}
	built, err := build(networks, options)
	if err != nil {
		return nil, err
	}
	s := &session{Options: options}
	defer s.release()
	s.result.Format, s.result.Software.Version = result.Format, sdk.Version
	s.result.Distances = []result.Distance{d.Record}
	s.result.Distances[0].Replicates = options.Replicates
	index := steps.NewIndex(built)
	for _, network := range built {
		if err := s.embed(ctx, network, d, index); err != nil {
			return nil, fmt.Errorf("%s: %w", network.Record.Name, err)
		}
	}
	if err := s.compare(ctx); err != nil {
		return nil, err
	}
	return &s.result, nil
}

// session is one call of All.
type session struct {
	Options
	versions []*steps.Version
	result   result.Result
}

func (s *session) embed(ctx context.Context, network *input.Network, d *steps.Distance, index steps.Index) error {
	v, err := steps.NewVersion(network, d, index)
	if err != nil {
		return err
	}
	k, err := d.Kernel(ctx, v.Graph)
	if err != nil {
		return err
	}
	v.Hold(k)
	s.versions = append(s.versions, v)

	out := &s.result
	out.Warnings = append(out.Warnings, network.Warnings...)
	out.Warnings = append(out.Warnings, v.Embed(s.Dimensions)...)
	out.Embeddings = append(out.Embeddings, *v.Embedding)
	if s.Replicates > 0 {
		network.Record.Resampled = steps.Resampled(network)
	}
	out.Networks = append(out.Networks, network.Record)
	return nil
}

func (s *session) compare(ctx context.Context) error {
	out := &s.result
	comparer := steps.Comparer{Permutations: s.Permutations, Seed: s.Seed}
	var pairs []steps.Pair
	for i, a := range s.versions {
		for _, b := range s.versions[i+1:] {
			if err := cmp.Or(ctx.Err(), input.Comparable(a.Network, b.Network)); err != nil {
				return err
			}
			pair := steps.Pair{A: a, B: b}
			pairs = append(pairs, pair)
			out.Comparisons = append(out.Comparisons, comparer.Compare(pair, steps.UsualDetail))
		}
	}
	s.release()
	if err := s.addIntervals(ctx, pairs); err != nil {
		return err
	}
	out.Differences = steps.Differences(out.Comparisons)
	for i := range out.Comparisons {
		out.Comparisons[i].Replicates = nil
	}
	return nil
}

func (s *session) addIntervals(ctx context.Context, pairs []steps.Pair) error {
	if s.Replicates == 0 {
		return nil
	}
	comparisons := make([]*result.Comparison, len(pairs))
	for i := range comparisons {
		comparisons[i] = &s.result.Comparisons[i]
	}
	resampling := steps.Resampling{Replicates: s.Replicates, Seed: s.Seed, Workers: runtime.GOMAXPROCS(0)}
	failures := resampling.AddIntervals(ctx, pairs, comparisons)
	for _, v := range s.versions {
		if err := failures[v]; err != nil {
			return fmt.Errorf("a replicate of %s: %w", v.Name(), err)
		}
	}
	return ctx.Err()
}

func (s *session) release() {
	for _, v := range s.versions {
		v.Release()
	}
}
