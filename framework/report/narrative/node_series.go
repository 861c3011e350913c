package narrative

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/result"
	"rvf/internal/english"
)

const (
	// A table of nodes by versions has up to mostSeriesColumns versions and seriesRows nodes.
	mostSeriesColumns = 12
	seriesRows        = 30
	// briefSteps is how many steps the terminal shows, where the user asked for a series.
	briefSteps = 12
	// noChange is the 1 − RV below which a step prints as none.
	noChange = 0.0005
)

type seriesRow = entry[result.Series]

// SeriesUnder returns the nodes' way through the versions under a distance, or nil if they never change.
func (s *Study) SeriesUnder(label string) *result.Series {
	return find(s.Studies.Series, func(series result.Series) bool {
		return series.Label == label && floats.Max(series.Change) >= noChange
	})
}

// inSequence reports whether the order of the versions means something:
// they are numbered or dated, or the user said so.
func (s *Study) inSequence(networks []string) bool {
	unnumbered := func(name string) bool { return !strings.ContainsFunc(name, unicode.IsDigit) }
	return s.Settings.Consecutive || !slices.ContainsFunc(networks, unnumbered)
}

func (s *Study) seriesSection(label string) []Section {
	series := s.SeriesUnder(label)
	if series == nil {
		return nil
	}
	total, largest := floats.Sum(series.Change), floats.MaxIdx(series.Change)
	leading := listOf(atMost(studyNames, series.Nodes), func(node result.SeriesNode) string {
		return withShare(node.Name, floats.Sum(node.Shares)/total)
	})
	sentences := []string{
		fmt.Sprintf("Over the %s from %s to %s, the largest shares of the change belong to %s.",
			english.Count(len(series.Change), "step"), s.Name(series.Networks[0]),
			s.Name(series.Networks[len(series.Change)]), leading),
		fmt.Sprintf("The largest step is from %s to %s (RV %s).", s.Name(series.Networks[largest]),
			s.Name(series.Networks[largest+1]), Decimal(result.Number(1-series.Change[largest]))),
	}
	if len(series.Nodes) < series.NodeCount {
		sentences = append(sentences, fmt.Sprintf("Of the %s, the tables consider only the %s that change most in all.",
			english.Count(series.NodeCount, "node"), english.Integer(len(series.Nodes))))
	}
	steps := Tabulate(atMost(studyRows, entriesOf(series, len(series.Change))), s.stepFields()...).
		Titled("series-steps", "Step by step", "The nodes with the largest shares of each step's change, 1 − RV.")
	if s.Settings.Consecutive && len(series.Change) <= briefSteps {
		steps = steps.Briefly(briefSteps)
	}
	return []Section{{
		Key: SeriesSection, Title: "Who changes from one version to the next", Label: label, Sentences: sentences,
		Tables: []Table{steps, s.nodesByVersion(series)}, Folded: !s.inSequence(series.Networks),
	}}
}

func (s *Study) stepFields() []Field[seriesRow] {
	return []Field[seriesRow]{
		VersionNames(s, "from", func(r seriesRow) string { return r.of.Networks[r.k] }),
		VersionNames(s, "to", func(r seriesRow) string { return r.of.Networks[r.k+1] }),
		Numbers("RV", Decimal, func(r seriesRow) result.Number { return result.Number(1 - r.of.Change[r.k]) }),
		Words("changes most", func(r seriesRow) string { return stepLeader(r.of, r.k, 0) }),
		Words("then", func(r seriesRow) string { return stepLeader(r.of, r.k, 1) }).Optional(),
	}
}

