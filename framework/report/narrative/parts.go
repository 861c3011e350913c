package narrative

import (
	"fmt"
	"slices"
	"strings"

	"rvf/framework/result"
	"rvf/internal/english"
)

const (
	// MostPartPairs bounds the pairs whose parts get sentences, tables and figures. The csv report has all.
	MostPartPairs = 10
	// namedParts is how many parts a sentence names before it counts the rest.
	namedParts = 10
	// briefParts is how many parts the terminal lists.
	briefParts = 40
)

// PartName gives "Chapter 5", or "Chapter 5 to 8" for a run of parts.
func PartName(part result.Part) string {
	if part.Count < 2 {
		return part.First
	}
	if rest := strings.TrimPrefix(part.Last, SharedOpening(part.First, part.Last)); !strings.Contains(rest, " ") {
		return part.First + " to " + rest
	}
	return part.First + " to " + part.Last
}

// SharedOpening returns the whole words, with their spaces, that all the names start with.
func SharedOpening(names ...string) string {
	opening := names[0][:strings.LastIndex(names[0], " ")+1]
	for _, name := range names {
		for !strings.HasPrefix(name, opening) {
			opening = opening[:strings.LastIndex(opening[:len(opening)-1], " ")+1]
		}
	}
	return opening
}

// partSide is a comparison of parts as one of its two versions sees it.
type partSide struct {
	label, own, other string
	parts, others     []result.Part
	rv                func(own, other int) float64
}

type partRow = entry[partSide]

func sidesOf(c *result.PartComparison) []partSide {
	return []partSide{
		{c.Label, c.A, c.B, c.PartsA, c.PartsB, func(i, j int) float64 { return c.RV[i][j] }},
		{c.Label, c.B, c.A, c.PartsB, c.PartsA, func(j, i int) float64 { return c.RV[i][j] }},
	}
}

func (s *Study) partsSection() []Section {
	if len(s.Parts) == 0 {
		return nil
	}
	section := Section{Key: PartsSection, Title: "Which parts match", Label: s.Parts[0].Label}
	for i, c := range atMost(MostPartPairs, s.Parts) {
		if i == 0 || c.Label != s.Parts[i-1].Label {
			section.Sentences = append(section.Sentences, fmt.Sprintf(
				"Under %s, two parts are a close match where their RV is at least %v: "+
					"the same nodes meet in both, in a similar way.",
				s.DistancePhrase(c.Label), c.LeastMatch))
		}
		for k, side := range sidesOf(&c) {
			table := Tabulate(entriesOf(&side, len(side.parts)), s.partFields()...).Titled("parts",
				fmt.Sprintf("The parts of %s, and their best matches in %s", s.Name(side.own), s.Name(side.other)),
				"Parts of fewer than three nodes are grouped where they follow each other. "+
					"A best match in brackets is not close.")
			if k == 0 && len(s.Parts) == 1 {
				table = table.Briefly(briefParts)
			}
			section.Tables = append(section.Tables, table)
		}
	}
	if len(s.Parts) == 1 {
		c := &s.Parts[0]
		section.Sentences = slices.Concat(section.Sentences, said(s.closestParts(c)), each(sidesOf(c), s.partsVerdict))
	} else {
		section.Tables = slices.Insert(section.Tables, 0, s.partsOverview())
	}
	if len(s.Parts) > MostPartPairs {
		section.Sentences = append(section.Sentences,
			"The csv report also has the parts of "+english.Count(len(s.Parts)-MostPartPairs, "more pair")+".")
	}
	return []Section{section}
}

// partsOverview has a row for each pair, where sentences on all of them would be too many to read.
func (s *Study) partsOverview() Table {
	type pair = result.PartComparison
	matched := func(parts []result.Part) string {
		compared := where(parts, func(part result.Part) bool { return part.Nodes > 0 })
		matches := where(parts, func(part result.Part) bool { return part.Matched })
		return fmt.Sprintf("%d of %d", len(matches), len(compared))
	}
	return Tabulate(atMost(MostPartPairs, s.Parts),
		VersionNames(s, "A", func(c pair) string { return c.A }),
		VersionNames(s, "B", func(c pair) string { return c.B }),
		Words("matched in A", func(c pair) string { return matched(c.PartsA) }),
		Words("matched in B", func(c pair) string { return matched(c.PartsB) }),
		Words("closest parts", func(c pair) string {
			a, b, rv := closestMatch(&c)
			if !rv.Defined() {
				return "none"
			}
			return a + " and " + b
		}).Optional(),
	).Titled("parts-overview", "The parts that have a close match",
		"How many parts of each version have a close match in the other.").Briefly(MostPartPairs)
}

