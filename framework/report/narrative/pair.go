package narrative

import (
	"fmt"
	"strings"

	"rvf/framework/result"
	"rvf/internal/english"
)

// Level is the p-value up to which the sentences call a correlation more than chance.
const Level = 0.05

const relationsAgree = "the relations among the shared nodes agree more than chance would explain"

// Tested reports whether r was tested.
func Tested(c *result.Comparison) bool {
	return c.Relational.Permutations > 0 && c.Relational.P.Defined()
}

// Significant reports whether r is beyond chance, allowing for the number of tests.
func Significant(c *result.Comparison) bool {
	return Tested(c) && c.Relational.P <= Level && !(c.Relational.PAdjusted > Level)
}

// adjusted reports whether allowing for the number of tests changed p.
func adjusted(c comparison) bool { return c.Relational.PAdjusted > c.Relational.P }

// Explain tells one comparison in full. Its tables of nodes are there only if it has a Detail.
func (s *Study) Explain(c *result.Comparison) Section {
	section := Section{Key: "comparison", Label: c.Label, Comparison: c}
	section.Title = s.PairName(c) + ": " + s.DistanceTitle(c.Label)
	section.Sentences = append(s.tell(c), said(s.Caution(c), s.largestTerm(c))...)
	if s.hasDetail(c) {
		section.Tables = []Table{s.Nodes(c, len(c.Detail.Nodes)), s.nodePairs(c)}
	}
	section.Tables = filled(append(section.Tables, s.termTable(c))...)
	return section
}

// tell says how alike two versions are.
func (s *Study) tell(c comparison) []string {
	if c.Shared == 0 {
		return []string{
			s.PairName(c) + " share no node, so RV is 0 whatever their structure.",
			"If they should share some, `rvf match` shows how their names differ.",
		}
	}
	return said(s.likeness(c), s.reference(c), s.cast(c), relations(c))
}

func (s *Study) likeness(c comparison) string {
	start := fmt.Sprintf("Under %s, %s have", s.DistancePhrase(c.Label), s.PairName(c))
	switch {
	case !c.RV.Defined():
		return start + " no RV."
	case Identical(c):
		return start + " an RV of 1: it cannot tell them apart."
	case c.RVInterval.Defined():
		return fmt.Sprintf("%s an RV of %s (95%% interval %s).", start, Decimal(c.RV), Range(c.RVInterval))
	}
	return fmt.Sprintf("%s an RV of %s.", start, Decimal(c.RV))
}

// reference gives the cast-only value, without which an RV is easily overrated.
func (s *Study) reference(c comparison) string {
	switch {
	case Identical(c) || !c.RV.Defined():
		return ""
	case !c.RVCastOnly.Defined():
		return "Having the same nodes can alone make RV high, and there is no cast-only value here to say how high."
	case s.describe(c.Plugin).fromPaper:
		return "The cast-only value, here little more than a count of shared nodes, is " + Decimal(c.RVCastOnly) + "."
	}
	return "Counting only which nodes they have, and how prominent each is, it would be " + Decimal(c.RVCastOnly) + "."
}

// cast says which nodes two versions have in common.
func (s *Study) cast(c comparison) string {
	if c.OnlyA+c.OnlyB == 0 {
		return "They share all their " + english.Count(c.Shared, "node") + "."
	}
	var others []string
	add := func(n int, one, many, version string) {
		if n == 1 {
			others = append(others, "1 "+one+" "+s.Name(version))
		} else if n > 1 {
			others = append(others, english.Integer(n)+" "+many+" "+s.Name(version))
		}
	}
	onlyA, onlyB := Only(c)
	add(onlyA, "is only in", "are only in", c.A)
	add(onlyB, "is only in", "are only in", c.B)
	add(c.LeftOutOfA, "was left out of", "were left out of", c.A)
	add(c.LeftOutOfB, "was left out of", "were left out of", c.B)
	return fmt.Sprintf("They share %s; another %s.", english.Count(c.Shared, "node"), english.List(others))
}

// tooFewShuffles reports whether a pair's test could not be significant, whatever its r.
func tooFewShuffles(c comparison) bool {
	return Tested(c) && 1/float64(c.Relational.Permutations+1) > Level
}

// relations says what r and its test show. The test is of r, never of RV, and
// failing it is no evidence that the versions are unrelated.
func relations(c comparison) string {
	r := c.Relational
	switch {
	case Identical(c):
		return ""
	case !r.R.Defined() && c.Undefined != "":
		return "The correlation r of their relations has no value: " + strings.TrimSuffix(c.Undefined, ".") + "."
	case !r.R.Defined():
		return "The correlation r of their relations has no value."
	}
	evidence := "r = " + Decimal(r.R)
	if r.Interval.Defined() {
		evidence += ", interval " + Range(r.Interval)
	}
	evidence = Minus(evidence)
	if !Tested(c) {
		return "The relations among the shared nodes have a correlation of " + evidence + "."
	}
	evidence += ", p = " + Probability(r.P)
	if adjusted(c) {
		evidence += ", adjusted p = " + Probability(r.PAdjusted)
	}
	switch {
	case Significant(c):
		return english.Capital(relationsAgree) + " (" + evidence + ")."
	case tooFewShuffles(c):
		return fmt.Sprintf("With %s the test cannot reach p ≤ %v (%s); ask for 999.",
			english.Count(r.Permutations, "permutation"), Level, evidence)
	}
	caveat := "That does not show that the versions are unrelated."
	if r.Interval[0] > 0 {
		caveat = "Chance can give an r above 0, and this does not show that the versions are unrelated."
	}
	return "Chance could explain how far the relations among the shared nodes agree (" + evidence + "). " + caveat
}