// stepLeader describes the node of a given rank in a step's change, as "Ned 9.1% (leaves)".
func stepLeader(series *result.Series, step, rank int) string {
	if series.Change[step] < noChange {
		return english.Missing
	}
	node := slices.SortedStableFunc(slices.Values(series.Nodes), func(p, q result.SeriesNode) int {
		return cmp.Compare(q.Shares[step], p.Shares[step])
	})[rank]
	text := node.Name + " " + english.Percent(node.Shares[step]/series.Change[step])
	before, after := presenceIn(node, step), presenceIn(node, step+1)
	switch {
	case before == nodeLeftOut || after == nodeLeftOut:
		return text + " (left out of one)"
	case before == nodeAbsent && after == nodePresent:
		return text + " (arrives)"
	case before == nodePresent && after == nodeAbsent:
		return text + " (leaves)"
	}
	return text
}

// How a version has a node.
const (
	nodePresent = "present"
	nodeAbsent  = "absent"
	nodeLeftOut = "left out"
)

func presenceIn(node result.SeriesNode, version int) string {
	switch {
	case node.Weights[version] > 0:
		return nodePresent
	case slices.Contains(node.LeftOut, version):
		return nodeLeftOut
	}
	return nodeAbsent
}

// nodesByVersion has a column for each of a few versions. For many, it says where each node is first and last.
func (s *Study) nodesByVersion(series *result.Series) Table {
	total := floats.Sum(series.Change)
	fields := []Field[result.SeriesNode]{
		NodeNames("node", func(node result.SeriesNode) string { return node.Name }),
		shareField("share of all change", func(node result.SeriesNode) float64 {
			return floats.Sum(node.Shares) / total
		}),
	}
	caption := "Each node's weight in each version. A dash marks a version that does not have it."
	if len(series.Networks) <= mostSeriesColumns {
		for v, network := range series.Networks {
			fields = append(fields, weightField(s.Name(network), v))
		}
	} else {
		caption = "The first and the last version that have each node."
		having := func(node result.SeriesNode) (networks []string) {
			for v, network := range series.Networks {
				if presenceIn(node, v) != nodeAbsent {
					networks = append(networks, network)
				}
			}
			return networks
		}
		fields = append(fields,
			VersionNames(s, "first in", func(node result.SeriesNode) string { return having(node)[0] }),
			VersionNames(s, "last in", func(node result.SeriesNode) string {
				networks := having(node)
				return networks[len(networks)-1]
			}))
	}
	table := Tabulate(atMost(seriesRows, series.Nodes), fields...)
	return table.Titled("series-nodes", "The nodes that change most", caption)
}

func weightField(title string, version int) Field[result.SeriesNode] {
	field := shareField(title, func(node result.SeriesNode) float64 { return node.Weights[version] })
	present := field.Cell
	field.Cell = func(node result.SeriesNode) Cell {
		switch presenceIn(node, version) {
		case nodeAbsent:
			return Cell{Text: english.Missing}
		case nodeLeftOut:
			return Cell{Text: nodeLeftOut}
		}
		return present(node)
	}
	return field
}

// seriesData has a row for each node and version. Its share is that of the step which leads to the version.
func (s *Study) seriesData() []Data {
	if len(s.Studies.Series) == 0 {
		return nil
	}
	node := func(r seriesRow) result.SeriesNode { return r.of.Nodes[r.k/len(r.of.Networks)] }
	version := func(r seriesRow) int { return r.k % len(r.of.Networks) }
	cells := func(series *result.Series) int { return len(series.Nodes) * len(series.Networks) }
	return []Data{Stream("series", entries(s.Studies.Series, cells),
		labelField(func(r seriesRow) string { return r.of.Label }),
		Words("", func(r seriesRow) string { return node(r).Name }).As("node"),
		Words("", func(r seriesRow) string { return r.of.Networks[version(r)] }).As("network"),
		Words("", func(r seriesRow) string { return presenceIn(node(r), version(r)) }).As("presence"),
		shareField("", func(r seriesRow) float64 { return node(r).Weights[version(r)] }).As("weight"),
		Numbers("", Decimal, func(r seriesRow) result.Number {
			step := version(r) - 1
			if step < 0 {
				return result.None()
			}
			return result.Number(node(r).Shares[step] / r.of.Change[step])
		}).As("share_of_change_from_previous"),
	)}
}
