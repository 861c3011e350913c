package narrative

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rvf/framework/result"
	"rvf/internal/english"
)

// sweep says how the finding depends on an option.
func (s *Study) sweep(settings []Series) Section {
	option := english.List(settings[0].Swept)
	title := fmt.Sprintf("The %s distance as %s varies", s.describe(settings[0].Plugin).title, option)
	if len(settings[0].Swept) > 1 {
		title = strings.TrimSuffix(title, "varies") + "vary"
	}
	section := Section{Key: "sweep", Title: title}
	if MostPairs(settings) == 1 {
		section.Sentences = []string{s.trend(settings, "")}
		return section
	}
	section.Sentences = append(s.dependence(settings, option), s.trend(settings, "the median "))
	section.Tables = []Table{s.sweepTable(settings)}
	return section
}

// trend says how far RV and r move over a sweep.
func (s *Study) trend(settings []Series, median string) string {
	moves := func(name string, of Quantity) string {
		values := each(settings, func(series Series) result.Number { return Median(series.Comparisons, of) })
		if values = where(values, result.Number.Defined); len(values) == 0 {
			return ""
		}
		low, high := Decimal(slices.Min(values)), Decimal(slices.Max(values))
		if low == high {
			return fmt.Sprintf("%s%s stays at %s", median, name, low)
		}
		return fmt.Sprintf("%s%s lies between %s and %s", median, name, low, high)
	}
	ranges := said(moves("RV", RV), moves("r", R))
	return fmt.Sprintf("Over the %d settings, %s.", len(settings), strings.Join(ranges, ", and "))
}

// dependence says whether the order of the pairs depends on the option.
func (s *Study) dependence(settings []Series, option string) []string {
	first := settings[0].Comparisons
	samePairs := func(series Series) bool {
		return slices.EqualFunc(first, series.Comparisons, func(a, b comparison) bool { return pairOf(a) == pairOf(b) })
	}
	switch {
	case howMany(settings, samePairs) < len(settings):
		return []string{"Some pairs are missing at some settings, so their orders cannot be compared."}
	case sameOrder(settings):
		return []string{"The order of the pairs does not depend on " + option + ": it is the same at every setting."}
	}
	return said("The order of the pairs depends on "+option+".",
		s.steadyEnd(settings, 0, "most"), s.steadyEnd(settings, 1, "least"), s.reversals(settings))
}

// sameOrder reports whether all settings rank their pairs, which must be the same, as the first does.
func sameOrder(settings []Series) bool {
	ranked := make([]int, len(settings[0].Comparisons))
	for i := range ranked {
		ranked[i] = i
	}
	slices.SortFunc(ranked, func(i, j int) int {
		for _, series := range settings { // later settings break ties
			if step := series.Comparisons[i].RV - series.Comparisons[j].RV; !tied(step) {
				return cmp.Compare(step, 0)
			}
		}
		return 0
	})
	for _, series := range settings {
		for k := 1; k < len(ranked); k++ {
			if step := series.Comparisons[ranked[k]].RV - series.Comparisons[ranked[k-1]].RV; step < 0 && !tied(step) {
				return false
			}
		}
	}
	return true
}

// steadyEnd says whether one pair stays at an end of the order: 0 is the top, and 1 the bottom.
func (s *Study) steadyEnd(settings []Series, end int, word string) string {
	pairs := each(settings, func(series Series) result.Pair { return pairOf(Extremes(series.Comparisons, 1)[end]) })
	if len(slices.Compact(pairs)) > 1 {
		return "The " + word + " alike pair changes."
	}
	return fmt.Sprintf("The %s alike are %s at every setting.", word, s.both(pairs[0]))
}

// reversals says whether two pairs change places beyond noise, where every two were compared.
func (s *Study) reversals(settings []Series) string {
	pairs := len(settings[0].Comparisons)
	ahead := map[[2]result.Pair]bool{}
	for _, series := range settings {
		differences := s.differencesUnder(series.Label)
		if len(differences) < pairs*(pairs-1)/2 {
			return ""
		}
		for _, d := range where(differences, decided) {
			if ahead[[2]result.Pair{d.Farther, d.Closer}] {
				return "Some pairs change places by more than noise."
			}
			ahead[[2]result.Pair{d.Closer, d.Farther}] = true
		}
	}
	return "No order that is beyond noise at one setting is reversed beyond noise at another."
}

func (s *Study) sweepTable(settings []Series) Table {
	median := func(title string, of Quantity) Field[Series] {
		return Numbers(title, Decimal, func(series Series) result.Number { return Median(series.Comparisons, of) })
	}
	end := func(title string, pick func([]comparison) comparison) Field[Series] {
		return Words(title, func(series Series) string {
			c := pick(Extremes(series.Comparisons, 1))
			if s.Dominated(c) {
				return s.PairName(c) + " " + dagger
			}
			return s.PairName(c)
		})
	}
	setting := func(series Series) string {
		_, options := s.titleParts(series.Label)
		return strings.TrimSuffix(strings.TrimPrefix(options, " ("), ")")
	}
	caption := ""
	marked := func(series Series) bool { return slices.ContainsFunc(Extremes(series.Comparisons, 1), s.Dominated) }
	if slices.ContainsFunc(settings, marked) {
		caption = daggerMeaning
	}
	return Tabulate(settings,
		Words("setting", setting),
		median("median RV", RV),
		median("cast only", CastOnly).Optional(),
		median("r", R).Optional(),
		end("most alike", func(ends []comparison) comparison { return ends[0] }),
		end("least alike", func(ends []comparison) comparison { return ends[len(ends)-1] }),
	).Titled("sweep", "The pairs at each setting", caption).Briefly(findingRows)
}
