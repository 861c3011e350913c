package narrative

import (
	"fmt"
	"slices"

	"rvf/framework/result"
)

// Term is one of the five parts of the dissimilarity −ln RV.
type Term struct {
	// Key is its name in result.json, Name its name in plain words.
	Key, Name string
	// Gloss says in a few words what this value means. Meaning explains the term for any value.
	Gloss, Meaning string
	Value          result.Number
}

// TermValues returns the five terms in the order of Terms.
func TermValues(c *result.Comparison) [5]result.Number {
	t := c.Terms
	return [5]result.Number{t.Adjusted, t.Weights, t.DispersionA, t.DispersionB, t.Centroid}
}

// Terms explains the five terms of a comparison.
func (s *Study) Terms(c *result.Comparison) []Term {
	return explainTerms(s.Name(c.A), s.Name(c.B), TermValues(c))
}

func explainTerms(a, b string, values [5]result.Number) []Term {
	gloss := func(i int, positive, negative string) string {
		switch {
		case Decimal(values[i]) == Decimal(0):
			return "this makes no difference"
		case values[i] < 0:
			return negative + ", which offsets the other terms"
		}
		return positive
	}
	spread := func(i int, key, version string) Term {
		less := "the shared nodes are less spread out than " + version + " as a whole"
		more := "the shared nodes are more spread out than " + version + " as a whole"
		return Term{Key: key, Name: "spread in " + version, Gloss: gloss(i, less, more),
			Meaning: "“Spread in " + version + "” is positive where " + less + ", and negative where they are more so."}
	}
	terms := []Term{
		{Key: "adjusted", Name: "positions", Gloss: gloss(0, "the shared nodes are placed differently", ""),
			Meaning: "“Positions” says how differently the shared nodes are placed, " +
				"once both versions give them the same weights."},
		{Key: "weights", Name: "cast and weights",
			Gloss:   gloss(1, "nodes are missing from one version, or differ in prominence", ""),
			Meaning: "“Cast and weights” grows as nodes are missing from one version, or differ in prominence."},
		spread(2, "dispersion_a", a),
		spread(3, "dispersion_b", b),
		{Key: "centroid", Name: "centre",
			Gloss: gloss(4, "the shared nodes lie off centre in different ways in the two versions",
				"the shared nodes lie off centre in a similar way in both versions"),
			Meaning: "“Centre” is positive where the shared nodes lie off the centres of the two versions " +
				"in different ways, and negative where they do so in a similar way."},
	}
	for i, value := range values {
		terms[i].Value = value
	}
	return terms
}

// TermStatistics declares the five terms, for any two versions A and B.
func TermStatistics() (fields []Field[*result.Comparison]) {
	for i, term := range explainTerms("A", "B", [5]result.Number{}) {
		value := func(c comparison) result.Number { return TermValues(c)[i] }
		fields = append(fields, decimal(term.Key, term.Name, value).Explained(term.Meaning))
	}
	return fields
}

// HasTerms reports whether the dissimilarity could be split.
func HasTerms(c *result.Comparison) bool {
	values := TermValues(c)
	return !slices.ContainsFunc(values[:], func(n result.Number) bool { return !n.Defined() })
}

// Identical reports whether 1 − RV is mere rounding, so that its parts mean nothing.
func Identical(c *result.Comparison) bool { return c.RV > 1-1e-9 }

// Part turns a share of 1 − RV into a fraction of the whole difference.
func Part(c *result.Comparison, share float64) float64 {
	if Identical(c) {
		return 0
	}
	return share / float64(1-c.RV)
}

// largestTerm names the term that adds most to the dissimilarity, if any does.
func (s *Study) largestTerm(c comparison) string {
	values := TermValues(c)
	if !HasTerms(c) || Decimal(slices.Max(values[:])) == Decimal(0) {
		return ""
	}
	term := s.Terms(c)[slices.Index(values[:], slices.Max(values[:]))]
	return fmt.Sprintf("The largest of the five terms of the difference is “%s”: %s.", term.Name, term.Gloss)
}

// termTable gives the terms of one comparison, each with what its value means.
func (s *Study) termTable(c comparison) Table {
	if !HasTerms(c) || Identical(c) {
		return Table{}
	}
	return Tabulate(s.Terms(c),
		Words("term", func(t Term) string { return t.Name }),
		Numbers("value", Decimal, func(t Term) result.Number { return t.Value }),
		Words("meaning", func(t Term) string { return t.Gloss }),
	).Titled("terms", "The five terms", "The terms add up to the dissimilarity, −ln RV = "+Decimal(c.Dissimilarity)+".")
}
