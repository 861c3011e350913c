package match

import (
	"slices"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

const (
	heavy       = 0.01 // of a network's weight, so that at most 100 names are compared
	sameLetters = 0.65 // the least share
)

// suggestBySpelling offers, for a heavy name that has no partner, the heavy name of the first version
// that is spelt most like it: Jupiter for Iuppiter. Such a partner is only ever a candidate.
func suggestBySpelling(first, fresh []*Entry) {
	isPassedOver := func(e *Entry) bool {
		return e.Weight < heavy || e.claimed || len(e.Partners) > 0 || !HasWord(e.Name) || len(e.joined) > 100
	}
	first = slices.DeleteFunc(slices.Clone(first), isPassedOver)
	for _, e := range slices.DeleteFunc(slices.Clone(fresh), isPassedOver) {
		best := Partner{Score: likely * sameLetters, Why: "nearest spelling"}
		for _, other := range first {
			letters := max(utf8.RuneCountInString(e.joined), utf8.RuneCountInString(other.joined))
			score := likely * (1 - float64(levenshtein.ComputeDistance(e.joined, other.joined))/float64(letters))
			if score > best.Score && e.numbers == other.numbers && !meet(e, other) {
				best.Entry, best.Score = other, score
			}
		}
		if best.Entry != nil {
			e.Partners = []Partner{best}
		}
	}
}
