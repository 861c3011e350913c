// Package match suggests which names in two networks stand for one node, and
// reads and writes the alias tables that say so. It applies nothing itself.
package match

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"

	"rvf/framework/read/names"
)

// Longer names and words are compared by their start.
const (
	maxWords       = 8
	maxWordLetters = 24
)

// Node is a name, parsed for comparison, with its share of its network's weight.
type Node struct {
	Name   string
	Weight float64
	words  []string // without case, accents or punctuation
	joined string   // the words in their order
	sorted string   // the words in alphabetical order
	// numbers holds the digits and Roman numerals, which tell nodes apart.
	numbers string
}

// NewNode parses a name.
func NewNode(name string, weight float64) Node {
	plain := strings.Map(func(r rune) rune {
		if r >= '\u0300' && r <= '\u036f' || r == '\'' || r == '’' {
			return -1
		}
		return r
	}, norm.NFD.String(names.Fold(name)))
	words := strings.FieldsFunc(norm.NFC.String(plain), func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.N, unicode.M)
	})
	v := Node{Name: name, Weight: weight, joined: strings.Join(words, "")}
	v.sorted = strings.Join(slices.Sorted(slices.Values(words)), " ")
	for i, word := range words {
		if i > 0 && strings.Trim(word, "ivx") == "" {
			v.numbers += " " + word
		}
		for _, digits := range strings.FieldsFunc(word, func(r rune) bool { return !unicode.IsDigit(r) }) {
			v.numbers += " " + strings.TrimLeft(digits, "0")
		}
		if len(v.words) < maxWords && !slices.Contains(v.words, word) {
			v.words = append(v.words, word)
		}
	}
	return v
}

// Unweighted parses names of equal weight.
func Unweighted(names []string) []Node {
	nodes := make([]Node, len(names))
	for i, name := range names {
		nodes[i] = NewNode(name, 1)
	}
	return nodes
}

// HasWord tells a name from a code such as p123: it has three letters in a row,
// or two outside ASCII.
func HasWord(name string) bool {
	run := 0
	for _, r := range name {
		run += utf8.RuneLen(r)
		if !unicode.IsLetter(r) {
			run = 0
		}
		if run >= 3 {
			return true
		}
	}
	return false
}

// likeness scores two names from 0 to 1, and says why. rarity weighs a word
// from near 0, for one that many names have, to 1.
func likeness(a, b *Node, rarity func(string) float64) (score float64, why string) {
	switch {
	case a.joined == "" || b.joined == "":
		return 0, ""
	case a.joined == b.joined && a.numbers == b.numbers:
		return 1, "same letters"
	case a.sorted == b.sorted:
		return 0.95, "same words in another order"
	case a.numbers != b.numbers && a.numbers != "" && b.numbers != "":
		return 0, ""
	}
	if len(a.words) > len(b.words) || len(a.words) == len(b.words) && a.joined > b.joined {
		a, b = b, a
	}
	var found, total, rarest float64
	matched, worst := 0, 1.0
	taken := make([]bool, len(b.words))
	for _, word := range a.words {
		best, at := 0.0, -1
		for j, other := range b.words {
			if s := wordLikeness(word, other, rarity); s > best && !taken[j] {
				best, at = s, j
			}
		}
		total += rarity(word)
		if at >= 0 {
			taken[at], matched, worst = true, matched+1, min(worst, best)
			found += best * rarity(word)
			if HasWord(word) {
				rarest = max(rarest, rarity(word))
			}
		}
	}
	switch {
	case rarest == 0:
		return 0, ""
	case matched < len(a.words):
		// Eddard Stark and Arya Stark: kin as often as one person.
		return 0.6 * found / total, "a word in common"
	case matched == len(b.words):
		return 0.95 * found / total, "similar spelling"
	}
	score, why = 0.9*found/total, "part of the name"
	if worst < 1 {
		why = "like a part of the name"
	}
	if !taken[0] {
		score *= 0.9 // people go by their first name more often than by a later one
	}
	if matched == 1 {
		score *= 0.8 + 0.2*rarest
	}
	if a.numbers != b.numbers {
		score *= 0.9
	}
	return score, why
}

// wordLikeness allows one slip in a word, two in a long one, and a shortened word.
func wordLikeness(a, b string, rarity func(string) float64) float64 {
	if a == b {
		return 1
	}
	short, long := utf8.RuneCountInString(a), utf8.RuneCountInString(b)
	if short > long {
		a, b, short, long = b, a, long, short
	}
	if short < 3 || long > maxWordLetters || strings.ContainsFunc(b, unicode.IsDigit) {
		return 0
	}
	if long-short <= 2 && long >= 4 {
		if edits := levenshtein.ComputeDistance(a, b); edits == 1 || edits == 2 && long >= 7 {
			return 1 - float64(edits)/float64(long)
		}
	}
	if strings.HasPrefix(b, a) && rarity(a) > 0.5 { // Sam for Samwell, but not "the" for Theon
		return 0.7
	}
	return 0
}
