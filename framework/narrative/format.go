package narrative

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"rvf/framework/result"
)

// Missing stands for a value that is undefined.
const Missing = "–"

// Decimal gives a coefficient to three places.
func Decimal(n result.Number) string {
	switch {
	case !n.Defined():
		return Missing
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

// Percent gives a share, with more places the smaller it is.
func Percent(share float64) string {
	switch {
	case !result.Number(share).Defined():
		return Missing
	case share <= 0 || share >= 0.0995:
		return fmt.Sprintf("%.0f%%", 100*max(share, 0))
	case share >= 0.00995:
		return fmt.Sprintf("%.1f%%", 100*share)
	case share >= 0.00005:
		return fmt.Sprintf("%.2f%%", 100*share)
	}
	return "<0.01%"
}

// Integer gives a count with its thousands grouped.
func Integer(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Integer(n/1000), n%1000)
}

// Count gives "1 node" or "2 nodes".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Integer(n) + " " + noun
}

// List gives "a, b and c".
func List(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// Printable replaces what would act on a terminal or break an XML file, such as
// an escape sequence or a change of writing direction, and folds lines into one.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Noncharacter_Code_Point):
			return unicode.ReplacementChar
		}
		return r
	}, text)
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
