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

// maxPairs bounds the pairs of characters that meet. A pair counts once in each part.
const maxPairs = 50_000_000

// Counter counts co-occurrences. The units of a text are numbered in order, and
//
//	c_ij = #{(u, v): unit u names i, unit v names j, |u − v| < window}.
//
// Windows run on across a heading, and a pair of units belongs to the part of the later one.
type Counter struct {
	// Units is the number of units read.
	Units int

	cast     *Cast
	window   int
	parts    []part       // the first is what comes before any heading
	ties     int          // in all parts but the last
	lastUnit []int        // by character: the last unit that names it, from 1
	recent   []appearance // within the window, oldest first
	inWindow []int        // by character: its appearances in recent
	active   []int        // the characters in recent
}

type part struct {
	name  string
	pairs map[uint64]int // by i<<32 | j, for i < j
}

type appearance struct{ character, unit int }

// Count reads paragraphs, each of which is one unit or, bySentence, several.
func Count(
	ctx context.Context, cast *Cast, paragraphs iter.Seq[Paragraph], bySentence bool, window int,
) (*Counter, error) {
	size := len(cast.Names)
	c := &Counter{cast: cast, window: window, lastUnit: make([]int, size), inWindow: make([]int, size)}
	c.parts = []part{{pairs: map[uint64]int{}}}
	var found []mention
	for paragraph := range paragraphs {
		if paragraph.Part != "" {
			c.ties += len(c.pairs())
			c.parts = append(c.parts, part{paragraph.Part, map[uint64]int{}})
		}
		if !hasWords(paragraph.Text) {
			continue // a heading, a rule or a row of stars
		}
		found = cast.aliases.mentions(found[:0], paragraph.Text)
		rest := found
		for end := range unitEnds(paragraph.Text, found, bySentence) {
			c.startUnit()
			for ; len(rest) > 0 && rest[0].start < end; rest = rest[1:] {
				c.see(rest[0].character)
				if c.ties+len(c.pairs()) > maxPairs {
					return nil, sdk.Errorf(0, "more than the limit of %d pairs of characters meet; "+
						"shorten the cast list or the window", maxPairs)
				}
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// pairs returns the counts of the part that is being read.
func (c *Counter) pairs() map[uint64]int { return c.parts[len(c.parts)-1].pairs }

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
	pairs := c.pairs()
	for _, other := range c.active {
		if other != character {
			pairs[uint64(min(character, other))<<32|uint64(max(character, other))] += c.inWindow[other]
		}
	}
	c.inWindow[character]++
	if c.inWindow[character] == 1 {
		c.active = append(c.active, character)
	}
	c.lastUnit[character] = c.Units
	c.recent = append(c.recent, appearance{character, c.Units})
}

// Network returns the characters that the text names, in the cast's order and
// joined by their counts in each part, and the names of the others.
func (c *Counter) Network() (n *sdk.Network, absent []string) {
	n = &sdk.Network{Notes: slices.Clone(c.cast.Notes)}
	nodes := make([]int32, len(c.cast.Names))
	for character, name := range c.cast.Names {
		if c.lastUnit[character] == 0 {
			absent = append(absent, name)
		} else {
			nodes[character] = n.Node(name, 0)
		}
	}
	weight := n.Attribute("weight")
	n.Reserve(c.ties + len(c.pairs()))
	for i, p := range c.parts {
		if i > 0 {
			n.StartPart(p.name)
		} else if len(c.parts) > 1 && len(p.pairs) > 0 {
			n.StartPart("Before " + c.parts[1].name)
		}
		for _, pair := range slices.Sorted(maps.Keys(p.pairs)) {
			n.Join(nodes[pair>>32], nodes[uint32(pair)], 0)
			n.SetNumber(weight, float64(p.pairs[pair]))
		}
	}
	n.Lines = nil
	if len(absent) > 0 {
		n.Notef("characters of the cast list that the text never names: %s", someOf(absent, len(nodes)))
	}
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
			withinName := len(names) > 0 && names[0].start < s.End()
			if withinName || unicode.IsLower(firstRune(paragraph[s.End():])) || endsInTitle(s.Value()) {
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
	return dotted && endsInAbbreviation(sentence)
}

// endsInAbbreviation reports whether the last word of a text is an initial, or a short title such as Mr.
func endsInAbbreviation(text string) bool {
	word := text[len(strings.TrimRightFunc(text, unicode.IsLetter)):]
	isInitial := utf8.RuneCountInString(word) == 1 && isCapitals(word) && word != "I"
	return isInitial || anyLanguage().is(word, abbreviation)
}
