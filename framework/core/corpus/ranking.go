package corpus

import (
	"cmp"
	"slices"
	"sync"

	"gonum.org/v1/gonum/stat"

	"rvf/framework/result"
)

// minRanked is the fewest pairs whose order says anything.
const minRanked = 3

// rankings gives Spearman's correlation of RV for every two distances, over the pairs that both have.
func rankings(all []*series) (list []result.Ranking) {
	if len(all) < 2 {
		return nil
	}
	whole := make([][]float64, len(all))
	var ranking sync.WaitGroup
	for i, s := range all {
		ranking.Go(func() {
			slices.SortFunc(s.entries, byPair)
			whole[i] = ranks(s.entries)
		})
	}
	ranking.Wait()
	for i, first := range all {
		for j := i + 1; j < len(all); j++ {
			second, x, y := all[j], whole[i], whole[j]
			if slices.CompareFunc(first.entries, second.entries, byPair) != 0 {
				x, y = ranks(alsoIn(first.entries, second.entries)), ranks(alsoIn(second.entries, first.entries))
			}
			if len(x) >= minRanked {
				spearman := result.Number(max(-1, min(1, stat.Correlation(x, y, nil))))
				list = append(list, result.Ranking{First: first.label, Second: second.label, Pairs: len(x), Spearman: spearman})
			}
		}
	}
	return list
}

func byPair(p, q entry) int { return int(cmp.Or(p.a-q.a, p.b-q.b)) }

// alsoIn keeps the entries whose pair the others have too. Both are sorted by pair.
func alsoIn(entries, others []entry) (kept []entry) {
	for _, e := range entries {
		for len(others) > 0 && byPair(others[0], e) < 0 {
			others = others[1:]
		}
		if len(others) > 0 && byPair(others[0], e) == 0 {
			kept = append(kept, e)
		}
	}
	return kept
}

// ranks gives each entry's rank by RV. Ties share their mean rank.
func ranks(entries []entry) []float64 {
	type value struct {
		rv float64
		at int
	}
	sorted := make([]value, len(entries))
	for i, e := range entries {
		sorted[i] = value{e.rv, i}
	}
	slices.SortFunc(sorted, func(p, q value) int { return cmp.Compare(p.rv, q.rv) })
	rank := make([]float64, len(entries))
	for start, end := 0, 0; start < len(sorted); start = end {
		for end < len(sorted) && sorted[end].rv == sorted[start].rv {
			end++
		}
		for _, tied := range sorted[start:end] {
			rank[tied.at] = float64(start+end+1) / 2
		}
	}
	return rank
}
