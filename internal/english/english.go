// Package english writes counts, shares and lists as they stand in a sentence.
package english

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Missing stands for a value that is undefined.
const Missing = "–"

// Percent gives a share, with more places the smaller it is.
func Percent(share float64) string {
	switch {
	case math.IsNaN(share) || math.IsInf(share, 0):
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

// Some lists up to limit of total items, as "a, b, c and 7 others". It needs only the first few.
func Some(first []string, total, limit int) string {
	if total <= min(limit, len(first)) {
		return List(first[:total])
	}
	named := slices.Clone(first[:min(limit-1, len(first))])
	return List(append(named, Count(total-len(named), "other")))
}

// Capital starts a sentence with a capital letter.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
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
