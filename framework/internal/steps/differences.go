package steps

import (
	"cmp"
	"slices"

	"rvf/framework/result"
)

// FewNetworks is the most networks for which every two pairs are set against each other.
const FewNetworks = 8

const fewPairs = FewNetworks * (FewNetworks - 1) / 2

// Differences says how much the RVs of one distance's comparisons differ: for
// every two of a few, and otherwise for each with the next in rank, and the
// first with the last. The intervals come from the comparisons' replicates, pair by pair.
func Differences(comparisons []result.Comparison) (differences []result.Difference) {
	ranked := Ranked(comparisons)
	last := len(ranked) - 1
	for i, closer := range ranked {
		for j := i + 1; j <= last; j++ {
			if len(ranked) <= fewPairs || j == i+1 || i == 0 && j == last {
				differences = append(differences, difference(closer, ranked[j]))
			}
		}
	}
	return differences
}

// Ranked lists the comparisons that have an RV, from the most alike to the least. Ties keep their order.
func Ranked(comparisons []result.Comparison) []*result.Comparison {
	var ranked []*result.Comparison
	for i := range comparisons {
		if comparisons[i].RV.Defined() {
			ranked = append(ranked, &comparisons[i])
		}
	}
	slices.SortStableFunc(ranked, func(p, q *result.Comparison) int { return cmp.Compare(q.RV, p.RV) })
	return ranked
}

func difference(closer, farther *result.Comparison) result.Difference {
	gaps := make([]float64, min(len(closer.Replicates), len(farther.Replicates)))
	for i := range gaps {
		gaps[i] = float64(closer.Replicates[i] - farther.Replicates[i])
	}
	d := result.Difference{
		Label:   closer.Label,
		Closer:  result.Pair{A: closer.A, B: closer.B},
		Farther: result.Pair{A: farther.A, B: farther.B},
		RV:      closer.RV - farther.RV,
	}
	d.SE, d.Interval = spread(d.RV, gaps, -1, 1)
	return d
}
