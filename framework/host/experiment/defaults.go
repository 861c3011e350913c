package experiment

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"

	"rvf/framework/core/kernel"
	"rvf/framework/host/pluginhost"
	"rvf/framework/host/shard"
	"rvf/framework/internal/steps"
	"rvf/framework/read/input"
	"rvf/framework/result"
	"rvf/internal/advice"
	"rvf/internal/english"
)

// The defaults depend on the sizes of the whole experiment and never on a
// clock, so that they are the same on every machine and every shard.
const (
	defaultPermutations = 999
	defaultReplicates   = 100
	// Experiments of more comparisons have no tests and no intervals by default.
	fewComparisons = 2000
	// cheapTests bounds shuffles × Σ m², for pairs of m nodes: a second or two.
	cheapTests = 1e10
	// cheapReplicates bounds the seconds of one core that one plugin's replicates take.
	cheapReplicates = 4.0
	// A default distance with a full matrix takes minutes above this many nodes.
	mostDefaultNodes = 25_000
)

// needsSizes reports whether a default depends on the sizes of all the networks.
func (r *run) needsSizes() bool {
	undecided := r.cfg.Permutations == nil || r.cfg.Replicates == nil || len(r.cfg.Tests) > 0
	return undecided && len(r.allPairs)*len(r.distances) <= fewComparisons
}

// choosePermutations sets the shuffles of each pair's test. Where traits are
// tested, the configuration's number is theirs, and the pairs use it only if that is cheap.
func (r *run) choosePermutations() error {
	count := defaultPermutations
	if r.cfg.Permutations != nil {
		count = *r.cfg.Permutations
	}
	asked := r.cfg.Permutations != nil && (len(r.cfg.Tests) == 0 || r.onePair())
	if asked || r.needsSizes() && r.testCost()*float64(count) <= cheapTests {
		r.permutations = count
	}
	for i := 0; r.permutations > 0 && i < len(r.ownPairs); i++ {
		if nodes := r.smallerSize(r.ownPairs[i]); nodes > result.MostTestedNodes {
			problem := fmt.Errorf("the test of r is limited to %s nodes, and both networks of a pair have %s or more",
				english.Integer(result.MostTestedNodes), english.Integer(nodes))
			return advice.With(problem, "set permutations: 0 (--permutations 0)")
		}
	}
	return nil
}

// smallerSize is the number of nodes of a pair's smaller network, or 0 if one was not read.
func (r *run) smallerSize(p shard.Pair) int {
	a, b := r.networks[p.A], r.networks[p.B]
	if a == nil || b == nil {
		return 0
	}
	return min(a.Graph.Len(), b.Graph.Len())
}

func (r *run) testCost() (cost float64) {
	for _, p := range r.allPairs {
		shared := float64(r.smallerSize(p))
		cost += float64(len(r.distances)) * shared * shared
	}
	return cost
}

// chooseReplicates gives every distance the configuration's number of replicates or,
// without one, the default to those plugins for which that is cheap.
func (r *run) chooseReplicates(table [][]*job) {
	seconds := map[string]float64{}
	if r.cfg.Replicates == nil && r.needsSizes() {
		for row, d := range r.distances {
			seconds[d.Record.Plugin] += defaultReplicates * replicateSeconds(table[row], r.allPairs)
		}
	}
	for _, d := range r.distances {
		cost := seconds[d.Record.Plugin]
		switch {
		case r.cfg.Replicates != nil:
			d.Record.Replicates = *r.cfg.Replicates
		case 0 < cost && cost <= cheapReplicates:
			d.Record.Replicates = defaultReplicates
		}
	}
}

// Seconds of one core, rounded from the built-in distances on a recent processor.
const (
	perCall       = 1e-4
	perScriptCall = 0.1
	perTie        = 1e-7
	// To compute and check a kernel, and to compare two, for each entry that they hold.
	perFullEntry, perFullEntryCompared     = 8e-9, 2e-9
	perSparseEntry, perSparseEntryCompared = 2e-7, 4e-7
	// perCube is for each of the n³ steps of a distance that gives a full matrix.
	perCube = 3.5e-11
)

// replicateSeconds estimates one replicate of the pairs under one distance.
func replicateSeconds(row []*job, pairs []shard.Pair) (seconds float64) {
	comparing := make([]float64, len(row))
	for i, j := range row {
		if j == nil {
			continue
		}
		n := float64(j.Graph.Len())
		ties := n + 2*float64(len(j.Graph.Edges))
		seconds += perCall + perTie*ties
		if j.sparse {
			seconds += perSparseEntry * ties
			comparing[i] = perSparseEntryCompared * ties
		} else {
			seconds += perFullEntry * n * n
			comparing[i] = perFullEntryCompared * n * n
		}
		if !j.givesCoordinates {
			seconds += perCube * n * n * n
		}
		if j.distance.script {
			seconds += perScriptCall
		}
	}
	for _, p := range pairs {
		seconds += min(comparing[p.A], comparing[p.B])
	}
	return seconds
}

// giveUp records why a network has no distances. That is a failure, unless a default distance does not apply to it.
// The first default applies to every network, so a run never succeeds without an answer.
func (r *run) giveUp(network string, d *distance, err error) {
	notice := steps.NoticeAbout(network, d.Distance, kindDistance, err.Error())
	notice.Advice = advice.Of(err)
	problem := whyUnsuited(err)
	if !r.byDefault || d == r.distances[0] || problem == "" {
		r.fail(notice)
		return
	}
	notice.Problem = problem
	r.record(func(out *result.Result) { out.Skipped = append(out.Skipped, notice) })
}

// tooLarge is the problem of a network that a default distance would take too long or too much memory for.
type tooLarge struct{ error }

// whyUnsuited completes "the network is …" where a distance does not apply, and is empty where something broke.
func whyUnsuited(err error) string {
	if pieces, ok := errors.AsType[*input.NotConnected](err); ok {
		return pieces.State()
	}
	if errors.As(err, &tooLarge{}) {
		return "too large"
	}
	_, broke := errors.AsType[*pluginhost.Fault](err)
	if errors.As(err, &steps.ExtractError{}) && !broke || errors.Is(err, kernel.ErrPrecision) {
		return "beyond what this distance can compute precisely"
	}
	return ""
}

// skipTooLarge leaves out the default distances, after the first, where they do not fit.
func (r *run) skipTooLarge(table [][]*job, pairs []shard.Pair) {
	limit, _ := r.memoryLimit()
	room := limit - r.fixedBytes(nil, pairs)
	for _, row := range table[1:] {
		for i, j := range row {
			if j == nil || j.sparse {
				continue
			}
			need := 2*j.bytes + j.workspace
			// Where nothing at all fits, the run is refused later.
			lacksMemory := room > 0 && need > room
			if j.Graph.Len() <= mostDefaultNodes && !lacksMemory {
				continue
			}
			problem := tooLarge{fmt.Errorf("its %s nodes would need about %s, so it is not computed by default",
				english.Integer(j.Graph.Len()), humanize.Bytes(uint64(need)))}
			cure := "keep fewer nodes with cast: {top: N}, or ask for the distance by name"
			r.giveUp(j.Name(), j.distance, advice.With(problem, "%s", cure))
			row[i] = nil
		}
	}
}
