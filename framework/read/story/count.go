package story

import (
	"context"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/sentences"

	"rvf/framework/sdk"
)

// maxPairs bounds the pairs of characters that meet.
const maxPairs = 50_000_000

// Counter counts co-occurrences. The units of a text are numbered in order, and
//
//	c_ij = #{(u, v): unit u names i, unit v names j, |u − v| < window}.
type Counter struct {
	// Units is the number of units read.
	Units int

	cast     *Cast
	window   int
	pairs    map[uint64]int // by i<<32 | j, for i < j
	lastUnit []int          // by character: the last unit that names it, from 1
	recent   []appearance   // within the window, oldest first
	inWindow []int          // by character: its appearances in recent
	active   []int          // the characters in recent
}

type appearance struct{ character, unit int }

// Count reads paragraphs, each of which is one unit or, bySentence, several.
func Count(ctx context.Context, cast *Cast, paragraphs iter.Seq[string], bySentence bool, window int) (*Counter, error) {
	c := &Counter{cast: cast, window: window, pairs: map[uint64]int{}, lastUnit: make([]int, len(cast.Names)), inWindow: make([]int, len(cast.Names))}
	var found []mention
	for paragraph := range paragraphs {
		if !strings.ContainsFunc(paragraph, func(r rune) bool { return classOf(r) != gap }) {
			continue // a rule or a row of stars
		}
		found = cast.aliases.mentions(found[:0], paragraph)
		rest := found
		for end := range unitEnds(paragraph, found, bySentence) {
			c.startUnit()
			for ; len(rest) > 0 && rest[0].start < end; rest = rest[1:] {
				if c.see(rest[0].character); len(c.pairs) > maxPairs {
					return nil, sdk.Errorf(0, "more than the limit of %d pairs of characters meet; shorten the cast list or the window", maxPairs)
				}
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (c *Counter) startUnit() {
	c.Units++
	for len(c.recent) > 0 && c.Units-c.recent[0].unit >= c.window {
		c.inWindow[c.recent[0].character]--
		c.recent = c.recent[1:]
	}
	c.active = slices.DeleteFunc(c.active, func(character int) bool { return c.inWindow[character] == 0 })
}

func (c *Counter) see(character int) {
	if character < 0 || c.lastUnit[character] == c.Units {
		return
	}
	for _, other := range c.active {
		if other != character {
			c.pairs[uint64(min(character, other))<<32|uint64(max(character, other))] += c.inWindow[other]
		}
	}
	if c.inWindow[character]++; c.inWindow[character] == 1 {
		c.active = append(c.active, character)
	}
	c.lastUnit[character], c.recent = c.Units, append(c.recent, appearance{character, c.Units})
}

// Network returns the characters that the text names, in the cast's order and
// joined by their counts, and the names of the others.
func (c *Counter) Network() (n *sdk.Network, absent []string) {
	n = &sdk.Network{}
	nodes := make([]int32, len(c.cast.Names))
	for character, name := range c.cast.Names {
		if c.lastUnit[character] == 0 {
			absent = append(absent, name)
		} else {
			nodes[character] = n.Node(name, 0)
		}
	}
	weight := n.Attribute("weight")
	n.Reserve(len(c.pairs))
	for _, pair := range slices.Sorted(maps.Keys(c.pairs)) {
		n.Join(nodes[pair>>32], nodes[uint32(pair)], 0)
		n.SetNumber(weight, float64(c.pairs[pair]))
	}
	n.Lines = nil
	return n, absent
}

// unitEnds gives the offset at which each unit of a paragraph ends. Sentences
// follow Unicode's rules (UAX 29), but do not end within a name, after a title
// or an initial, or before a small letter.
func unitEnds(paragraph string, names []mention, bySentence bool) iter.Seq[int] {
	return func(yield func(int) bool) {
		for s := sentences.FromString(paragraph); bySentence && s.Next() && s.End() < len(paragraph); {
			for len(names) > 0 && names[0].end <= s.End() {
				names = names[1:]
			}
			next, _ := utf8.DecodeRuneInString(paragraph[s.End():])
			if len(names) > 0 && names[0].start < s.End() || unicode.IsLower(next) || endsInTitle(s.Value()) {
				continue
			}
			if !yield(s.End()) {
				return
			}
		}
		yield(len(paragraph))
	}
}

func endsInTitle(sentence string) bool {
	sentence, dotted := strings.CutSuffix(strings.TrimSpace(sentence), ".")
	word := sentence[len(strings.TrimRightFunc(sentence, unicode.IsLetter)):]
	return dotted && (isTitle(word) || utf8.RuneCountInString(word) == 1 && isCapitals(word) && word != "I")
}

// isTitle knows the abbreviations that stand before a name.
func isTitle(word string) bool {
	switch strings.ToLower(word) {
	case "mr", "mrs", "ms", "messrs", "dr", "prof", "st", "rev", "capt", "col", "gen", "lt", "sgt", "mme", "mlle", "mgr", "hr", "fr", "sr", "sra":
		return true
	}
	return false
}
