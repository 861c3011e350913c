package input

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"rvf/framework/config"
	"rvf/framework/sdk"
	"rvf/framework/suggest"
	"rvf/framework/table"
)

// noColumn, as a node table's name or weight, turns the usual column off.
const noColumn = "none"

// nodeTable gives names and weights. It is not changed once read.
type nodeTable struct {
	config.NodeTable
	*table.Table
	// ids are the columns that may hold the ids, likeliest first.
	ids          []int
	name, weight int // columns, or -1
	weights      []float64
}

func readNodeTable(path string, spec config.NodeTable) (*nodeTable, error) {
	idNames := []string{"id", "node id", "node", "vertex", "key"}
	labelNames := []string{"name", "label"}
	known := slices.Concat(idNames, labelNames, []string{"weight", spec.ID, spec.Name, spec.Weight})
	rows, err := table.Read(path, table.Options{IsHeader: table.AnyOf(known...)})
	if err != nil {
		return nil, err
	}
	t := &nodeTable{NodeTable: spec, Table: rows}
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
func (t *nodeTable) withoutHeader() error {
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
func (t *nodeTable) column(wanted string, usual ...string) (int, error) {
	if wanted == "" {
		return t.Header.Column(usual...), nil
	}
	i := t.Header.Column(wanted)
	if i < 0 && !strings.EqualFold(wanted, noColumn) {
		return i, sdk.Errorf(t.Header.Line, "no column is named %q; %s", wanted, suggest.Hint(wanted, t.Header.Cells))
	}
	return i, nil
}

// link is the outcome of looking up nodes in one column.
type link struct {
	column int
	rows   []int // for each node; -1 where it has none
	found  int
	// clash is two differing rows for an id that is in use.
	clash []int
}

// link prefers an id as it is written to the same id in another spelling.
func (t *nodeTable) link(nodes []node, column int, idOf func(node) string, key func(string) string) link {
	exact, folded := map[string][]int{}, map[string][]int{}
	for i, row := range t.Rows {
		if id := row.Cell(column); id != "" {
			exact[id], folded[key(id)] = append(exact[id], i), append(folded[key(id)], i)
		}
	}
	l := link{column: column, rows: slices.Repeat([]int{-1}, len(nodes))}
	for i, v := range nodes {
		rows := exact[idOf(v)]
		if rows == nil {
			rows = folded[key(idOf(v))]
		}
		if rows == nil {
			continue
		}
		l.rows[i] = rows[0]
		l.found++
		if j := slices.IndexFunc(rows, func(row int) bool { return !t.agree(rows[0], row) }); j >= 0 && l.clash == nil {
			l.clash = []int{rows[0], rows[j]}
		}
	}
	return l
}

func (t *nodeTable) agree(i, j int) bool {
	a, b := t.Rows[i], t.Rows[j]
	return a.Cell(t.name) == b.Cell(t.name) && a.Cell(t.weight) == b.Cell(t.weight)
}

// bestLink tries the nodes' ids, then their labels, in each column that may hold them.
func (t *nodeTable) bestLink(nodes []node, key func(string) string) (best link) {
	best.column = t.ids[0]
	for _, idOf := range []func(node) string{func(v node) string { return v.id }, func(v node) string { return v.name }} {
		for _, column := range t.ids {
			l := t.link(nodes, column, idOf, key)
			if l.found == len(nodes) {
				return l
			}
			// R numbers rows from 1 in an unnamed column, whatever the ids start from.
			if unnamed := t.Header.Cells != nil && t.Header.Cell(column) == ""; l.found > best.found && !unnamed {
				best = l
			}
		}
	}
	return best
}

// apply names and weighs the nodes, and adds those that have a weight but no edge.
func (t *nodeTable) apply(n *Network, nodes []node, key func(string) string) ([]node, error) {
	if len(nodes) == 0 {
		return nil, nil
	}
	l := t.bestLink(nodes, key)
	if l.found == 0 {
		return nil, sdk.Errorf(0, "the column %q does not list the nodes of %s, such as %.60q; check the file, or name the column of ids under nodes, as {id: Code}",
			t.Header.Cell(l.column), n.path, nodes[0].id)
	}
	if l.clash != nil {
		first, second := t.Rows[l.clash[0]], t.Rows[l.clash[1]]
		return nil, sdk.Errorf(second.Line, "%q is also on line %d, with another name or weight; keep one row", second.Cell(l.column), first.Line)
	}
	used := map[string]bool{}
	var unlisted []string
	for i, row := range l.rows {
		if row < 0 {
			unlisted = append(unlisted, nodes[i].name)
			continue
		}
		t.describe(&nodes[i], row)
		used[t.Rows[row].Cell(l.column)] = true
	}
	spare := 0
	for i, row := range t.Rows {
		if id := row.Cell(l.column); id != "" && !used[id] {
			used[id] = true
			if t.weights == nil {
				spare++
				continue
			}
			nodes = append(nodes, node{id: id, name: id, index: -1})
			t.describe(&nodes[len(nodes)-1], i)
		}
	}
	t.tell(n, l.column, spare, unlisted)
	return nodes, nil
}

func (t *nodeTable) describe(v *node, row int) {
	v.row, v.name = t.Rows[row].Line, cmp.Or(t.Rows[row].Cell(t.name), v.name)
	if t.weights != nil {
		v.weight = t.weights[row]
	}
}

func (t *nodeTable) tell(n *Network, id, spare int, unlisted []string) {
	uses := []string{"ids from " + t.columnName(id)}
	if t.name >= 0 {
		uses = append(uses, "names from "+t.columnName(t.name))
	}
	if t.weight >= 0 {
		uses = append(uses, "node weights from "+t.columnName(t.weight))
	}
	n.notef("node table %s: %s", t.Path, strings.Join(uses, ", "))
	n.tally(spare, "row", "of the node table not in the network")
	if slices.Sort(unlisted); len(unlisted) > 0 && t.weights == nil {
		n.warnf("node_table", "%s has no row for %s (%s), which keep the names that the network's file gives; add the rows",
			t.Path, count(len(unlisted), "node"), suggest.List(unlisted, named))
	}
}

func (t *nodeTable) columnName(column int) string {
	if name := t.Header.Cell(column); name != "" {
		return suggest.List([]string{name}, 1)
	}
	return []string{"the first column", "the second column"}[min(column, 1)]
}

// tableWeight sums the rows of merged nodes, each once: two spellings can share
// a row. It is not known if the table weighs none of them.
func tableWeight(group []node) (sum float64, known bool) {
	counted := map[int]bool{}
	for _, v := range group {
		if v.row > 0 && !math.IsNaN(v.weight) && !counted[v.row] {
			sum, known, counted[v.row] = sum+v.weight, true, true
		}
	}
	return sum, known
}
