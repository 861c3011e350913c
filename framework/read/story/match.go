package story

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// class sorts characters by how their script parts its words.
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
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan):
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

// parts reports whether one word may end, and another start, between two characters.
func parts(before, after class) bool { return before != after || before == gap || before == unspaced }

// endsWord reports whether a name whose last character is last may be followed by rest.
func endsWord(last rune, rest string) bool {
	next, _ := utf8.DecodeRuneInString(rest)
	if unicode.IsMark(next) {
		return false
	}
	if len(rest) > 1 && strings.EqualFold(rest[:2], "'t") && (len(rest) == 2 || classOf(rune(rest[2])) == gap) {
		return false // Don't
	}
	return classOf(last) == hangul || parts(classOf(last), classOf(next))
}

func fold(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }

// trie holds the aliases, letter by letter and without case.
type trie struct {
	next map[step]int32
	ends []*alias // by node; node 0 is the root
}

type step struct {
	from   int32
	letter rune
}

type alias struct {
	character int
	line      int
	// capital is the position, in letters, of the first capital, or -1. The text
	// must have a capital there too, which tells Will from will.
	capital int
}

// add files an alias, and returns the one that already has its spelling, if any.
func (t *trie) add(spelling string, a alias) *alias {
	if t.next == nil {
		t.next, t.ends = map[step]int32{}, []*alias{nil}
	}
	a.capital = -1
	node := int32(0)
	for i, r := range []rune(spelling) {
		if a.capital < 0 && unicode.IsUpper(r) {
			a.capital = i
		}
		s := step{node, fold(r)}
		if node = t.next[s]; node == 0 {
			node = int32(len(t.ends))
			t.next[s], t.ends = node, append(t.ends, nil)
		}
	}
	earlier := t.ends[node]
	if earlier == nil || a.capital < 0 {
		t.ends[node] = &a
	}
	return earlier
}

// longest returns the longest alias that text starts with, and its length in bytes.
func (t *trie) longest(text string) (found *alias, size int) {
	node, letters := int32(0), 0
	var small [maxAlias]bool
	for at, r := range text {
		if node = t.next[step{node, fold(r)}]; node == 0 {
			break
		}
		small[letters] = unicode.IsLower(r)
		letters++
		end := at + utf8.RuneLen(r)
		if a := t.ends[node]; a != nil && (a.capital < 0 || !small[a.capital]) && endsWord(r, text[end:]) {
			found, size = a, end
		}
	}
	return found, size
}

// mention is a character's name at text[start:end].
type mention struct{ character, start, end int }

// mentions appends the names in a text, from left to right and without overlap.
func (t *trie) mentions(found []mention, text string) []mention {
	before, free := gap, 0
	for at, r := range text {
		current := classOf(r)
		if at >= free && r != ' ' && parts(before, current) {
			if a, size := t.longest(text[at:]); a != nil {
				free = at + size
				found = append(found, mention{a.character, at, free})
			}
		}
		before = current
	}
	return found
}
