package narrative

import (
	"fmt"
	"slices"
	"strings"

	"rvf/framework/result"
	"rvf/internal/english"
)

const (
	// The finding's table has up to findingRows rows. Of more pairs, it has findingEnds from each end.
	findingRows = 15
	findingEnds = 3
	// lowOverlap is the overlap of two versions' weights below which unmatched names may explain the finding.
	lowOverlap = 0.6
)

// Headline returns the distance that the finding rests on: the first that has all the pairs, and
// under which a few nodes decide neither the most nor the least alike pair. Failing that, it is
// the first that has all the pairs. It is nil where nothing was compared.
func (s *Study) Headline() *Series {
	pairs := MostPairs(s.Series)
	complete := func(series Series) bool { return len(series.Comparisons) == pairs }
	sound := func(series Series) bool {
		return complete(series) && !slices.ContainsFunc(Extremes(series.Comparisons, 1), s.Dominated)
	}
	if series := find(s.Series, sound); series != nil {
		return series
	}
	return find(s.Series, complete)
}

// Finding says what RV is and what was found, with one table.
func (s *Study) Finding() Section {
	section := Section{Key: "finding", Title: "Finding"}
	headline := s.Headline()
	if headline == nil {
		section.Sentences = []string{"No comparison could be made."}
		return section
	}
	rows, note := s.findingRows(headline)
	overview, briefRows := s.Overview(*headline), 2*findingRows
	if s.aboutTraits(headline) {
		overview, briefRows = []string{s.spanOfMany(*headline)}, 0
	}
	section.Label = headline.Label
	section.Sentences = slices.Concat(
		said(Statistic("rv").Explanation, s.unsoundHeadline(headline)),
		overview,
		said(s.unmatchedNames(headline), s.notComputed()))
	table := s.scores(rows, slices.DeleteFunc(scoreKeys(), func(key string) bool {
		return key == "p" && slices.ContainsFunc(rows, adjusted)
	}))
	caption := said(note, explain(table, "rv_cast_only", "r", "p", "p_adjusted"))
	section.Tables = []Table{table.Titled("scores", "How alike the versions are", strings.Join(caption, " ")).
		Briefly(briefRows)}
	section.Items = s.footnotes(rows)
	return section
}

// aboutTraits reports whether the user asked about traits of so many versions that single pairs matter little.
func (s *Study) aboutTraits(headline *Series) bool {
	return len(headline.Comparisons) > findingRows && len(s.TestsUnder(headline.Label)) > 0
}

// spanOfMany sums up the pairs without naming any.
func (s *Study) spanOfMany(series Series) string {
	all := series.Comparisons
	ends := Extremes(all, 1)
	return fmt.Sprintf("Under %s, the RVs of the %s run from %s to %s, and their median is %s.",
		s.DistancePhrase(series.Label), s.countPairs(len(all)),
		s.marked(ends[1]), s.marked(ends[0]), Decimal(Median(all, RV)))
}

// findingRows gives a single pair a row for each distance, and several pairs a row each under the headline's.
func (s *Study) findingRows(headline *Series) (rows []comparison, note string) {
	all := headline.Comparisons
	switch {
	case len(all) == 1:
		return each(s.Series, func(series Series) comparison { return series.Comparisons[0] }), ""
	case s.Settings.Consecutive && len(all) <= 2*findingRows:
		return all, ""
	case len(all) <= findingRows:
		return Extremes(all, findingRows), ""
	}
	note = fmt.Sprintf("These are the %d most and the %d least alike of the %s.",
		findingEnds, findingEnds, english.Count(len(all), "pair"))
	return Extremes(all, findingEnds), note
}

// unsoundHeadline warns, ahead of the numbers, where no distance gives a sound headline.
func (s *Study) unsoundHeadline(headline *Series) string {
	switch {
	case !slices.ContainsFunc(Extremes(headline.Comparisons, 1), s.Dominated):
		return ""
	case len(s.Series) == 1:
		return "Here a few minor nodes have much of the say in it (see " + dagger + "), so read it with care."
	}
	return "Here no distance gives an answer free of a few minor nodes that have much of the say " +
		"(see " + dagger + "), so read it with care."
}

// unmatchedNames puts beside the numbers a warning that may overturn them.
func (s *Study) unmatchedNames(headline *Series) string {
	suspect := map[result.Pair]bool{}
	for _, warning := range s.Warnings {
		if warning.Kind == "unmatched_names" {
			suspect[result.Pair{A: warning.Network, B: warning.Other}] = true
		}
	}
	inDoubt := func(c comparison) bool { return suspect[pairOf(c)] && c.Z < lowOverlap }
	if !slices.ContainsFunc(headline.Comparisons, inDoubt) {
		return ""
	}
	return "Check the names before you quote this: a node may have two names (see the warnings)."
}

