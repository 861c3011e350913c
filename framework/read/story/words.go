package story

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// class sorts characters by how their script separates its words.
type class uint8

const (
	gap      class = iota // not part of a word
	spaced                // words stand between spaces
	hangul                // likewise, but particles follow a name directly
	katakana              // a run is one word
	unspaced              // a word may end anywhere
)

func classOf(r rune) class {
	switch {
	case r < utf8.RuneSelf:
		if r|0x20 >= 'a' && r|0x20 <= 'z' || r >= '0' && r <= '9' {
			return spaced
		}
		return gap
	case !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit):
		return gap
	case r < 0xe00: // where Thai begins
		return spaced
	case unicode.Is(unicode.Hangul, r):
		return hangul
	case unicode.Is(unicode.Katakana, r) || r == 'ー':
		return katakana
	case unicode.In(r, unicode.Han, unicode.Hiragana,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan):
		return unspaced
	}
	return spaced
}

func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return classOf(r) != gap })
}

// wordSpans gives the start and end of each run of letters and digits.
func wordSpans(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		start := -1
		for at, r := range text {
			switch inWord := classOf(r) != gap; {
			case inWord && start < 0:
				start = at
			case !inWord && start >= 0:
				if !yield(start, at) {
					return
				}
				start = -1
			}
		}
		if start >= 0 {
			yield(start, len(text))
		}
	}
}

// isBoundary reports whether one word may end, and another start, between two characters.
func isBoundary(before, after class) bool {
	return before != after || before == gap || before == unspaced
}

// endsWord reports whether a name whose last character is last may be followed by rest.
func endsWord(last rune, rest string) bool {
	next, _ := utf8.DecodeRuneInString(rest)
	if unicode.IsMark(next) {
		return false
	}
	if len(rest) > 1 && strings.EqualFold(rest[:2], "'t") && (len(rest) == 2 || classOf(rune(rest[2])) == gap) {
		return false // Don't
	}
	return classOf(last) == hangul || isBoundary(classOf(last), classOf(next))
}

// fold gives a letter without its case. Russian print mostly leaves the dots off ё.
func fold(r rune) rune {
	switch {
	case 'A' <= r && r <= 'Z':
		return r + 'a' - 'A'
	case r < utf8.RuneSelf:
		return r
	case r == 'ё' || r == 'Ё':
		return 'е'
	}
	return unicode.ToLower(unicode.ToUpper(r))
}

// foldWord is fold for each letter, with ss for ß.
func foldWord(word string) string { return strings.ReplaceAll(strings.Map(fold, word), "ß", "ss") }

func withoutAccents(text string) string {
	return strings.Map(func(r rune) rune {
		if '\u0300' <= r && r <= '\u036f' {
			return -1
		}
		return r
	}, norm.NFD.String(text))
}
