package iocsv

import (
	"bytes"
	"slices"

	"rvf/framework/read/table"
	"rvf/framework/sdk"
)

// findDirection returns the column that says which edges are directed, or -1.
// A Type column of other words, such as friend and foe, is not one.
func (e *edgeList) findDirection() int {
	for _, name := range [...]string{"type", "edgetype", "direction", "directed"} {
		column := e.Header.Column(name)
		if slices.ContainsFunc(e.Sample, func(row table.Row) bool {
			_, ok := parseDirection([]byte(row.Cell(column)), name == "directed")
			return ok
		}) {
			e.flags = name == "directed"
			return column
		}
	}
	return -1
}

func (e *edgeList) readDirection() error {
	cell := e.Cell(e.direction)
	directed, ok := parseDirection(cell, e.flags)
	if !ok && len(cell) > 0 {
		return sdk.Errorf(e.Line, "%s in the column %s is no direction; write Directed or Undirected", quote(string(cell)), quote(e.Header.Cells[e.direction]))
	}
	e.network.SetDirected(directed)
	return nil
}

// parseDirection reads Gephi's words and, as flags, true and false.
func parseDirection(cell []byte, flags bool) (directed, ok bool) {
	is := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return bytes.EqualFold(cell, []byte(word)) })
	}
	directed = is("directed") || flags && is("true", "yes", "1")
	return directed, directed || is("undirected", "mutual") || flags && is("false", "no", "0")
}
