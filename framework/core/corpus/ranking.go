package corpus

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/stat"

	"rvf/internal/parallel"
)

// minRanked is the fewest pairs whose order says anything.
const minRanked = 3

// Ranking is Spearman's correlation between the RVs of two distances, over the pairs that both have.
type Ranking struct {
	First, Second int
	Pairs         int
	Spearman      float64
}

// Rankings compares every two distances, each given by its pairs. It sorts those.
func Rankings(distances [][]Pair) (list []Ranking) {
	if len(distances) < 2 {
		return nil
	}
	whole := make([][]float64, len(distances))
	parallel.For(len(distances), func(i int) {
		slices.SortFunc(distances[i], byPair)
		whole[i] = ranks(distances[i])
	})
	for i, first := range distances {
		for j := i + 1; j < len(distances); j++ {
			second, x, y := distances[j], whole[i], whole[j]
			if slices.CompareFunc(first, second, byPair) != 0 {
				x, y = ranks(alsoIn(first, second)), ranks(alsoIn(second, first))
			}
			if len(x) >= minRanked {
				spearman := max(-1, min(1, stat.Correlation(x, y, nil)))
				list = append(list, Ranking{First: i, Second: j, Pairs: len(x), Spearman: spearman})
			}
		}
	}
	return list
}

func byPair(p, q Pair) int { return int(cmp.Or(p.A-q.A, p.B-q.B)) }

// alsoIn keeps the pairs that the others have too. Both are sorted.
func alsoIn(pairs, others []Pair) (kept []Pair) {
	for _, e := range pairs {
		for len(others) > 0 && byPair(others[0], e) < 0 {
			others = others[1:]
		}
		if len(others) > 0 && byPair(others[0], e) == 0 {
			kept = append(kept, e)
		}
	}
	return kept
}

// ranks gives each pair's rank by RV. Ties share their mean rank.
func ranks(pairs []Pair) []float64 {
	type value struct {
		rv float64
		at int
	}
	sorted := make([]value, len(pairs))
	for i, e := range pairs {
		sorted[i] = value{e.RV, i}
	}
	slices.SortFunc(sorted, func(p, q value) int { return cmp.Compare(p.rv, q.rv) })
	rank := make([]float64, len(pairs))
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
