package narrative

import (
	"fmt"
	"strings"

	"rvf/framework/result"
	"rvf/internal/english"
)

// Level is the p-value up to which the sentences call a correlation more than chance.
const Level = 0.05

// Cast says which nodes two versions have in common.
func Cast(c *result.Comparison) string {
	switch {
	case c.Shared == 0:
		return fmt.Sprintf("%s share no node, so RV is 0 whatever their structure. If they should, see how their names differ with `rvf match`.", PairName(c))
	case c.OnlyA+c.OnlyB == 0:
		return fmt.Sprintf("%s have the same %s.", PairName(c), english.Count(c.Shared, "node"))
	}
	return fmt.Sprintf("%s share %s, with %s only in %s and %s only in %s.",
		PairName(c), english.Count(c.Shared, "node"), english.Integer(c.OnlyA), c.A, english.Integer(c.OnlyB), c.B)
}

// Likeness gives RV beside its cast-only reference.
func Likeness(c *result.Comparison) string {
	switch {
	case !c.RV.Defined():
		return "RV is undefined."
	case Identical(c):
		return "RV is 1: this distance cannot tell the two versions apart."
	case !c.RVCastOnly.Defined():
		return fmt.Sprintf("RV is %s, on a scale from 0 to 1. There is no cast-only reference for this distance, and a common cast alone can make RV high.", Decimal(c.RV))
	}
	return fmt.Sprintf("RV is %s, on a scale from 0 to 1; the casts and their weights alone would give %s.", Decimal(c.RV), Decimal(c.RVCastOnly))
}

// Tested reports whether r was tested.
func Tested(c *result.Comparison) bool {
	return c.Relational.Permutations > 0 && c.Relational.P.Defined()
}

// Significant reports whether r is beyond chance, allowing for the number of tests.
func Significant(c *result.Comparison) bool {
	return Tested(c) && c.Relational.P <= Level && !(c.Relational.PAdjusted > Level)
}

// Relations says what r and its test show. The test is of r, never of RV, and
// failing it is no evidence that the versions are unrelated.
func Relations(c *result.Comparison) string {
	r := c.Relational
	switch {
	case !r.R.Defined() && c.Undefined != "":
		return "The relational correlation r has no value: " + strings.TrimSuffix(c.Undefined, ".") + "."
	case !r.R.Defined():
		return "The relational correlation r has no value for this pair."
	case !Tested(c):
		return fmt.Sprintf("Prominence aside, the relations among the shared nodes correlate at r = %s (1 would be the same pattern); this was not tested against chance.", Decimal(r.R))
	}
	evidence := fmt.Sprintf("r = %s, p = %s", Decimal(r.R), Probability(r.P))
	if r.PAdjusted.Defined() && r.PAdjusted != r.P {
		evidence += ", adjusted p = " + Probability(r.PAdjusted)
	}
	switch {
	case Significant(c):
		return "Prominence aside, the relations among the shared nodes are more alike than chance would make them (" + evidence + ")."
	case 1/float64(r.Permutations+1) > Level:
		return fmt.Sprintf("With %s the test cannot reach p ≤ %v (%s); ask for 999.", english.Count(r.Permutations, "permutation"), Level, evidence)
	}
	return "The test cannot tell the likeness of the shared nodes' relations from chance (" + evidence + "). That does not show that they are unrelated."
}

// Source names the largest term; it is empty where there is none.
func Source(c *result.Comparison) string {
	term, ok := LargestTerm(c)
	if !ok {
		return ""
	}
	return fmt.Sprintf("The largest part of the difference is “%s”: %s.", term.Name, term.Gloss)
}

// Who names the nodes with the largest shares of 1 − RV; it is empty without a Detail.
func Who(c *result.Comparison) string {
	if c.Detail == nil || len(c.Detail.Nodes) == 0 || Identical(c) || c.Shared == 0 {
		return ""
	}
	var names []string
	for _, node := range c.Detail.Nodes[:min(4, len(c.Detail.Nodes))] {
		note := english.Percent(Part(c, node.Share))
		if node.A < 0 || node.B < 0 {
			note += ", " + Presence(c, node)
		}
		names = append(names, fmt.Sprintf("%s (%s)", node.Name, note))
	}
	return "The nodes that make the most difference are " + english.List(names) + "."
}

// Presence says which of the two versions have a node.
func Presence(c *result.Comparison, node result.NodeShare) string {
	switch {
	case node.B < 0:
		return "only in " + c.A
	case node.A < 0:
		return "only in " + c.B
	}
	return "both"
}

// Finding is all that there is to say of one comparison, but for its Cast.
func Finding(c *result.Comparison) []string {
	if c.Shared == 0 {
		return nil
	}
	return said(Likeness(c), Relations(c), Source(c), Who(c))
}

// SameCast reports whether one Cast sentence holds under every distance.
func (p Pair) SameCast() bool {
	for _, c := range p {
		if c.Shared != p[0].Shared || c.OnlyA != p[0].OnlyA || c.OnlyB != p[0].OnlyB {
			return false
		}
	}
	return true
}

func said(sentences ...string) (kept []string) {
	for _, sentence := range sentences {
		if sentence != "" {
			kept = append(kept, sentence)
		}
	}
	return kept
}
