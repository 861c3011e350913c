package narrative

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"rvf/framework/result"
	"rvf/internal/english"
)

const (
	// leadingNodes are told of a single pair, and leadingNodesEach of each of two pairs.
	leadingNodes, leadingNodesEach = 5, 3
	// namedNeighbours is how many nodes one is said to be closer to, and farther from.
	namedNeighbours = 2
	changedPairs    = 10
	// prominenceRatio is the least ratio of a node's two weights that is called a change.
	prominenceRatio = 1.25
)

// DetailHint says how many comparisons a report shows node by node, and how to get another. It is empty if all are.
func (s *Study) DetailHint(shown int) string {
	if shown >= len(s.Comparisons) {
		return ""
	}
	return fmt.Sprintf("This report shows %s of the %s node by node. For another pair, under the same settings, "+
		"add `--pair A --pair B`, with its two full names, to the same `rvf run` or `rvf compare` command.",
		english.Integer(shown), english.Count(len(s.Comparisons), "comparison"))
}

// changes says who changed in the most and in the least alike pair.
func (s *Study) changes() []Section {
	headline := s.Headline()
	if headline == nil {
		return nil
	}
	ends := Extremes(headline.Comparisons, 1)
	if len(ends) == 1 {
		return []Section{s.whoChanged(ends[0], "", leadingNodes, s.largestTerm(ends[0]))}
	}
	most := s.whoChanged(ends[0], ", the most alike", leadingNodesEach, s.cast(ends[0]))
	least := s.whoChanged(ends[1], ", the least alike", leadingNodesEach, s.cast(ends[1]))
	most.Folded, least.Folded = s.aboutTraits(headline), s.aboutTraits(headline)
	return []Section{most, least}
}

func (s *Study) whoChanged(c comparison, role string, nodes int, opening string) Section {
	if !s.hasDetail(c) || Identical(c) || c.Shared == 0 {
		return Section{}
	}
	section := Section{Key: "changes", Label: c.Label, Comparison: c}
	section.Title = "What differs between " + s.PairName(c) + role
	section.Sentences = said(opening, "The largest shares of the difference:")
	for _, node := range atMost(nodes, c.Detail.Nodes) {
		if share := Part(c, node.Share); share > 1e-9 {
			item := fmt.Sprintf("%s (%s) is %s.", node.Name, english.Percent(share), s.Change(c, node))
			section.Items = append(section.Items, item)
		}
	}
	return section
}

// Presence says which of the two versions have a node.
func (s *Study) Presence(c *result.Comparison, node result.NodeShare) string {
	has, lacks := c.A, c.B
	switch {
	case node.A >= 0 && node.B >= 0:
		return "both"
	case node.A < 0:
		has, lacks = c.B, c.A
	}
	if node.LeftOut {
		return "left out of " + s.Name(lacks)
	}
	return "only in " + s.Name(has)
}

// Change says how a node of a Detail differs from A to B. It completes "The node is …".
func (s *Study) Change(c *result.Comparison, node result.NodeShare) string {
	if node.A < 0 || node.B < 0 {
		return s.Presence(c, node) + s.soleWeight(c, node)
	}
	var changes []string
	if len(node.Closer) > 0 {
		changes = append(changes, "closer to "+english.List(atMost(namedNeighbours, node.Closer)))
	}
	if len(node.Farther) > 0 {
		changes = append(changes, "farther from "+english.List(atMost(namedNeighbours, node.Farther)))
	}
	prominence := s.prominence(c, node)
	switch {
	case prominence == "" && len(changes) == 0:
		return "in both, and no single change stands out"
	case prominence == "":
		changes[0] += " in " + s.Name(c.B)
	default:
		changes = slices.Insert(changes, 0, prominence)
	}
	last := len(changes) - 1
	if last > 0 {
		changes[last] = "and " + changes[last]
	}
	return strings.Join(changes, ", ")
}

// soleWeight gives the weight of a node that only one version has, so that a reader can tell a lead from a walk-on.
func (s *Study) soleWeight(c comparison, node result.NodeShare) string {
	if node.LeftOut {
		return ""
	}
	network, i := c.A, node.A
	if i < 0 {
		network, i = c.B, node.B
	}
	return " (" + english.Percent(s.Embedding(network, c.Label).Weights[i]) + " of its weight)"
}

