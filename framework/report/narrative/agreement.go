package narrative

import (
	"cmp"
	"fmt"
	"slices"

	"rvf/framework/result"
	"rvf/internal/english"
)

type ranking = result.Ranking

// leastAgreeing returns the ranking with the lowest correlation, or nil.
func leastAgreeing(rankings []ranking) *ranking {
	defined := where(rankings, func(r ranking) bool { return r.Spearman.Defined() })
	if len(defined) == 0 {
		return nil
	}
	least := slices.MinFunc(defined, func(a, b ranking) int { return cmp.Compare(a.Spearman, b.Spearman) })
	return &least
}

// Agreement says how far the distances agree on the order of the pairs.
func (s *Study) Agreement() string {
	least := leastAgreeing(s.Rankings)
	if least == nil {
		return ""
	}
	text := fmt.Sprintf("%s and %s order the %s with a Spearman correlation of %s, where 1 is the same order.",
		english.Capital(s.DistancePhrase(least.First)), s.DistancePhrase(least.Second),
		english.Count(least.Pairs, "pair"), Decimal(least.Spearman))
	if len(s.Rankings) > 1 {
		text += " No two distances agree less."
	}
	return text
}

// agreement says how alike the distances are, on each network and on the order of the pairs.
func (s *Study) agreement() Section {
	type agreement = result.Agreement
	caption := "RV and r between two distances on the same network; 1 means that they give it the same shape. " +
		remainder(len(s.Agreements))
	shapes := Tabulate(atMost(mostRows, s.Agreements),
		VersionNames(s, "network", func(a agreement) string { return a.Network }),
		Words("distance", func(a agreement) string { return s.DistanceTitle(a.First) }),
		Words("and distance", func(a agreement) string { return s.DistanceTitle(a.Second) }),
		Numbers("RV", Decimal, func(a agreement) result.Number { return a.RV }),
		Numbers("r", Decimal, func(a agreement) result.Number { return a.R }))
	orders := Tabulate(atMost(mostRows, s.Rankings),
		Words("distance", func(r ranking) string { return s.DistanceTitle(r.First) }),
		Words("and distance", func(r ranking) string { return s.DistanceTitle(r.Second) }),
		Counts("pairs", func(r ranking) int { return r.Pairs }),
		Numbers("Spearman", Decimal, func(r ranking) result.Number { return r.Spearman }))
	return Section{Key: "agreement", Title: "Agreement of the distances", Folded: true, Sentences: said(s.Agreement()),
		Tables: []Table{
			shapes.Titled("agreements", "Agreement on each network", caption),
			orders.Titled("rankings", "Agreement on the order of the pairs", "1 means the same order."),
		}}
}
