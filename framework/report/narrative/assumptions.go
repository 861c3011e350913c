package narrative

import (
	"strings"
	"unicode"

	"rvf/internal/english"
)

// toldAssumptions is the most kinds of assumption that are told.
const toldAssumptions = 10

type assumption struct{ network, text string }

// kind is the same for assumptions that differ only in their numbers.
func (a assumption) kind() string {
	return strings.Join(strings.FieldsFunc(a.text, unicode.IsDigit), "")
}

// assumptions lists the guesses about the files that change the numbers, each kind once.
func (s *Study) assumptions() Section {
	var all []assumption
	for _, network := range s.Networks {
		for _, text := range network.Assumptions {
			all = append(all, assumption{network.Name, strings.TrimSuffix(text, ".") + "."})
		}
	}
	groups := groupBy(all, assumption.kind)
	items := each(atMost(toldAssumptions, groups), s.tellAssumption)
	if more := len(groups) - len(items); more > 0 {
		items = append(items, "`rvf inspect` shows "+english.Integer(more)+" more.")
	}
	return Section{Key: "assumptions", Title: "Assumptions that change the numbers", Items: items}
}

func (s *Study) tellAssumption(group []assumption) string {
	first := group[0]
	networks := each(group, func(a assumption) string { return a.network })
	if howMany(group, func(a assumption) bool { return a.text == first.text }) == len(group) {
		return s.someVersions(networks) + ": " + first.text
	}
	return s.Name(first.network) + ": " + first.text + " Likewise for " + s.someVersions(networks[1:]) + "."
}