// prominence says how a shared node's weight differs, if it does so markedly.
func (s *Study) prominence(c comparison, node result.NodeShare) string {
	inA, inB := s.Embedding(c.A, c.Label).Weights, s.Embedding(c.B, c.Label).Weights
	a, b := inA[node.A], inB[node.B]
	// Under uniform weights, a node's weight tells only how many nodes there are.
	average := func(weight float64, n int) bool { return math.Abs(weight*float64(n)-1) < 1e-9 }
	if max(a, b) < prominenceRatio*min(a, b) || average(a, len(inA)) && average(b, len(inB)) {
		return ""
	}
	text := "more prominent in " + s.Name(c.B)
	if b < a {
		text = "less prominent in " + s.Name(c.B)
	}
	if english.Percent(a) == english.Percent(b) {
		return text
	}
	return fmt.Sprintf("%s (%s of the weight, against %s)", text, english.Percent(b), english.Percent(a))
}

// Nodes tabulates the first nodes of a Detail, by falling share of the difference.
func (s *Study) Nodes(c *result.Comparison, limit int) Table {
	type node = result.NodeShare
	weight := func(network string, index func(node) int) Field[node] {
		weights := s.Embedding(network, c.Label).Weights
		return Numbers("weight in "+s.Name(network), Percent, func(n node) result.Number {
			if index(n) < 0 {
				return result.None()
			}
			return result.Number(weights[index(n)])
		})
	}
	nodes := atMost(limit, c.Detail.Nodes)
	fields := []Field[node]{
		NodeNames("node", func(n node) string { return n.Name }),
		shareOfDifference(c, func(n node) float64 { return n.Share }),
		Words("present", func(n node) string { return s.Presence(c, n) }),
		weight(c.A, func(n node) int { return n.A }),
		weight(c.B, func(n node) int { return n.B }),
	}
	caption := "A node's weight is its prominence in that version."
	if slices.ContainsFunc(nodes, func(n node) bool { return len(n.Closer)+len(n.Farther) > 0 }) {
		names := func(all []string) string { return strings.Join(atMost(namedNeighbours, all), ", ") }
		fields = append(fields,
			Words("closer to", func(n node) string { return names(n.Closer) }),
			Words("farther from", func(n node) string { return names(n.Farther) }))
		caption += fmt.Sprintf(" For the leading nodes, “closer” and “farther” compare %s with %s.",
			s.Name(c.B), s.Name(c.A))
	}
	return Tabulate(nodes, fields...).Titled("nodes", "The nodes", caption)
}

func shareOfDifference[T any](c comparison, share func(T) float64) Field[T] {
	return Numbers("share of the difference", Percent, func(row T) result.Number {
		return result.Number(Part(c, share(row)))
	})
}

// nodePairs tabulates the pairs of nodes that changed most.
func (s *Study) nodePairs(c comparison) Table {
	if Identical(c) {
		return Table{}
	}
	type pair = result.PairShare
	nodes := map[string]result.NodeShare{}
	for _, node := range c.Detail.Nodes {
		nodes[node.Name] = node
	}
	change := func(p pair) string {
		var absences []string
		for _, node := range []result.NodeShare{nodes[p.First], nodes[p.Second]} {
			if node.A < 0 || node.B < 0 {
				absences = append(absences, node.Name+" is "+s.Presence(c, node))
			}
		}
		switch {
		case len(absences) > 0:
			return strings.Join(absences, "; ")
		case p.A > p.B:
			return "closer or more prominent in " + s.Name(c.A)
		}
		return "closer or more prominent in " + s.Name(c.B)
	}
	return Tabulate(atMost(changedPairs, c.Detail.Pairs),
		NodeNames("node", func(p pair) string { return p.First }),
		NodeNames("and node", func(p pair) string { return p.Second }),
		shareOfDifference(c, func(p pair) float64 { return p.Share }),
		Words("change", change),
	).Titled("node_pairs", "Pairs of nodes that differ most", "")
}
