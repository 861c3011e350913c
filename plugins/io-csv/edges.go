package iocsv

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"rvf/framework/read/table"
	"rvf/framework/sdk"
)

// edgeList reads one edge a row.
type edgeList struct {
	*table.Reader
	network        sdk.Network
	source, target int
	direction      int  // a column such as Gephi's Type, or -1
	flags          bool // that column holds true and false
	// width is the number of cells in each row of a file without a header.
	width int
	// values runs in parallel with the network's attributes.
	values []valueColumn
}

type valueColumn struct {
	column int
	*table.Numbers
}

func readEdges(ctx context.Context, r *table.Reader, options sdk.Options) (*sdk.Network, error) {
	e := &edgeList{Reader: r, direction: -1}
	var err error
	if e.source, e.target, err = findEnds(r, options); err != nil {
		return nil, err
	}
	if err := e.planColumns(); err != nil {
		return nil, err
	}
	if err := e.readRows(ctx); err != nil {
		return nil, err
	}
	if err := e.checkWeights(options); err != nil {
		return nil, err
	}
	if err := e.checkNames(options); err != nil {
		return nil, err
	}
	e.network.Notes = append(e.Notes(), e.network.Notes...)
	return &e.network, nil
}

// planColumns makes an attribute of each column that is no end, direction or row name.
func (e *edgeList) planColumns() error {
	n, names := &e.network, e.Header.Cells
	if names == nil {
		n.Notef("edge list without a header: the first two columns are the ends")
		e.width = len(e.Sample[0].Cells)
		names = make([]string, e.width)
	} else {
		n.Notef("edge list from %s to %s, with its header on line %d", quote(names[e.source]), quote(names[e.target]), e.Header.Line)
		e.direction = e.findDirection()
	}
	if len(names) > sdk.MaxAttributes+2 {
		return sdk.Errorf(e.Sample[0].Line, "an edge list may have %d columns, and this has %d; remove some, or set the option layout to matrix", sdk.MaxAttributes+2, len(names))
	}
	keys := keysOf(e.Header.Cells)
	for column, name := range names {
		if first := slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) }); first < column && name != "" {
			if first == e.source || first == e.target || slices.Contains(sdk.WeightNames(), keys[column]) {
				return sdk.Errorf(e.Header.Line, "columns %d and %d are both named %s; rename one", first+1, column+1, quote(name))
			}
			name = ""
		}
		if column == e.source || column == e.target || column == e.direction || column == 0 && name == "" {
			continue
		}
		if name == "" && (e.width == 0 || column > 2) {
			name = fmt.Sprintf("column %d", column+1)
		}
		n.Attributes = append(n.Attributes, sdk.Attribute{Name: name})
		e.values = append(e.values, valueColumn{column, e.NewNumbers()})
	}
	return nil
}

func (e *edgeList) readRows(ctx context.Context) error {
	n := &e.network
	from, reserved := int32(-1), false
	for e.Next() {
		if len(n.From)%4096 == 4095 {
			if err := ctx.Err(); err != nil {
				return err
			}
			if !reserved { // by now the file has shown itself to be an edge list
				n.Reserve(e.EstimateRows() * 9 / 8)
				reserved = true
			}
		}
		source, target := e.Cell(e.source), e.Cell(e.target)
		if len(source) == 0 || len(target) == 0 || e.width > 0 && len(e.Cells) != e.width {
			if err := e.checkRow(); err != nil {
				return err
			}
		}
		if from < 0 || n.Nodes[from].ID != string(source) { // rows are often sorted by source
			from = n.NodeBytes(source, e.Line)
		}
		n.Join(from, n.NodeBytes(target, e.Line), e.Line)
		for i, v := range e.values {
			cell := e.Cell(v.column)
			if value, ok := v.Parse(cell, e.Line); ok {
				n.SetNumber(i, value)
			} else if len(cell) > 0 && n.Attributes[i].Invalid == "" {
				n.Attributes[i].Invalid, n.Attributes[i].InvalidLine = string(cell), e.Line
			}
		}
		if e.direction >= 0 {
			if err := e.readDirection(); err != nil {
				return err
			}
		}
	}
	return e.Err()
}

// checkRow judges a row with an empty end or an unusual number of cells.
func (e *edgeList) checkRow() error {
	first, filled := e.Sample[0], len(e.Cells)
	for len(e.Cells[filled-1]) == 0 {
		filled--
	}
	switch {
	case e.width == 1:
		return sdk.Errorf(e.Line, "the row has one cell, but an edge needs a source and a target, parted by a comma, semicolon, tab or space%s", proseCure)
	case e.width > 0 && (filled > e.width || len(e.Cells) < first.Width()):
		return sdk.Errorf(e.Line, "the rows differ in length, %d here and %d on line %d (separator: %s); if this is an edge list, add a header such as source,target,weight and put quotes around names that hold the separator; if it is an adjacency list, write one pair a row%s",
			filled, first.Width(), first.Line, e.Separator, proseCure)
	case len(e.Cell(e.source)) == 0:
		return sdk.Errorf(e.Line, "the row has no source; fill the cell, or delete the row if it holds units, a total or a remark")
	case len(e.Cell(e.target)) == 0:
		return sdk.Errorf(e.Line, "the row has no target after %s (separator: %s); fill the cell, or delete the row if it holds units, a total or a remark", quote(string(e.Cell(e.source))), e.Separator)
	}
	return nil
}

const proseCure = "; if it is a story, it needs a cast list, which rvf cast drafts"

// checkWeights refuses numbers such as 1,234 in the one column that the host will take.
func (e *edgeList) checkWeights(options sdk.Options) error {
	weight := e.network.LikelyWeight(options)
	if weight < 0 {
		return nil
	}
	if e.values[weight].DecimalComma() {
		e.network.Notef("decimal mark: comma")
	}
	return e.values[weight].Doubt(decimalCure)
}

// checkNames looks for signs, in the whole file, that its rows are not all edges.
func (e *edgeList) checkNames(options sdk.Options) error {
	n := &e.network
	for _, node := range n.Nodes {
		if strings.Contains(node.ID, "\n") && strings.ContainsAny(node.ID, ",;\t") {
			return sdk.Errorf(node.Line, `the name %s runs over several rows; remove the stray quote (") or the line break`, quote(node.ID))
		}
	}
	if _, given := options["header"]; given || e.width == 0 || len(n.From) < 3 {
		return nil
	}
	first := e.Sample[0]
	if len(n.Nodes) == 2*len(n.From) {
		return sdk.Errorf(first.Line, "no name comes twice, so this looks like a table of nodes or aliases, not a network; if its rows are edges, add the header source,target")
	}
	isFirst := func(node int32) bool { return node == n.From[0] || node == n.To[0] }
	if !slices.ContainsFunc(first.Cells, table.IsNumber) && !slices.ContainsFunc(n.From[1:], isFirst) && !slices.ContainsFunc(n.To[1:], isFirst) {
		return sdk.Errorf(first.Line, "the row %s may be a header or an edge; name the columns source and target, or set the option header to true or false", list(first.Cells))
	}
	return nil
}

func quote(text string) string { return fmt.Sprintf("%.60q", text) }
