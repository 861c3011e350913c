package input

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rvf/framework/read/table"
	"rvf/framework/sdk"
	"rvf/internal/suggest"
)

// noColumn, as a node table's name or weight, turns the usual column off.
const noColumn = "none"

// NodeColumns names a node table, as messages do, and its columns. An empty column is found by its usual names.
type NodeColumns struct{ Path, ID, Name, Weight string }

// NodeTable gives names and weights. It is not changed once read.
type NodeTable struct {
	NodeColumns
	*table.Table
	ids           []idColumn // the likeliest first
	name, weight  int        // columns, or -1
	weights       []float64
	weightGuessed bool
}

// WeightTable returns a node table that gives each name its weight.
func WeightTable(weights map[string]float64) *NodeTable {
	t := &NodeTable{NodeColumns: NodeColumns{Path: "the node weights"}, Table: &table.Table{}, name: -1, weight: 1}
	for i, name := range slices.Sorted(maps.Keys(weights)) {
		t.Rows = append(t.Rows, table.Row{Line: i + 1, Cells: []string{name, fmt.Sprint(weights[name])}})
		t.weights = append(t.weights, weights[name])
	}
	t.setIDColumns(0)
	return t
}

// The usual names of a node table's columns.
var (
	idNames    = []string{"id", "node id", "node", "vertex", "key"}
	labelNames = []string{"name", "label"}
)

// UnclearColumns is the error for a node table in which the user must choose the names or the weights.
type UnclearColumns struct {
	// Table has its ids, and nothing else.
	Table *NodeTable
}

func (e *UnclearColumns) Error() string {
	first := e.Table.Header
	if first.Cells == nil {
		first = e.Table.Rows[0]
	}
	return fmt.Sprintf("of the columns %s, none is called name, label or weight; "+
		"say under nodes which to use, as {name: Character} or {weight: Mentions}", suggest.List(first.Cells, 2*named))
}

// ReadNodeTable reads the table at path. It sets IsHeader in the options.
func ReadNodeTable(path string, spec NodeColumns, o table.Options) (*NodeTable, error) {
	o.IsHeader = table.AnyOf(slices.Concat(idNames, labelNames, []string{"weight", spec.ID, spec.Name, spec.Weight})...)
	rows, err := table.Read(path, o)
	if err != nil {
		return nil, err
	}
	t := &NodeTable{NodeColumns: spec, Table: rows, name: -1, weight: -1}
	if len(t.Rows) == 0 {
		return nil, sdk.Errorf(0, "the node table has no rows; give a header such as id,name and a row for each node")
	}
	if t.Header.Cells == nil && t.startsWithHeader() {
		t.Header, t.Rows = t.Rows[0], t.Rows[1:]
	}
	if err := t.findColumns(); err != nil {
		return nil, err
	}
	if t.weight < 0 {
		return t, nil
	}
	t.weights, err = t.Numbers(t.weight)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(t.weights, func(w float64) bool { return w < 0 }); i >= 0 {
		return nil, sdk.Errorf(t.Rows[i].Line, "the weight %v is negative; a node's weight is 0 or more", t.weights[i])
	}
	return t, nil
}

// startsWithHeader recognises a header without a usual name: words, one of which is above numbers.
func (t *NodeTable) startsWithHeader() bool {
	first := t.Rows[0]
	if slices.ContainsFunc(first.Cells, table.IsNumber) {
		return false
	}
	for column, name := range first.Cells {
		if name != "" && holdsNumbers(t.Rows[1:], column) {
			return true
		}
	}
	return false
}

// holdsNumbers reports whether a column has a number, and otherwise only empty cells.
func holdsNumbers(rows []table.Row, column int) bool {
	found := false
	for _, row := range rows {
		cell := row.Cell(column)
		if cell != "" && !table.IsNumber(cell) {
			return false
		}
		found = found || cell != ""
	}
	return found
}

func (t *NodeTable) findColumns() error {
	id, idErr := t.column(t.ID, idNames...)
	name, nameErr := t.column(t.Name, labelNames...)
	weight, weightErr := t.column(t.Weight, "weight")
	if err := cmp.Or(idErr, nameErr, weightErr); err != nil {
		return err
	}
	t.name, t.weight = name, weight
	switch {
	case t.ID != "" && id >= 0 || id >= 0 && name < 0:
		t.setIDColumns(id)
	case id >= 0:
		t.setIDColumns(id, name)
	case name >= 0:
		t.setIDColumns(name, 0)
	default:
		t.setIDColumns(0)
	}
	if weight >= 0 || name >= 0 || t.Name != "" {
		return nil
	}
	return t.useSecondColumn()
}

// useSecondColumn accepts the two layouts that are clear without a usual name:
// an id and a weight, or a number and a name.
func (t *NodeTable) useSecondColumn() error {
	wider := slices.ContainsFunc(t.Rows, func(row table.Row) bool { return row.Width() > 2 })
	switch {
	case wider || t.ids[0].column != 0:
		return &UnclearColumns{t}
	case holdsNumbers(t.Rows, 1) && t.Weight == "":
		t.weight, t.weightGuessed = 1, true
	case holdsNumbers(t.Rows, 0) && !holdsNumbers(t.Rows, 1):
		t.name = 1
	default:
		return &UnclearColumns{t}
	}
	return nil
}

// column finds the column that the user named, or else a usual one, or -1.
func (t *NodeTable) column(wanted string, usual ...string) (int, error) {
	if wanted == "" {
		return t.Header.Column(usual...), nil
	}
	i := t.Header.Column(wanted)
	if i >= 0 || strings.EqualFold(wanted, noColumn) {
		return i, nil
	}
	first := t.Header
	if first.Cells == nil {
		first = t.Rows[0]
	}
	return i, sdk.Errorf(first.Line, "no column is named %q; %s", wanted, suggest.Hint(wanted, first.Cells))
}
