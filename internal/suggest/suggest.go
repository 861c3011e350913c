// Package suggest finds what a user probably meant to type.
package suggest

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// listed is how many items a message names before it counts the rest.
const listed = 20

// Nearest returns the candidate that word most likely stands for, or "" if
// none is near. Of equally near candidates the first wins.
func Nearest(word string, candidates []string) string {
	word = simplify(word)
	nearest, least := "", 1.0
	for _, candidate := range candidates {
		if d := distance(word, simplify(candidate)); d < least {
			nearest, least = candidate, d
		}
	}
	return nearest
}

// Hint completes a message about an unknown word: it offers the nearest
// candidate, or else lists them.
func Hint(word string, candidates []string) string {
	if nearest := Nearest(word, candidates); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	switch len(candidates) {
	case 0:
		return "there are none to choose from"
	case 1:
		return fmt.Sprintf("the only choice is %q", candidates[0])
	}
	return "the choices are " + List(candidates, listed)
}

// List quotes up to limit items, so that they are safe to print, and counts the rest.
func List(items []string, limit int) string {
	var quoted []string
	for _, item := range items[:min(limit, len(items))] {
		quoted = append(quoted, strconv.Quote(item))
	}
	if len(items) > limit {
		quoted = append(quoted, fmt.Sprintf("%d more", len(items)-limit))
	}
	if last := len(quoted) - 1; last > 0 {
		return strings.Join(quoted[:last], ", ") + " and " + quoted[last]
	}
	return strings.Join(quoted, "")
}

func simplify(word string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(word))
}

// distance is below 1 for words that are near: a few slips apart, or one the
// start or the end of the other, as "time" and "t".
func distance(a, b string) float64 {
	if len(a) > len(b) {
		a, b = b, a
	}
	short, long := utf8.RuneCountInString(a), utf8.RuneCountInString(b)
	if short == 0 || long > 200 {
		return 1
	}
	edits := levenshtein.ComputeDistance(a, b)
	swapped := edits == 2 && short == long && long > 2 && isSwap(a, b)
	switch {
	case 3*edits <= long || swapped:
		return float64(edits) / float64(long+1)
	case strings.HasPrefix(b, a) && (short > 2 || long <= 5*short), short > 3 && strings.HasSuffix(b, a):
		return 0.5 + 0.5*float64(edits)/float64(long)
	}
	return 1
}

// isSwap reports whether two neighbouring bytes changed places.
func isSwap(a, b string) bool {
	for i := range min(len(a), len(b)) - 1 {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
