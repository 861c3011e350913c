package narrative

import (
	"math"
	"strconv"
	"strings"

	"rvf/framework/result"
	"rvf/internal/english"
)

// Decimal gives a coefficient to three places.
func Decimal(n result.Number) string {
	switch {
	case !n.Defined():
		return english.Missing
	case math.Abs(float64(n)) < 0.0005:
		n = 0 // never "-0.000"
	}
	return strconv.FormatFloat(float64(n), 'f', 3, 64)
}

// Probability gives a p-value, which is never rounded to 0.
func Probability(p result.Number) string {
	if p > 0 && p < 0.001 {
		return strconv.FormatFloat(float64(p), 'f', 1-int(math.Floor(math.Log10(float64(p)))), 64)
	}
	return Decimal(p)
}

// Unbroken keeps a statement such as "p = 0.01" on one line, by no-break spaces.
func Unbroken(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, " = ", "\u00a0=\u00a0"), " ≤ ", "\u00a0≤\u00a0")
}

// Shorten cuts the middle out of a long name: versions often differ only at the end.
func Shorten(name string, limit int) string {
	runes := []rune(name)
	if len(runes) <= limit {
		return name
	}
	tail := (limit - 1) / 2
	return string(runes[:limit-1-tail]) + "…" + string(runes[len(runes)-tail:])
}

// PairName names the two versions of a comparison.
func PairName(c *result.Comparison) string { return c.A + " and " + c.B }
