package narrative

import (
	"slices"

	"rvf/framework/result"
)

const intervalMeaning = "The 95% interval says how much a value could differ with another sample of the same kind. " +
	"It does not cover mistakes in the names or in the data."

// Statistics declares every number of a comparison, in the order of the CSV columns. The CSV
// report has them all. A table for people picks some by their keys, and needs their titles.
func Statistics() []Field[*result.Comparison] {
	return slices.Concat(
		[]Field[comparison]{
			count("shared", "shared", func(c comparison) int { return c.Shared }).Optional().
				Explained("“Shared” counts the nodes that both versions have."),
			count("only_a", "", func(c comparison) int { return c.OnlyA - c.LeftOutOfB }),
			count("only_b", "", func(c comparison) int { return c.OnlyB - c.LeftOutOfA }),
			decimal("rv", "RV", RV).
				Explained("RV measures how alike two networks are, from 0 (nothing in common) to 1 (identical)."),
			decimal("rv_cast_only", "cast only", CastOnly).
				Explained("“Cast only” is the RV that the same nodes would give with no pattern in their ties: " +
					"a reference, not a minimum."),
			decimal("r", "r", R).
				Explained("r, from −1 to 1, says how well the relations among the shared nodes agree."),
			probability("p", "p", func(c comparison) result.Number { return c.Relational.P }).
				Explained("p tests r, not RV."),
			probability("p_adjusted", "adj. p", func(c comparison) result.Number { return c.Relational.PAdjusted }).
				Explained("“Adj. p” tests r, not RV, and allows for the number of pairs tested."),
			count("permutations", "", func(c comparison) int { return c.Relational.Permutations }),
			decimal("dissimilarity", "−ln RV", func(c comparison) result.Number { return c.Dissimilarity }).
				Explained("The dissimilarity, −ln RV, is 0 for identical versions, and is the sum of five terms."),
		},
		TermStatistics(),
		[]Field[comparison]{
			decimal("z", "", func(c comparison) result.Number { return c.Z }),
			decimal("rv_h", "", func(c comparison) result.Number { return c.RVH }),
			decimal("gamma_a", "", func(c comparison) result.Number { return c.GammaA }),
			decimal("gamma_b", "", func(c comparison) result.Number { return c.GammaB }),
			decimal("epsilon", "", func(c comparison) result.Number { return c.Epsilon }),
			decimal("delta_a", "", func(c comparison) result.Number { return c.DeltaA }),
			decimal("delta_b", "", func(c comparison) result.Number { return c.DeltaB }),
			Words("", func(c comparison) string { return c.Undefined }).As("undefined"),
			decimal("rv_se", "", func(c comparison) result.Number { return c.RVSE }),
		},
		Intervals("rv", func(c comparison) result.Interval { return c.RVInterval }),
		[]Field[comparison]{decimal("r_se", "", func(c comparison) result.Number { return c.Relational.SE })},
		minor(Intervals("r", func(c comparison) result.Interval { return c.Relational.Interval })),
		[]Field[comparison]{
			count("left_out_of_a", "", func(c comparison) int { return c.LeftOutOfA }),
			count("left_out_of_b", "", func(c comparison) int { return c.LeftOutOfB }),
		})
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

func minor(fields []Field[comparison]) []Field[comparison] {
	return each(fields, Field[comparison].Optional)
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
func Only(c *result.Comparison) (inA, inB int) { return c.OnlyA - c.LeftOutOfB, c.OnlyB - c.LeftOutOfA }
