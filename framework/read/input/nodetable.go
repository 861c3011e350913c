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
	// ids are the columns that may hold the ids, likeliest first.
	ids          []int
	name, weight int // columns, or -1
	weights      []float64
}

// WeightTable returns a node table that gives each name its weight.
func WeightTable(weights map[string]float64) *NodeTable {
	t := &NodeTable{NodeColumns: NodeColumns{Path: "the node weights"}, Table: &table.Table{}, ids: []int{0}, name: -1, weight: 1}
	for i, name := range slices.Sorted(maps.Keys(weights)) {
		t.Rows = append(t.Rows, table.Row{Line: i + 1, Cells: []string{name, fmt.Sprint(weights[name])}})
		t.weights = append(t.weights, weights[name])
	}
	return t
}

// ReadNodeTable reads the table at path.
func ReadNodeTable(path string, spec NodeColumns) (*NodeTable, error) {
	idNames := []string{"id", "node id", "node", "vertex", "key"}
	labelNames := []string{"name", "label"}
	known := slices.Concat(idNames, labelNames, []string{"weight", spec.ID, spec.Name, spec.Weight})
	rows, err := table.Read(path, table.Options{IsHeader: table.AnyOf(known...)})
	if err != nil {
		return nil, err
	}
	t := &NodeTable{NodeColumns: spec, Table: rows}
	if len(t.Rows) == 0 {
		return nil, sdk.Errorf(0, "the node table has no rows; give a header such as id,name and a row for each node")
	}
	if t.Header.Cells == nil {
		return t, t.withoutHeader()
	}
	id, idErr := t.column(spec.ID, idNames...)
	name, nameErr := t.column(spec.Name, labelNames...)
	weight, weightErr := t.column(spec.Weight, "weight")
	if err := cmp.Or(idErr, nameErr, weightErr); err != nil {
		return nil, err
	}
	t.ids, t.name, t.weight = []int{id}, name, weight
	if spec.ID == "" {
		t.ids = slices.DeleteFunc([]int{id, name}, func(column int) bool { return column < 0 })
		if id < 0 {
			t.ids = append(t.ids, 0)
		}
	}
	if weight < 0 && name < 0 && spec.Name == "" {
		return nil, sdk.Errorf(t.Header.Line, "of the columns %s, none is called name, label or weight; say under nodes which to use, as {name: Character} or {weight: Mentions}",
			suggest.List(t.Header.Cells, 2*named))
	}
	if weight < 0 {
		return t, nil
	}
	if t.weights, err = t.Numbers(weight); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(t.weights, func(w float64) bool { return w < 0 }); i >= 0 {
		return nil, sdk.Errorf(t.Rows[i].Line, "the weight %v is negative; a node's weight is 0 or more", t.weights[i])
	}
	return t, nil
}

// withoutHeader accepts the one layout that is clear: a number, then a name.
func (t *NodeTable) withoutHeader() error {
	t.ids, t.name, t.weight = []int{0}, 1, -1
	unclear := slices.ContainsFunc(t.Rows[1:], func(row table.Row) bool {
		return row.Width() != 2 || !table.IsNumber(row.Cell(0)) || table.IsNumber(row.Cell(1))
	})
	if wanted := cmp.Or(t.ID, t.Name, t.Weight); unclear || wanted != "" {
		return sdk.Errorf(t.Rows[0].Line, "no column is named %q, and the first row reads %s; add a header such as id,name, or name the columns under nodes, as {id: Code, name: Character}",
			cmp.Or(wanted, "id"), suggest.List(t.Rows[0].Cells, named))
	}
	return nil
}

// column finds the column that the user named, or else a usual one, or -1.
func (t *NodeTable) column(wanted string, usual ...string) (int, error) {
	if wanted == "" {
		return t.Header.Column(usual...), nil
	}
	i := t.Header.Column(wanted)
	if i < 0 && !strings.EqualFold(wanted, noColumn) {
		return i, sdk.Errorf(t.Header.Line, "no column is named %q; %s", wanted, suggest.Hint(wanted, t.Header.Cells))
	}
	return i, nil
}
