package story

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// trie holds the aliases, folded letter by letter.
type trie struct {
	next map[step]int32
	ends []*alias // by node; node 0 is the root
	// starts marks the ASCII characters that an alias can start with, which rules out most words at once.
	starts [utf8.RuneSelf]bool
}

type step struct {
	from   int32
	letter rune
}

type alias struct {
	character int
	line      int
	// capital is the position, in folded letters, of the first capital, or -1. The
	// text must have a capital there too, which tells Will from will.
	capital int
}

// asksLessThan reports whether an alias needs no capital, or only a later one, as "the Queen" beside "The Queen".
func (a alias) asksLessThan(other *alias) bool {
	return a.capital < 0 || other.capital >= 0 && a.capital > other.capital
}

// add files an alias, unless one has its spelling already. It then returns that one.
func (t *trie) add(spelling string, a alias) *alias {
	if t.next == nil {
		t.next, t.ends = map[step]int32{}, []*alias{nil}
	}
	a.capital = strings.IndexFunc(spelling, unicode.IsUpper)
	if a.capital > 0 {
		a.capital = utf8.RuneCountInString(foldWord(spelling[:a.capital]))
	}
	folded := foldWord(spelling)
	if first := folded[0]; first < utf8.RuneSelf {
		t.starts[unicode.ToUpper(rune(first))] = true
		t.starts[first] = t.starts[first] || a.capital != 0
	}
	node := int32(0)
	for _, r := range folded {
		s := step{node, r}
		node = t.next[s]
		if node == 0 {
			node = int32(len(t.ends))
			t.next[s] = node
			t.ends = append(t.ends, nil)
		}
	}
	earlier := t.ends[node]
	if earlier == nil || earlier.character == a.character && a.asksLessThan(earlier) {
		t.ends[node] = &a
	}
	return earlier
}

// longest returns the longest alias that text starts with, and its length in bytes.
func (t *trie) longest(text string) (found *alias, size int) {
	var small [2 * maxAlias]bool // by folded letter
	node, letters := int32(0), 0
	for at := 0; at < len(text) && letters < len(small)-1; {
		r, width := utf8.DecodeRuneInString(text[at:])
		letter, length := fold(r), 1
		if letter == 'ß' {
			letter, length = 's', 2
		}
		next := t.next[step{node, letter}]
		if length == 2 && next != 0 {
			next = t.next[step{next, letter}]
		}
		if next == 0 {
			skipped := strayHyphen(text, at)
			if skipped == 0 {
				break
			}
			at += skipped
			continue
		}
		small[letters] = unicode.IsLower(r)
		node, letters, at = next, letters+length, at+width
		if a := t.ends[node]; a != nil && (a.capital < 0 || !small[a.capital]) && endsWord(r, text[at:]) {
			found, size = a, at
		}
	}
	return found, size
}

// strayHyphen returns the length of a "-" or "- " that scanning left within a word at text[at], or 0.
func strayHyphen(text string, at int) int {
	if text[at] != '-' {
		return 0
	}
	rest := strings.TrimPrefix(text[at+1:], " ")
	before, after := lastRune(text[:at]), firstRune(rest)
	isDash := unicode.IsLower(before) && unicode.IsUpper(after) && text[at+1] == ' ' // Eliza- Beth
	if unicode.IsLetter(before) && (unicode.IsLower(after) || unicode.IsUpper(after)) && !isDash {
		return len(text) - len(rest) - at
	}
	return 0
}

// mention is a character's name at text[start:end].
type mention struct{ character, start, end int }

// mentions appends the names in a text, from left to right and without overlap.
func (t *trie) mentions(found []mention, text string) []mention {
	before, free := gap, 0
	for at, r := range text {
		current := classOf(r)
		mayStart := r >= utf8.RuneSelf || t.starts[r]
		if mayStart && at >= free && isBoundary(before, current) {
			if a, size := t.longest(text[at:]); a != nil {
				free = at + size
				found = append(found, mention{a.character, at, free})
			}
		}
		before = current
	}
	return found
}
