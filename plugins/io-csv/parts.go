package iocsv

import (
	"cmp"
	"slices"

	"rvf/framework/read/table"
	"rvf/framework/sdk"
	"rvf/internal/suggest"
)

// partColumn gathers the rows that have one value, such as a chapter's number, into a part.
type partColumn struct {
	column int
	names  []string // in the order of their first rows
	index  map[string]int32
	ofEdge []int32
}

func (e *edgeList) findParts() error {
	name := e.options.String("part")
	if name == "" {
		return nil
	}
	column := e.Header.Column(name)
	switch {
	case e.Header.Cells == nil:
		return sdk.Errorf(e.Sample[0].Line, "the option part names a column, but there is no header; "+
			"add one, such as source,target,%s", name)
	case column < 0:
		return sdk.Errorf(e.Header.Line, "no column is named %q for the parts; %s",
			name, suggest.Hint(name, e.Header.Cells))
	}
	e.parts = &partColumn{column: column, index: map[string]int32{}}
	return nil
}

func (e *edgeList) readPart() error {
	p := e.parts
	cell := e.Cell(p.column)
	if len(cell) == 0 || e.Missing(p.column) {
		return sdk.Errorf(e.Line, "the row has no part in the column %s; fill the cell",
			quote(e.Header.Cells[p.column]))
	}
	part, known := p.index[string(cell)]
	if !known {
		part = int32(len(p.names))
		p.names = append(p.names, string(cell))
		p.index[string(cell)] = part
	}
	p.ofEdge = append(p.ofEdge, part)
	return nil
}

// addTo gives a network the parts, by number if all are numbers, and else in the file's order.
func (p *partColumn) addTo(n *sdk.Network) {
	n.Parts, n.Part = slices.Clone(p.names), p.ofEdge
	// 1.10 follows 1.9 where it is an act and a scene, so only whole numbers are sorted.
	if slices.ContainsFunc(p.names, func(name string) bool { return !table.IsDigits(name) }) {
		return
	}
	slices.SortFunc(n.Parts, func(a, b string) int {
		x, _ := sdk.ParseNumber(a)
		y, _ := sdk.ParseNumber(b)
		return cmp.Or(cmp.Compare(x, y), cmp.Compare(a, b))
	})
	place := make([]int32, len(p.names))
	for i, name := range n.Parts {
		place[p.index[name]] = int32(i)
	}
	for edge, part := range n.Part {
		n.Part[edge] = place[part]
	}
}
