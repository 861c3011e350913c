package input

import (
	"fmt"
	"strconv"

	"rvf/internal/suggest"
)

// numbering is the range of the names of a network in which every name is a whole number.
type numbering struct {
	first, last, count int
	// doubtful is set where the numbers may be places in the file, and the user has not said where they start.
	doubtful bool
}

// number records the range of names that are all numbers, and applies the option number_from.
func (n *Network) number(nodes []node, r Rules) {
	span := numbering{count: len(nodes)}
	for i, v := range nodes {
		number, err := strconv.Atoi(v.name)
		if err != nil || strconv.Itoa(number) != v.name {
			return
		}
		if i == 0 {
			span.first, span.last = number, number
		}
		span.first, span.last = min(span.first, number), max(span.last, number)
	}
	if r.Options[numberFromOption] == nil {
		span.doubtful = true
		n.numbering = span
		return
	}
	shift := r.Options.Int(numberFromOption) - span.first
	for i := range nodes {
		number, _ := strconv.Atoi(nodes[i].name)
		nodes[i].name = strconv.Itoa(number + shift)
	}
	n.notef("nodes numbered from %d to %d", span.first+shift, span.last+shift)
}

// offByOne reports whether a is numbered from 0, and b from 1. An edge list lacks
// the nodes without an edge, so a may end earlier where b has every number.
func offByOne(a, b numbering) bool {
	asLong := b.last == a.last+1 || b.last > a.last && b.count == b.last
	return a.doubtful && b.doubtful && a.first == 0 && b.first == 1 && asLong
}

// NamedByRowNumbers reports whether the names are mere row numbers, which
// "match: exact" has not vouched for.
func (n *Network) NamedByRowNumbers() bool { return n.rowNumbers }

// Comparable refuses to match two networks by names that are mere row numbers.
func Comparable(a, b *Network) error {
	if a.rowNumbers && b.rowNumbers {
		return fmt.Errorf("the nodes of %s and %s are named by row numbers (%s), "+
			"which seldom mean the same in two files; "+
			"give each network a node table with the names (nodes: FILE; rvf init finds them), "+
			"or set match: exact (--match exact) if the numbers do identify the nodes",
			a.Record.Name, b.Record.Name, suggest.List(a.Graph.Names, 3))
	}
	if offByOne(b.numbering, a.numbering) {
		a, b = b, a
	}
	if offByOne(a.numbering, b.numbering) {
		return fmt.Errorf("the nodes of %s are numbered from 0 to %d, and those of %s from 1 to %d; "+
			"to number both from 1, give them the option number_from: 1 (--option number_from=1); "+
			"if the numbers are right as they are, give that option to %[3]s alone",
			a.Record.Name, a.numbering.last, b.Record.Name, b.numbering.last)
	}
	return nil
}
