// Package inspect shows what was understood of networks, and how their names match.
package inspect

import (
	"fmt"
	"slices"
	"strings"

	"rvf/framework/read/input"
	"rvf/framework/read/match"
	"rvf/internal/english"
)

// shown is how many nodes a list names, unless all are asked for.
const shown = 8

// page collects lines in which users' text cannot steer the terminal.
type page struct {
	strings.Builder
	all bool
}

func (p *page) linef(format string, args ...any) {
	p.WriteString(english.Printable(fmt.Sprintf(format, args...)) + "\n")
}

// limit says how many of n items to show.
func (p *page) limit(n, usual int) int {
	if p.all {
		return n
	}
	return min(n, usual)
}

func (p *page) list(items []string) string {
	separator := ", "
	if slices.ContainsFunc(items, func(item string) bool { return strings.Contains(item, ",") }) {
		separator = "; "
	}
	k := p.limit(len(items), shown)
	if k == len(items) {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:k], separator), len(items)-k)
}

// weighed lists the chosen nodes, the heaviest first, and sums their weights.
func (p *page) weighed(n *input.Network, chosen func(i int) bool) (list string, count int, weight float64) {
	weights := make([]float64, n.Graph.Len()) // 0 for the others
	for i, f := range n.Graph.Weights {
		if chosen(i) {
			weights[i], count, weight = f, count+1, weight+f
		}
	}
	items := make([]string, count)
	for k, i := range match.Heaviest(weights, weights, p.limit(count, shown)) {
		items[k] = fmt.Sprintf("%s (%s)", n.Graph.Names[i], english.Percent(weights[i]))
	}
	return p.list(items), count, weight
}

// Describe says how a network was read. With all set, no list is cut short.
func Describe(n *input.Network, all bool) string {
	p, r := &page{all: all}, n.Record
	direction := "undirected"
	if r.Directed {
		direction = "directed"
	}
	p.linef("%s: %s, %s, %s, %s", r.Name, english.Count(r.Nodes, "node"),
		english.Count(r.Edges, "edge"), direction, english.Count(r.Components, "component"))
	p.linef("  file: %s (reader %s)", r.Inputs[0].Path, r.Reader)
	for _, note := range r.Notes {
		p.linef("  %s", note)
	}
	for _, assumption := range r.Assumptions {
		p.linef("  assumed: %s", assumption)
	}
	p.parts(n)
	total := 0.0
	for _, e := range n.Graph.Edges {
		total += e.Weight
	}
	p.linef("  total edge weight: %.10g", total)
	heaviest, _, _ := p.weighed(n, func(int) bool { return true })
	p.linef("  nodes by weight: %s", heaviest)
	if len(r.Absent) > 0 {
		p.linef("  absent, with weight 0: %s", p.list(r.Absent))
	}
	p.outside(n, false, "component")
	if r.Directed {
		p.outside(n, true, "strongly connected component")
	}
	if n.NamedByRowNumbers() {
		p.linef("  the names are row numbers: to compare this network, give a node table, or set match: exact")
	}
	for _, warning := range n.Warnings {
		p.linef("  warning: %s", warning.Message)
	}
	return p.String()
}

func (p *page) parts(n *input.Network) {
	if len(n.Parts) == 0 {
		return
	}
	names := make([]string, len(n.Parts))
	for i, part := range n.Parts {
		names[i] = part.Name
	}
	p.linef("  %s: %s", english.Count(len(names), "part"), p.list(names))
}

func (p *page) outside(n *input.Network, strong bool, component string) {
	kept := n.LargestComponent(strong)
	if list, count, weight := p.weighed(n, func(i int) bool { return !kept[i] }); count > 0 {
		p.linef("  outside the largest %s: %s, %s of the weight: %s",
			component, english.Count(count, "node"), english.Percent(weight), list)
	}
}
