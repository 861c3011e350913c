package experiment

import (
	"errors"
	"fmt"
	"slices"

	"rvf/framework/host/config"
	"rvf/framework/host/shard"
	"rvf/framework/read/input"
	"rvf/framework/result"
	"rvf/internal/advice"
	"rvf/internal/english"
	"rvf/internal/suggest"
)

const (
	// maxComparisons bounds pairs times distances, over all shards.
	maxComparisons = 50_000_000
	// advisedPairs is how many pairs get messages of their own about their names.
	advisedPairs = 100
)

func (r *run) onePair() bool { return r.Pair != [2]string{} }

// listPairs sets the experiment's pairs and this shard's, sorted.
func (r *run) listPairs() (err error) {
	if r.onePair() {
		r.allPairs, err = namedPair(r.cfg, r.Pair)
	} else {
		r.allPairs, err = configuredPairs(r.cfg, len(r.distances))
	}
	r.ownPairs = r.allPairs
	if r.Shard != nil && err == nil {
		r.ownPairs = shard.Assign(len(r.cfg.Networks), r.allPairs, *r.Shard)
	}
	return err
}

func networkNames(cfg *config.Config) []string {
	names := make([]string, len(cfg.Networks))
	for i, network := range cfg.Networks {
		names[i] = network.Name
	}
	return names
}

func namedPair(cfg *config.Config, pair [2]string) ([]shard.Pair, error) {
	names := networkNames(cfg)
	for _, name := range pair {
		if !slices.Contains(names, name) {
			return nil, advice.With(fmt.Errorf("no network is named %q", name), "%s", suggest.Hint(name, names))
		}
	}
	a, b := slices.Index(names, pair[0]), slices.Index(names, pair[1])
	if a == b {
		return nil, errors.New("a pair needs two different networks")
	}
	return []shard.Pair{{A: min(a, b), B: max(a, b)}}, nil
}

func configuredPairs(cfg *config.Config, distances int) ([]shard.Pair, error) {
	n := len(cfg.Networks)
	count := n * (n - 1) / 2
	if cfg.Compare != (config.Compare{}) {
		count = n - 1
	}
	if count*distances > maxComparisons {
		problem := fmt.Errorf("the experiment has %s comparisons, and the limit is %s",
			english.Integer(count*distances), english.Integer(maxComparisons))
		return nil, advice.With(problem, "use fewer distances, or compare: consecutive or {against: NAME}")
	}
	pairs := make([]shard.Pair, 0, count)
	against := slices.Index(networkNames(cfg), cfg.Compare.Against)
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

// comparablePairs returns this shard's pairs whose networks were read and can be matched.
func (r *run) comparablePairs() []shard.Pair {
	kept := make([]shard.Pair, 0, len(r.ownPairs))
	lastAdvised := r.allPairs[min(len(r.allPairs), advisedPairs)-1]
	refusedMore := false
	for _, p := range r.ownPairs {
		a, b := r.networks[p.A], r.networks[p.B]
		if a == nil || b == nil {
			continue
		}
		advised := p.A < lastAdvised.A || p.A == lastAdvised.A && p.B <= lastAdvised.B
		err := input.Comparable(a, b)
		switch {
		case err != nil && advised:
			r.fail(result.Notice{Kind: kindMatch, Network: a.Record.Name, Other: b.Record.Name, Message: err.Error()})
		case err != nil:
			refusedMore = true
		default:
			kept = append(kept, p)
			if advised {
				r.warn(input.MatchNotices(a, b)...)
			}
		}
	}
	if refusedMore {
		r.fail(result.Notice{Kind: kindMatch, Message: "many pairs were not compared, because the nodes of both " +
			"networks are named by row numbers; give each network a node table with the names, or set match: exact " +
			"(--match exact) if the numbers do identify the nodes"})
	}
	return kept
}
