package narrative

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"rvf/framework/result"
	"rvf/internal/english"
)

// Key says how to read the numbers.
const Key = "Unrelated networks with one cast can have a high RV, so read it beside the cast-only value, which is a reference and not a bound. " +
	"r (from −1 to 1) says whether the shared nodes relate to each other alike, beyond being equally prominent. p tests r, not RV."

// Citation is the source of the method.
const Citation = "F. Bavaud and C. Métrailler, “A (Dis)similarity Index for Comparing Two Character Networks Based on the Same Story”, CEUR Workshop Proceedings 3602, paper 3."

// Title names the study.
func (s *Study) Title() string {
	switch n := len(s.Networks); {
	case n == 0:
		return "No network was read"
	case n > 4:
		return s.Networks[0].Name + ", " + s.Networks[1].Name + " and " + english.Count(n-2, "other")
	}
	var names []string
	for _, network := range s.Networks {
		names = append(names, network.Name)
	}
	return english.List(names)
}

// Scope says how much was compared.
func (s *Study) Scope() string {
	scope := fmt.Sprintf("%s, %s, %s", english.Count(len(s.Networks), "network"), english.Count(MostPairs(s.Series), "pair"), english.Count(len(s.Distances), "distance"))
	if s.Shard != nil {
		scope += fmt.Sprintf(" (shard %d of %d only)", s.Shard.Index, s.Shard.Count)
	}
	return scope
}

// SkippedTest says how to ask for the permutation test, where the default left it out.
func (s *Study) SkippedTest() string {
	testable := false
	for i := range s.Comparisons {
		r := &s.Comparisons[i].Relational
		if r.Permutations > 0 {
			return ""
		}
		testable = testable || r.R.Defined()
	}
	if !testable || s.settings.Permutations != nil {
		return ""
	}
	return "r was not tested, to save time: set `permutations: 999` (or --permutations 999)."
}

// Rows returns the comparisons for a table of about limit rows: all, or each distance's Extremes.
func (s *Study) Rows(limit int) (rows []*result.Comparison, note string) {
	each := max(1, limit/max(1, 2*len(s.Series)))
	for _, series := range s.Series {
		if len(s.Comparisons) <= limit {
			rows = append(rows, series.Comparisons...)
		} else {
			rows = append(rows, Extremes(series.Comparisons, each)...)
		}
	}
	if len(rows) < len(s.Comparisons) {
		note = fmt.Sprintf("Of %s, these are the %s of highest and of lowest RV under each distance; the csv report has all.", english.Count(len(s.Comparisons), "comparison"), english.Integer(each))
	}
	return rows, note
}

// Overview sums up the pairs of one distance.
func Overview(series Series) []string {
	all := series.Comparisons
	if len(all) == 1 {
		return append([]string{Cast(all[0])}, Finding(all[0])...)
	}
	ends := Extremes(all, 1)
	span := fmt.Sprintf("Of %s, RV is highest for %s and lowest for %s.", english.Count(len(all), "pair"), cite(ends[0]), cite(ends[1]))
	if Decimal(ends[0].RV) == Decimal(ends[1].RV) {
		span = fmt.Sprintf("RV is %s for each of the %s.", Decimal(ends[0].RV), english.Count(len(all), "pair"))
	}
	return said(span, medians(all), verdicts(all), strangers(all))
}

func cite(c *result.Comparison) string {
	if !c.RVCastOnly.Defined() {
		return fmt.Sprintf("%s (%s)", PairName(c), Decimal(c.RV))
	}
	return fmt.Sprintf("%s (%s; cast only %s)", PairName(c), Decimal(c.RV), Decimal(c.RVCastOnly))
}

func medians(all []*result.Comparison) string {
	text := "The median RV is " + Decimal(Median(all, RV))
	if reference := Median(all, CastOnly); reference.Defined() {
		text += ", against " + Decimal(reference) + " for the casts alone"
	} else {
		text += ", with no cast-only reference for this distance"
	}
	if r := Median(all, R); r.Defined() {
		text += "; the median r is " + Decimal(r)
	}
	return text + "."
}

func countTests(all []*result.Comparison) (tested, significant int) {
	for _, c := range all {
		if Tested(c) {
			tested++
		}
		if Significant(c) {
			significant++
		}
	}
	return tested, significant
}

func verdicts(all []*result.Comparison) string {
	tested, significant := countTests(all)
	if tested == 0 {
		return ""
	}
	rule := fmt.Sprintf("p ≤ %v", Level)
	if slices.ContainsFunc(all, func(c *result.Comparison) bool { return c.Relational.PAdjusted.Defined() }) {
		rule = "adjusted " + rule
	}
	text := fmt.Sprintf("The relations among the shared nodes are more alike than chance in %s of %s (%s).", english.Integer(significant), english.Count(tested, "tested pair"), rule)
	if significant < tested {
		text += " The rest are undecided, not shown to be unrelated."
	}
	return text
}

func strangers(all []*result.Comparison) string {
	few := 0
	for _, c := range all {
		if c.Shared < 4 {
			few++
		}
	}
	if few == 0 {
		return ""
	}
	return fmt.Sprintf("In %s fewer than 4 nodes are shared, too few for r.", english.Count(few, "pair"))
}

// Trend says how RV and r move over a sweep: for its one pair, or their medians.
func Trend(sweep []Series) string {
	first, last := sweep[0], sweep[len(sweep)-1]
	subject := ""
	if MostPairs(sweep) > 1 {
		subject = " (medians over the pairs)"
	}
	moves := func(name string, of Quantity) string {
		low, high := math.Inf(1), math.Inf(-1)
		for _, series := range sweep {
			if value := Median(series.Comparisons, of); value.Defined() {
				low, high = min(low, float64(value)), max(high, float64(value))
			}
		}
		from, to := Decimal(result.Number(low)), Decimal(result.Number(high))
		switch {
		case low > high:
			return ""
		case from == to:
			return fmt.Sprintf("%s stays at %s", name, from)
		}
		return fmt.Sprintf("%s lies between %s and %s", name, from, to)
	}
	return fmt.Sprintf("Over the %d settings from %s to %s%s, %s.", len(sweep), first.Label, last.Label, subject,
		strings.Join(said(moves("RV", RV), moves("the cast-only value", CastOnly), moves("r", R)), "; "))
}

// Agreement says how far the distances agree on the order of the pairs.
func (s *Study) Agreement() string {
	rankings := slices.DeleteFunc(slices.Clone(s.Rankings), func(r result.Ranking) bool { return !r.Spearman.Defined() })
	if len(rankings) == 0 {
		return ""
	}
	least := slices.MinFunc(rankings, func(a, b result.Ranking) int { return cmp.Compare(a.Spearman, b.Spearman) })
	text := fmt.Sprintf("%s and %s rank the %s with a Spearman correlation of %s (1 is the same order)",
		least.First, least.Second, english.Count(least.Pairs, "pair"), Decimal(least.Spearman))
	if len(rankings) > 1 {
		return "Agreeing least, " + text + "."
	}
	return "The distances " + text + "."
}
