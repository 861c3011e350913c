package iocsv

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"rvf/framework/read/builder"
	"rvf/framework/read/table"
	"rvf/framework/sdk"
)

// edgeList reads one edge a row.
type edgeList struct {
	*table.Reader
	options        sdk.Options
	network        sdk.Network
	source, target int
	// guessedHeader is set where the header has no usual names, and so may be an edge.
	guessedHeader bool
	// width is the number of cells in each row of a file without a header.
	width int
	// values runs in parallel with the network's attributes, unless they come from dictionaries.
	values       []valueColumn
	dictionaries bool
	direction    *directionColumn // or nil
	parts        *partColumn      // or nil
	declared     bool             // the file says whether it is directed
	twoKinds     bool             // the file says that sources and targets are numbered separately
}

type valueColumn struct {
	column int
	*table.Numbers
}

func readEdges(ctx context.Context, r *table.Reader, options sdk.Options) (*sdk.Network, error) {
	e := &edgeList{Reader: r, options: options, target: 1}
	readRows := func() error { return e.readRows(ctx) }
	steps := []func() error{e.findEnds, e.findParts, e.planColumns, readRows, e.checkNames, e.checkWeights}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	if e.parts != nil {
		e.parts.addTo(&e.network)
	}
	return &e.network, nil
}

// planColumns makes an attribute of each column that has no other use.
func (e *edgeList) planColumns() error {
	n, names := &e.network, e.Header.Cells
	e.findDirection()
	if names == nil {
		n.Notef("edge list without a header: columns %d and %d are the ends", e.source+1, e.target+1)
		first := e.Sample[0]
		e.width, e.dictionaries = len(first.Cells), isDictionary(first.Cells[len(first.Cells)-1])
		if e.dictionaries {
			e.width = 3
			return nil
		}
		names = make([]string, e.width)
	} else {
		n.Notef("edge list from %s to %s, with its header on line %d",
			quote(names[e.source]), quote(names[e.target]), e.Header.Line)
	}
	if len(names) > sdk.MaxAttributes+2 {
		return sdk.Errorf(e.Sample[0].Line, "an edge list may have %d columns, and this has %d; "+
			"remove some, or set the option layout to matrix", sdk.MaxAttributes+2, len(names))
	}
	for column := range names {
		name, err := e.attributeName(names, column)
		if err != nil {
			return err
		}
		if !e.hasOtherUse(column) {
			n.Attributes = append(n.Attributes, sdk.Attribute{Name: name})
			e.values = append(e.values, valueColumn{column, e.NewNumbers()})
		}
	}
	return nil
}

func (e *edgeList) hasOtherUse(column int) bool {
	switch {
	case column == e.source || column == e.target:
		return true
	case e.direction != nil && column == e.direction.column:
		return true
	case e.parts != nil && column == e.parts.column:
		return true
	}
	return column == 0 && e.Header.Cell(0) == "" // the rows' numbers
}

// attributeName is empty for the third column of a file without a header.
func (e *edgeList) attributeName(names []string, column int) (string, error) {
	name, chosen := names[column], e.options.String("weight")
	first := slices.Index(names, name)
	switch {
	case e.width > 0 && column == 2:
		return "", nil
	case e.isStackedValue(column) && chosen != name:
		return "", nil
	case name == "":
	case first == column || column == e.target:
		return name, nil
	case first == e.source || first == e.target || isWeightName(name) || strings.EqualFold(name, chosen):
		return "", sdk.Errorf(e.Header.Line, "columns %d and %d are both named %s; rename one",
			first+1, column+1, quote(name))
	}
	return fmt.Sprintf("column %d", column+1), nil
}

// isStackedValue recognises the column "0" that pandas' stack writes after the two ends.
func (e *edgeList) isStackedValue(column int) bool {
	return e.Header.Cell(column) == "0" && column == e.target+1 && column == len(e.Header.Cells)-1
}

func isWeightName(name string) bool { return slices.Contains(sdk.WeightNames(), table.Key(name)) }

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
		lacksEnd := len(source) == 0 || len(target) == 0 || e.Missing(e.source) || e.Missing(e.target)
		if lacksEnd || e.width > 0 && len(e.Cells) != e.width {
			if err := e.checkRow(); err != nil {
				return err
			}
		}
		if from < 0 || n.Nodes[from].ID != string(source) { // rows are often sorted by source
			from = n.NodeBytes(source, e.Line)
		}
		n.Join(from, n.NodeBytes(target, e.Line), e.Line)
		if err := e.readOtherCells(); err != nil {
			return err
		}
	}
	return e.Err()
}

func (e *edgeList) readOtherCells() error {
	n := &e.network
	for i, v := range e.values {
		cell := e.Cell(v.column)
		if value, ok := v.ParseQuantity(cell, e.Line); ok {
			n.SetNumber(i, value)
		} else if a := &n.Attributes[i]; a.Invalid == "" && len(cell) > 0 && !e.lacksValue(cell) {
			a.Invalid, a.InvalidLine = string(cell), e.Line
		}
	}
	if e.dictionaries {
		return e.readDictionary()
	}
	if e.direction != nil {
		if err := e.readDirection(); err != nil {
			return err
		}
	}
	if e.parts != nil {
		return e.readPart()
	}
	return nil
}

// lacksValue also accepts on a loop what a matrix may have on its diagonal.
func (e *edgeList) lacksValue(cell []byte) bool {
	return table.IsMissing(string(cell)) || e.isLoop(len(e.network.From)-1) && isBlank(string(cell))
}

func (e *edgeList) isLoop(edge int) bool { return e.network.From[edge] == e.network.To[edge] }

// checkRow judges a row with a missing end or an unusual number of cells.
func (e *edgeList) checkRow() error {
	const cure = "fill the cell, or delete the row if it holds units, a total or a remark"
	first, filled := e.Sample[0], len(e.Cells)
	for len(e.Cells[filled-1]) == 0 {
		filled--
	}
	switch {
	case e.width == 1:
		return sdk.Errorf(e.Line, "the row has one cell, but an edge needs a source and a target, "+
			"separated by a comma, semicolon, tab or space")
	case e.dictionaries && filled != e.width:
		return sdk.Errorf(e.Line, "the row is not two names and a dictionary; if names hold spaces, "+
			`write the file with write_edgelist(G, path, delimiter="\t") or write_graphml`)
	case e.width > 0 && (filled > e.width || len(e.Cells) < first.Width()):
		return sdk.Errorf(e.Line, "the rows differ in length, %d here and %d on line %d (%s); "+
			"if this is an edge list, add a header such as source,target,weight and put quotes around names "+
			"that hold the separator; if it is an adjacency list, write one pair a row",
			filled, first.Width(), first.Line, e.Origin())
	case len(e.Cell(e.source)) == 0:
		return sdk.Errorf(e.Line, "the row has no source; %s", cure)
	case len(e.Cell(e.target)) == 0:
		return sdk.Errorf(e.Line, "the row has no target after %s (%s); %s",
			quote(string(e.Cell(e.source))), e.Origin(), cure)
	case e.Missing(e.source):
		return builder.MissingName(e.Line, "the source", string(e.Cell(e.source)))
	case e.Missing(e.target):
		return builder.MissingName(e.Line, "the target", string(e.Cell(e.target)))
	}
	return nil
}
