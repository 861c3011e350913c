package experiment

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"rvf/framework/host/config"
	"rvf/framework/host/load"
	"rvf/framework/host/shard"
	"rvf/framework/read/input"
	"rvf/framework/result"
)

const (
	// maxComparisons bounds pairs times distances, over all shards.
	maxComparisons = 50_000_000

	defaultPermutations = 999
	// The default tests at most mostDefaultTests comparisons, whose smaller
	// networks' squared sizes sum to at most cheapTests: a second or two.
	mostDefaultTests = 2000
	cheapTests       = 1e7

	// defaultDetails is about how many comparisons keep per-node detail.
	defaultDetails = 24
	// advisedPairs is how many pairs get messages of their own about their names.
	advisedPairs = 100
)

// listPairs returns the experiment's pairs, sorted.
func listPairs(cfg *config.Config, distances int) ([]shard.Pair, error) {
	n := len(cfg.Networks)
	count := n * (n - 1) / 2
	if cfg.Compare != (config.Compare{}) {
		count = n - 1
	}
	if count*distances > maxComparisons {
		return nil, fmt.Errorf("the experiment has %s comparisons, and the limit is %s: use fewer distances, or compare: consecutive or {against: NAME}",
			humanize.Comma(int64(count*distances)), humanize.Comma(maxComparisons))
	}
	pairs := make([]shard.Pair, 0, count)
	against := slices.IndexFunc(cfg.Networks, func(network config.Network) bool { return network.Name == cfg.Compare.Against })
	for a := range n {
		switch {
		case against >= 0:
			if a != against {
				pairs = append(pairs, shard.Pair{A: min(a, against), B: max(a, against)})
			}
		case cfg.Compare.Consecutive:
			if a > 0 {
				pairs = append(pairs, shard.Pair{A: a - 1, B: a})
			}
		default:
			for b := a + 1; b < n; b++ {
				pairs = append(pairs, shard.Pair{A: a, B: b})
			}
		}
	}
	return pairs, nil
}

// touched lists the networks that are in some pair.
func touched(networks int, pairs []shard.Pair) (indices []int) {
	used := make([]bool, networks)
	for _, p := range pairs {
		used[p.A], used[p.B] = true, true
	}
	for i := range used {
		if used[i] {
			indices = append(indices, i)
		}
	}
	return indices
}

func testsAreCheap(loaded []load.Loaded, pairs []shard.Pair, distances int) bool {
	cost := 0
	for _, p := range pairs {
		if a, b := loaded[p.A], loaded[p.B]; a.Err == nil && b.Err == nil {
			most := min(a.Network.Graph.Len(), b.Network.Graph.Len())
			cost += distances * most * most
		}
	}
	return cost <= cheapTests
}

// chooseDetails looks at the whole experiment, so that shards agree.
func (r *run) chooseDetails(all []shard.Pair) {
	if r.cfg.Details == "all" {
		return
	}
	r.detailed = map[shard.Pair]bool{}
	if r.cfg.Details != "none" {
		for _, p := range all[:min(len(all), max(1, defaultDetails/len(r.distances)))] {
			r.detailed[p] = true
		}
	}
}

func (r *run) hasDetail(p shard.Pair) bool { return r.detailed == nil || r.detailed[p] }

// comparable returns the pairs whose networks were read and can be matched.
func (r *run) comparable(all, pairs []shard.Pair) []shard.Pair {
	kept := make([]shard.Pair, 0, len(pairs))
	lastAdvised, refusedMore := all[min(len(all), advisedPairs)-1], false
	for _, p := range pairs {
		a, b := r.networks[p.A], r.networks[p.B]
		if a == nil || b == nil {
			continue
		}
		advised := p.A < lastAdvised.A || p.A == lastAdvised.A && p.B <= lastAdvised.B
		switch err := input.Comparable(a, b); {
		case err != nil && advised:
			r.fail(result.Notice{Kind: kindMatch, Network: a.Record.Name, Other: b.Record.Name, Message: err.Error()})
		case err != nil:
			refusedMore = true
		default:
			if kept = append(kept, p); advised {
				r.warn(input.MatchNotices(a, b)...)
			}
		}
	}
	if refusedMore {
		r.fail(result.Notice{Kind: kindMatch, Message: "many pairs were not compared, because the nodes of both networks are named by row numbers; " +
			"give each network a node table with the names, or set match: exact (--match exact) if the numbers do identify the nodes"})
	}
	return kept
}
