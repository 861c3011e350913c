package narrative

import (
	"slices"

	"rvf/framework/result"
)

// Term is one of the five parts of the dissimilarity −ln RV.
type Term struct {
	// Key is its name in result.json, Name its name in plain words.
	Key, Name string
	// Gloss is a few words; Meaning explains it in full.
	Gloss, Meaning string
	Value          result.Number
}

// TermValues returns the five terms in the order of Terms.
func TermValues(c *result.Comparison) [5]result.Number {
	t := c.Terms
	return [5]result.Number{t.Adjusted, t.Weights, t.DispersionA, t.DispersionB, t.Centroid}
}

// Terms explains the five terms of a comparison.
func Terms(c *result.Comparison) []Term {
	spread := func(key, version string) Term {
		return Term{Key: key, Name: "spread in " + version, Gloss: "how much of its structure the shared nodes miss",
			Meaning: "Positive where the shared nodes hold less of the structure of " + version +
				" than its whole cast does; negative where, with their common weights, they hold more."}
	}
	terms := []Term{
		{Key: "adjusted", Name: "positions", Gloss: "the shared nodes are placed differently",
			Meaning: "How differently the shared nodes are placed, once both versions give them the same weights. 0 where the two arrangements agree."},
		{Key: "weights", Name: "cast and weights", Gloss: "nodes are added, cut or change in prominence",
			Meaning: "Nodes that only one version has, and shared nodes that gain or lose prominence. 0 for the same cast with the same weights."},
		spread("dispersion_a", c.A),
		spread("dispersion_b", c.B),
		{Key: "centroid", Name: "centre", Gloss: "the shared nodes lie off each version's centre",
			Meaning: "A correction because the centre of the shared nodes is not the centre of either version. Negative where that shift makes the versions more alike."},
	}
	for i, value := range TermValues(c) {
		terms[i].Value = value
	}
	return terms
}

// HasTerms reports whether the dissimilarity could be split.
func HasTerms(c *result.Comparison) bool {
	values := TermValues(c)
	return !slices.ContainsFunc(values[:], func(n result.Number) bool { return !n.Defined() })
}

// Identical reports whether 1 − RV is mere rounding, so that its parts mean nothing.
func Identical(c *result.Comparison) bool { return c.RV > 1-1e-9 }

// LargestTerm returns the term that adds most to the dissimilarity, if any does.
func LargestTerm(c *result.Comparison) (Term, bool) {
	if !HasTerms(c) || Identical(c) {
		return Term{}, false
	}
	values := TermValues(c)
	return Terms(c)[slices.Index(values[:], slices.Max(values[:]))], true
}

// Part turns a share of 1 − RV into a fraction of the whole difference.
func Part(c *result.Comparison, share float64) float64 {
	if Identical(c) {
		return 0
	}
	return share / float64(1-c.RV)
}
