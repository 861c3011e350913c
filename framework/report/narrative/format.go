package narrative

import (
	"math"
	"strconv"
	"strings"

	"rvf/framework/result"
	"rvf/internal/english"
)

// Decimal gives a coefficient to three places.
func Decimal(n result.Number) string { return fixed(n, 3) }

func fixed(n result.Number, places int) string {
	switch {
	case !n.Defined():
		return english.Missing
	case math.Abs(float64(n)) < math.Pow10(-places)/2:
		n = 0 // never "-0.000"
	}
	return strconv.FormatFloat(float64(n), 'f', places, 64)
}

// Minus gives numbers a true minus sign, at which no line breaks.
func Minus(numbers string) string { return strings.ReplaceAll(numbers, "-", "−") }

// Percent gives a share.
func Percent(n result.Number) string { return english.Percent(float64(n)) }

// Range gives an interval, as "0.80 to 0.90".
func Range(v result.Interval) string {
	if !v.Defined() {
		return english.Missing
	}
	return fixed(v[0], placesFor(v)) + " to " + fixed(v[1], placesFor(v))
}

// placesFor gives an interval two decimal places, or three where two would hide its width or its side of 0.
func placesFor(v result.Interval) int {
	narrow := v[0] != v[1] && v[1]-v[0] < 0.03
	nearZero := v[0] != 0 && math.Abs(float64(v[0])) < 0.005
	if narrow || nearZero {
		return 3
	}
	return 2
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
