package narrative

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"rvf/framework/result"
	"rvf/internal/english"
)

// namedVersions is how many versions a sentence names before it counts the rest.
const namedVersions = 4

// Name gives a version's short name, for sentences and tables.
func (s *Study) Name(network string) string {
	if short, ok := s.shortNames[network]; ok {
		return short
	}
	return network
}

// PairName names the two versions of a comparison.
func (s *Study) PairName(c *result.Comparison) string { return s.both(pairOf(c)) }

func (s *Study) both(p result.Pair) string { return s.Name(p.A) + " and " + s.Name(p.B) }

// someVersions names a few versions, and counts the rest.
func (s *Study) someVersions(networks []string) string {
	return english.Some(each(atMost(namedVersions, networks), s.Name), len(networks), namedVersions)
}

// Title names the study, by the full names of its versions.
func (s *Study) Title() string {
	if len(s.Networks) == 0 {
		return "No network was read"
	}
	names := each(atMost(namedVersions, s.Networks), func(n result.Network) string { return n.Name })
	return english.Some(names, len(s.Networks), namedVersions)
}

// Scope says how much was compared.
func (s *Study) Scope() string {
	scope := english.Count(len(s.Networks), "network") + ", " +
		english.Count(MostPairs(s.Series), "pair") + ", " +
		english.Count(len(s.Series), "distance")
	if s.Shard != nil {
		scope += fmt.Sprintf(" (shard %d of %d only)", s.Shard.Index, s.Shard.Count)
	}
	return scope
}

// shortNames drops the words that all the names end or start with, so that "saga-book1-edges"
// and "saga-book2-edges" become "book1" and "book2". What remains must still read as a name:
// "season-1" does not become "1". Words are separated as in file names, not by spaces.
func shortNames(names []string) map[string]string {
	if len(names) < 2 {
		return nil
	}
	short := slices.Clone(names)
	for dropCommonWord(short, cutLastWord) {
	}
	for dropCommonWord(short, cutFirstWord) {
	}
	byName := make(map[string]string, len(names))
	for i, name := range names {
		byName[name] = short[i]
	}
	return byName
}

const wordSeparators = "-_"

func cutFirstWord(name string) (word, rest string) {
	end := strings.IndexAny(name, wordSeparators) + 1
	return name[:end], name[end:]
}

func cutLastWord(name string) (word, rest string) {
	start := max(0, strings.LastIndexAny(name, wordSeparators))
	return name[start:], name[:start]
}

// dropCommonWord cuts one word from every name, if it is the same word and names remain.
func dropCommonWord(names []string, cut func(string) (word, rest string)) bool {
	common, _ := cut(names[0])
	for _, name := range names {
		if word, rest := cut(name); word == "" || word != common || !readsAsName(rest) {
			return false
		}
	}
	for i, name := range names {
		_, names[i] = cut(name)
	}
	return true
}

func readsAsName(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first) && utf8.RuneCountInString(text) >= 3
}
