package narrative

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
)

// FileNames makes file names of users' names: safe on every system, in a shell
// and in LaTeX, and distinct even where letter case is ignored.
type FileNames map[string]bool

// Stem returns a new name, without an extension, made of the given parts.
func (taken FileNames) Stem(parts ...string) string {
	cleaned := make([]string, len(parts))
	for i, part := range parts {
		if part == usualHellinger {
			part = "hellinger"
		}
		limit := 40
		if len(part) > len([]rune(part)) {
			limit = 15 // of up to four bytes each, where a whole name has 255
		}
		words := strings.FieldsFunc(Shorten(part, limit), separatesWords)
		cleaned[i] = cmp.Or(strings.Join(words, "-"), "x")
	}
	base := strings.Join(cleaned, "_")
	stem := base
	for n := 2; taken[strings.ToLower(stem)]; n++ {
		stem = base + "_" + strconv.Itoa(n)
	}
	taken[strings.ToLower(stem)] = true
	return stem
}

func separatesWords(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.Nd) }