// closestMatch finds the strongest of the close matches. Its RV is undefined where there is none.
func closestMatch(c *result.PartComparison) (a, b string, rv result.Number) {
	rv = result.None()
	for i, part := range c.PartsA {
		if part.Matched && (!rv.Defined() || c.RV[i][part.Best] > float64(rv)) {
			a, b, rv = PartName(part), PartName(c.PartsB[part.Best]), result.Number(c.RV[i][part.Best])
		}
	}
	return a, b, rv
}

func (s *Study) closestParts(c *result.PartComparison) string {
	a, b, rv := closestMatch(c)
	if !rv.Defined() {
		return ""
	}
	return fmt.Sprintf("The highest RV is %s, for %s of %s and %s of %s.", Decimal(rv), a, s.Name(c.A), b, s.Name(c.B))
}

func (s *Study) partsVerdict(side partSide) string {
	compared := where(side.parts, func(part result.Part) bool { return part.Nodes > 0 })
	unmatched := where(compared, func(part result.Part) bool { return !part.Matched })
	subject := fmt.Sprintf("the %s of %s", english.Count(len(compared), "part"), s.Name(side.own))
	if len(compared) < len(side.parts) {
		subject += " in which nodes meet"
	}
	switch len(unmatched) {
	case 0:
		return fmt.Sprintf("Each of %s has a close match in %s.", subject, s.Name(side.other))
	case len(compared):
		return fmt.Sprintf("None of %s has a close match in %s.", subject, s.Name(side.other))
	}
	verb := "have"
	if len(unmatched) == 1 {
		verb = "has"
	}
	names := each(atMost(namedParts, unmatched), PartName)
	opening := SharedOpening(names...)
	for i := 1; i < len(names) && !strings.Contains(names[i], ","); i++ {
		names[i] = strings.TrimPrefix(names[i], opening)
	}
	if len(unmatched) > namedParts {
		names = append(names, "and "+english.Integer(len(unmatched)-namedParts)+" more")
	}
	// The name of a scene holds a comma, so semicolons separate the names.
	return fmt.Sprintf("Of %s, %d %s no close match in %s: %s.",
		subject, len(unmatched), verb, s.Name(side.other), strings.Join(names, "; "))
}

func (s *Study) partFields() []Field[partRow] {
	part := func(r partRow) result.Part { return r.of.parts[r.k] }
	best := func(r partRow) string {
		if part(r).Best < 0 {
			return ""
		}
		return PartName(r.of.others[part(r).Best])
	}
	return []Field[partRow]{
		labelField(func(r partRow) string { return r.of.label }),
		Words("", func(r partRow) string { return r.of.own }).As("network"),
		Words("part", func(r partRow) string { return PartName(part(r)) }).As("part"),
		Counts("", func(r partRow) int { return part(r).Nodes }).As("nodes"),
		Words("", func(r partRow) string { return r.of.other }).As("other_network"),
		Words("", best).As("best_match"),
		Words("", func(r partRow) string { return fmt.Sprint(part(r).Matched) }).As("matched"),
		Words("best match", func(r partRow) string {
			switch {
			case part(r).Nodes == 0:
				return "(no nodes meet here)"
			case part(r).Best < 0:
				return "none"
			case !part(r).Matched:
				return "none (" + best(r) + ")"
			}
			return best(r)
		}),
		Numbers("RV", Decimal, func(r partRow) result.Number {
			if part(r).Best < 0 {
				return result.None()
			}
			return result.Number(r.of.rv(r.k, part(r).Best))
		}).As("rv"),
		Words("leading nodes", func(r partRow) string { return strings.Join(atMost(3, part(r).Leading), ", ") }).
			As("leading_nodes").Optional(),
	}
}

func (s *Study) partsData() []Data {
	if len(s.Parts) == 0 {
		return nil
	}
	var sides []partSide
	for i := range s.Parts {
		sides = append(sides, sidesOf(&s.Parts[i])...)
	}
	type cell = entry[result.PartComparison]
	row := func(c cell) int { return c.k / len(c.of.PartsB) }
	column := func(c cell) int { return c.k % len(c.of.PartsB) }
	cells := entries(s.Parts, func(c *result.PartComparison) int { return len(c.PartsA) * len(c.PartsB) })
	return []Data{
		Stream("part_matches", entries(sides, func(side *partSide) int { return len(side.parts) }), s.partFields()...),
		Stream("parts", cells,
			labelField(func(c cell) string { return c.of.Label }),
			Words("", func(c cell) string { return c.of.A }).As("a"),
			Words("", func(c cell) string { return PartName(c.of.PartsA[row(c)]) }).As("part_a"),
			Words("", func(c cell) string { return c.of.B }).As("b"),
			Words("", func(c cell) string { return PartName(c.of.PartsB[column(c)]) }).As("part_b"),
			Numbers("", Decimal, func(c cell) result.Number {
				return result.Number(c.of.RV[row(c)][column(c)])
			}).As("rv"),
		),
	}
}
