package narrative

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rvf/framework/result"
	"rvf/internal/english"
)

// dagger marks an RV that a few nodes decide.
const dagger = "†"

// namedNodes is how many nodes a sentence names before it counts the rest.
const namedNodes = 4

// Dominated reports whether a few light nodes decide much of a comparison.
func (s *Study) Dominated(c *result.Comparison) bool {
	if c.Shared == 0 {
		return false // RV is 0, whichever nodes have the say
	}
	return s.dominance(c.A, c.Label) != nil || s.dominance(c.B, c.Label) != nil
}

func (s *Study) dominance(network, label string) *result.Dominance {
	if e := s.Embedding(network, label); e != nil {
		return e.Dominance
	}
	return nil
}

// Caution says which few nodes decide much of a comparison. It is empty where none do.
func (s *Study) Caution(c *result.Comparison) string { return s.caution([]comparison{c}) }

// caution tells the worst dominance in some comparisons under one distance, and names the other networks with one.
func (s *Study) caution(comparisons []comparison) string {
	label := comparisons[0].Label
	var networks []string
	seen := map[string]bool{}
	for _, c := range comparisons {
		for _, network := range [2]string{c.A, c.B} {
			if !seen[network] && s.dominance(network, label) != nil {
				networks, seen[network] = append(networks, network), true
			}
		}
	}
	if len(networks) == 0 {
		return ""
	}
	slices.SortStableFunc(networks, func(a, b string) int {
		return cmp.Compare(s.dominance(b, label).Share, s.dominance(a, label).Share)
	})
	worst := s.dominance(networks[0], label)
	nodes, cure := english.Count(worst.Count, "node")+" of "+s.Name(networks[0]), ""
	if worst.Kind == result.Islands {
		nodes = english.Count(worst.Count, "node") + " cut off from the rest of " + s.Name(networks[0])
		cure = "`--components largest` leaves out such nodes."
	}
	verb, others := "have", ""
	if worst.Count == 1 {
		verb = "has"
	}
	if len(networks) > 1 {
		others = "It is similar in " + s.someVersions(networks[1:]) + "."
	}
	text := fmt.Sprintf("Under %s, %s (%s) %s only %s of the weight but %s of the say in RV.",
		s.DistancePhrase(label), nodes, english.Some(worst.Nodes, worst.Count, namedNodes), verb,
		english.Percent(worst.Weight), english.Percent(worst.Share))
	return strings.Join(said(text, others, cure), " ")
}

// footnotes explains the daggers in a table: once for each plugin, since the settings of a sweep would repeat it.
func (s *Study) footnotes(rows []comparison) (notes []string) {
	byLabel := groupBy(where(rows, s.Dominated), func(c comparison) string { return c.Label })
	for _, labels := range groupBy(byLabel, func(group []comparison) string { return group[0].Plugin }) {
		notes = append(notes, dagger+" "+s.caution(labels[0]))
	}
	return notes
}

// marked gives an RV, with a dagger if a few nodes decide it.
func (s *Study) marked(c comparison) string {
	if s.Dominated(c) {
		return dagger + Decimal(c.RV)
	}
	return Decimal(c.RV)
}