// notComputed says how to ask for the intervals and the test, where the defaults left them out.
func (s *Study) notComputed() string {
	var missing, flags []string
	lacking := where(s.Series, func(series Series) bool { return series.Replicates == 0 })
	if len(lacking) > 0 && s.Settings.Replicates == nil {
		intervals := "no intervals"
		if len(lacking) < len(s.Series) {
			intervals += " under some distances"
		}
		missing, flags = append(missing, intervals), append(flags, "--replicates 100")
	}
	if s.Settings.Permutations == nil && s.untested() {
		missing, flags = append(missing, "no test of r"), append(flags, "--permutations 999")
	}
	if len(missing) == 0 {
		return ""
	}
	return fmt.Sprintf("This run has %s; `%s` asks for that, and takes longer.",
		english.List(missing), strings.Join(flags, " "))
}

// untested reports whether some r could have been tested, and none was.
func (s *Study) untested() bool {
	testable := false
	for i := range s.Comparisons {
		c := &s.Comparisons[i]
		if c.Relational.Permutations > 0 {
			return false
		}
		smaller := c.Shared + min(c.OnlyA, c.OnlyB)
		testable = testable || c.Relational.R.Defined() && smaller <= result.MostTestedNodes
	}
	return testable
}

// Overview says what was found under one distance.
func (s *Study) Overview(series Series) []string {
	all := series.Comparisons
	if len(all) == 1 {
		return s.tell(all[0])
	}
	ends := Extremes(all, 1)
	if Decimal(ends[0].RV) == Decimal(ends[1].RV) {
		same := fmt.Sprintf("Under %s, RV is %s for each of the %s.",
			s.DistancePhrase(series.Label), Decimal(ends[0].RV), s.countPairs(len(all)))
		return said(same, verdicts(all), fewShared(all))
	}
	return slices.Concat(
		[]string{s.span(series, ends[0], ends[1])},
		s.order(series),
		said(medians(all), verdicts(all), fewShared(all)))
}

// span names the most and the least alike pair.
func (s *Study) span(series Series, most, least comparison) string {
	under, pairs := "Under "+s.DistancePhrase(series.Label), s.countPairs(len(series.Comparisons))
	if against := s.Settings.Against; against != "" && s.Shard == nil {
		return fmt.Sprintf("%s, the version closest to %s is %s (%s), and the farthest is %s (%s).", under,
			s.Name(against), s.Name(other(pairOf(most), against)), s.cite(most, series),
			s.Name(other(pairOf(least), against)), s.cite(least, series))
	}
	return fmt.Sprintf("%s, the most alike of the %s are %s (%s), and the least alike are %s (%s).",
		under, pairs, s.PairName(most), s.cite(most, series), s.PairName(least), s.cite(least, series))
}

func (s *Study) countPairs(n int) string {
	switch {
	case s.Shard != nil:
		return english.Count(n, "pair") + " in this shard"
	case s.Settings.Consecutive:
		return english.Count(n, "consecutive pair")
	}
	return english.Count(n, "pair")
}

// cite gives a pair's RV, and says if other pairs have just the same.
func (s *Study) cite(c comparison, series Series) string {
	ties := howMany(series.Comparisons, func(d comparison) bool { return d != c && tied(c.RV-d.RV) })
	if ties == 0 {
		return "RV " + s.marked(c)
	}
	return fmt.Sprintf("RV %s, tied with %s", s.marked(c), english.Count(ties, "other"))
}

// tied reports whether a difference between two RVs is mere rounding.
func tied(difference result.Number) bool { return -1e-9 < difference && difference < 1e-9 }

// medians sums up the pairs, where they are too many to show.
func medians(all []comparison) string {
	if len(all) <= findingRows {
		return ""
	}
	return "The median RV is " + Decimal(Median(all, RV)) + "."
}

func verdicts(all []comparison) string {
	tested, significant := howMany(all, Tested), howMany(all, Significant)
	if tested == 0 {
		return ""
	}
	rule := fmt.Sprintf("p ≤ %v", Level)
	if i := slices.IndexFunc(all, tooFewShuffles); i >= 0 {
		return fmt.Sprintf("With %s the test of r cannot reach %s; ask for 999.",
			english.Count(all[i].Relational.Permutations, "permutation"), rule)
	}
	if slices.ContainsFunc(all, adjusted) {
		rule = "adjusted " + rule
	}
	pairs := english.Count(tested, "pair")
	if tested < len(all) {
		pairs += " tested"
	}
	every := "In each of the " + pairs
	if tested == 1 {
		every = "In the one pair tested"
	}
	switch significant {
	case tested:
		return fmt.Sprintf("%s, %s (%s).", every, relationsAgree, rule)
	case 0:
		return every + ", chance could explain how far the relations among the shared nodes agree."
	}
	return fmt.Sprintf("In %s of the %s, %s (%s); in the rest, the test cannot tell.",
		english.Integer(significant), pairs, relationsAgree, rule)
}

func fewShared(all []comparison) string {
	few := howMany(all, func(c comparison) bool { return c.Shared < 4 })
	if few == 0 {
		return ""
	}
	return fmt.Sprintf("In %s, fewer than 4 nodes are shared, which is too few for r.", english.Count(few, "pair"))
}
