package narrative

import (
	"slices"

	"rvf/framework/result"
)

const intervalMeaning = "The 95% interval shows how much of a value may be noise: the accident of which ties " +
	"or scenes were recorded. It does not cover mistakes in the names or the data."

// Statistics declares every number of a comparison, in the order of the CSV columns. The CSV
// report has them all. A table for people picks some by their keys, and needs their titles.
func Statistics() []Field[*result.Comparison] {
	return slices.Concat(
		scoreStatistics(), TermStatistics(), formulaStatistics(), noiseStatistics(), leftOutStatistics())
}

func scoreStatistics() []Field[comparison] {
	return []Field[comparison]{
		count("shared", "shared", func(c comparison) int { return c.Shared }).Optional().
			Explained("“Shared” counts the nodes that both versions have."),
		count("only_a", "", onlyInA).
			Explained("The nodes of A that B does not have, not counting those left out of B."),
		count("only_b", "", onlyInB).
			Explained("The nodes of B that A does not have, not counting those left out of A."),
		decimal("rv", "RV", RV).
			Explained("RV measures how alike two networks are, from 0 (nothing in common) to 1 (identical)."),
		decimal("rv_cast_only", "cast only", CastOnly).
			Explained("“Cast only” is RV without regard to who is tied to whom; RV can lie on either side of it."),
		decimal("r", "r", R).
			Explained("r, from −1 to 1, says how well the relations among the shared nodes agree."),
		probability("p", "p", func(c comparison) result.Number { return c.Relational.P }).
			Explained("p tests r, not RV."),
		probability("p_adjusted", "adj. p", func(c comparison) result.Number { return c.Relational.PAdjusted }).
			Explained("“Adj. p” tests r, not RV, and allows for the number of pairs."),
		count("permutations", "", func(c comparison) int { return c.Relational.Permutations }).
			Explained("How many shuffles gave p."),
		decimal("dissimilarity", "−ln RV", func(c comparison) result.Number { return c.Dissimilarity }).
			Explained("The dissimilarity, −ln RV, is 0 for identical versions, and is the sum of five terms."),
	}
}

// formulaStatistics are the paper's quantities behind the five terms.
func formulaStatistics() []Field[comparison] {
	return []Field[comparison]{
		decimal("z", "", func(c comparison) result.Number { return c.Z }).
			Explained("The overlap of the two versions' node weights, from 0 to 1."),
		decimal("rv_h", "", func(c comparison) result.Number { return c.RVH }).
			Explained("RV of the shared nodes alone, under the same weights in both versions."),
		decimal("gamma_a", "", func(c comparison) result.Number { return c.GammaA }).
			Explained("The spread of the shared nodes in A, relative to all of A."),
		decimal("gamma_b", "", func(c comparison) result.Number { return c.GammaB }).
			Explained("The spread of the shared nodes in B, relative to all of B."),
		decimal("epsilon", "", func(c comparison) result.Number { return c.Epsilon }).
			Explained("The correction behind the term “centre”."),
		decimal("delta_a", "", func(c comparison) result.Number { return c.DeltaA }).
			Explained("The squared distance from the centre of A to that of its shared nodes."),
		decimal("delta_b", "", func(c comparison) result.Number { return c.DeltaB }).
			Explained("The squared distance from the centre of B to that of its shared nodes."),
		Words("", func(c comparison) string { return c.Undefined }).As("undefined").
			Explained("Why the terms or r have no value, where they have none."),
	}
}

func noiseStatistics() []Field[comparison] {
	rvError := decimal("rv_se", "", func(c comparison) result.Number { return c.RVSE })
	rError := decimal("r_se", "", func(c comparison) result.Number { return c.Relational.SE })
	rInterval := Intervals("r", func(c comparison) result.Interval { return c.Relational.Interval })
	return slices.Concat(
		[]Field[comparison]{rvError.Explained("The standard error of RV.")},
		Intervals("rv", func(c comparison) result.Interval { return c.RVInterval }),
		[]Field[comparison]{rError.Explained("The standard error of r.")},
		each(rInterval, Field[comparison].Optional))
}

func leftOutStatistics() []Field[comparison] {
	return []Field[comparison]{
		count("left_out_of_a", "", func(c comparison) int { return c.LeftOutOfA }).
			Explained("The nodes of B that A has too, but lost to a filter or to components: largest."),
		count("left_out_of_b", "", func(c comparison) int { return c.LeftOutOfB }).
			Explained("The nodes of A that B has too, but lost to a filter or to components: largest."),
	}
}

// scoreKeys picks RV and what must stand beside it.
func scoreKeys() []string {
	return []string{"shared", "rv", "rv_low", "rv_cast_only", "r", "r_low", "p", "p_adjusted"}
}

// Statistic returns the statistic that has a key. The key must exist.
func Statistic(key string) Field[*result.Comparison] {
	return *find(Statistics(), func(f Field[comparison]) bool { return f.Key == key })
}

// Glossary returns the statistics that a reader of the scores needs explained.
func Glossary() []Column {
	keys := []string{"rv", "rv_low", "rv_cast_only", "r", "p", "p_adjusted"}
	return each(keys, func(key string) Column { return Statistic(key).Column })
}

func decimal(key, title string, of Quantity) Field[comparison] {
	return Numbers(title, Decimal, of).As(key)
}

func probability(key, title string, of Quantity) Field[comparison] {
	return Numbers(title, Probability, of).As(key)
}

func count(key, title string, of func(comparison) int) Field[comparison] {
	return Counts(title, of).As(key)
}

// Quantity reads one number of a comparison.
type Quantity func(*result.Comparison) result.Number

// RV is the Quantity of that name.
func RV(c *result.Comparison) result.Number { return c.RV }

// CastOnly is the cast-only reference.
func CastOnly(c *result.Comparison) result.Number { return c.RVCastOnly }

// R is the relational correlation.
func R(c *result.Comparison) result.Number { return c.Relational.R }

// Only counts the nodes that each version has and the other does not, even before any were left out.
func Only(c *result.Comparison) (inA, inB int) { return onlyInA(c), onlyInB(c) }

func onlyInA(c comparison) int { return c.OnlyA - c.LeftOutOfB }

func onlyInB(c comparison) int { return c.OnlyB - c.LeftOutOfA }
