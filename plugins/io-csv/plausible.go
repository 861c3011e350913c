package iocsv

import (
	"slices"
	"strings"

	"rvf/framework/read/table"
	"rvf/framework/sdk"
)

// checkNames looks for signs, in the whole file, that its rows are not all edges.
func (e *edgeList) checkNames() error {
	n := &e.network
	for _, node := range n.Nodes {
		if strings.Contains(node.ID, "\n") && strings.ContainsAny(node.ID, ",;\t") {
			return sdk.Errorf(node.Line,
				`the name %s runs over several rows; remove the stray quote (") or the line break`,
				quote(node.ID))
		}
	}
	if e.twoKinds && endsOverlap(n) {
		return sdk.Errorf(1, "this file numbers its two kinds of node separately, so one number names two nodes; "+
			"put a letter before the numbers in one column")
	}
	switch {
	case e.options["header"] != nil:
		return nil
	case e.guessedHeader && slices.ContainsFunc(n.Nodes, e.isInHeader):
		return headerOrEdge(e.Header)
	case e.width == 0 || e.dictionaries || len(n.From) < 3:
		return nil
	case e.listsNodes():
		return sdk.Errorf(e.Sample[0].Line, "no name comes twice in the first column, so this looks like a table of "+
			"nodes or aliases, not a network; if its rows are edges, add the header source,target")
	case e.firstRowIsApart():
		return headerOrEdge(e.Sample[0])
	}
	return nil
}

func headerOrEdge(row table.Row) error {
	return sdk.Errorf(row.Line, "the row %s may be a header or an edge; "+
		"name the columns source and target, or set the option header to true or false", list(row.Cells))
}

func (e *edgeList) isInHeader(node sdk.Node) bool {
	return node.ID == e.Header.Cells[e.source] || node.ID == e.Header.Cells[e.target]
}

// endsOverlap reports whether some node is both a source and a target.
func endsOverlap(n *sdk.Network) bool {
	isSource := make([]bool, len(n.Nodes))
	for _, from := range n.From {
		isSource[from] = true
	}
	return slices.ContainsFunc(n.To, func(to int32) bool { return isSource[to] })
}

// listsNodes recognises rows that each give another name, and then a text of its own or a number.
func (e *edgeList) listsNodes() bool {
	n := &e.network
	if len(n.Nodes) == 2*len(n.From) {
		return true
	}
	if len(n.Nodes) <= len(n.From) || mostlyNumbers(e.Sample, 0, 1) || !mostlyNumbers(e.Sample, 1, 2) {
		return false
	}
	return len(slices.Compact(slices.Sorted(slices.Values(n.From)))) == len(n.From) && !endsOverlap(n)
}

// firstRowIsApart reports whether the first row holds only words, and its ends are in no other row.
func (e *edgeList) firstRowIsApart() bool {
	n := &e.network
	if slices.ContainsFunc(e.Sample[0].Cells, table.IsNumber) {
		return false
	}
	isFirst := func(node int32) bool { return node == n.From[0] || node == n.To[0] }
	return !slices.ContainsFunc(n.From[1:], isFirst) && !slices.ContainsFunc(n.To[1:], isFirst)
}
