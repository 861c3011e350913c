// Package names decides when two spellings name one node.
package names

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold returns the key under which a name is matched: normalised (NFKC),
// trimmed, without case, and with one space for each run of spaces, _ and -.
// A minus sign counts, so that "issue -1" is not "issue 1".
func Fold(name string) string {
	if isFolded(name) {
		return name
	}
	if strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		name = norm.NFKC.String(cases.Fold().String(norm.NFKC.String(strings.Map(dropInvisible, name))))
	}
	name = strings.TrimSpace(name)
	var key strings.Builder
	key.Grow(len(name))
	separated := false
	for i, r := range name {
		previous := separated
		minus := r == '-' && (previous || i == 0) && i+1 < len(name) && '0' <= name[i+1] && name[i+1] <= '9'
		separated = !minus && (r == '_' || r == '-' || r == '\u2010' || unicode.IsSpace(r))
		switch {
		case 'A' <= r && r <= 'Z':
			key.WriteRune(r + 'a' - 'A')
		case !separated:
			key.WriteRune(r)
		case !previous:
			key.WriteByte(' ')
		}
	}
	return key.String()
}

// isFolded recognises the commonest keys, which then need no copy.
func isFolded(name string) bool {
	for _, c := range []byte(name) {
		if (c < 'a' || c > 'z') && (c < '0' || c > '9') {
			return false
		}
	}
	return true
}

// dropInvisible removes what pasting from a page leaves in a name: soft hyphens,
// zero-width spaces and direction marks. Joiners are part of some spellings.
func dropInvisible(r rune) rune {
	if strings.ContainsRune("\u00ad\u200b\u200e\u200f\u2060\ufeff", r) {
		return -1
	}
	return r
}

// AreRowNumbers reports whether nearly all names are 0, 1, … or n0, n1, …, up
// to about the number of nodes.
func AreRowNumbers(names []string, nodes int) bool {
	others := 0
	for _, name := range names {
		digits := strings.TrimSuffix(strings.TrimPrefix(name, "n"), ".0")
		number, err := strconv.Atoi(digits)
		if err != nil || number < 0 || number > nodes+nodes/2+1 || strconv.Itoa(number) != digits {
			others++
			if 10*others > len(names) {
				return false
			}
		}
	}
	return len(names) > 0
}
