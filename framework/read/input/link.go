package input

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/read/table"
	"rvf/framework/sdk"
	"rvf/internal/english"
	"rvf/internal/suggest"
)

// link is the outcome of looking up nodes in one column.
type link struct {
	column int
	rows   []int // for each node; -1 where it has none
	found  int
	// clash is two differing rows for an id that is in use.
	clash []int
}

// link prefers an id as it is written to the same id in another spelling.
func (t *NodeTable) link(nodes []node, column int, idOf func(node) string, key func(string) string) link {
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

func (t *NodeTable) agree(i, j int) bool {
	a, b := t.Rows[i], t.Rows[j]
	return a.Cell(t.name) == b.Cell(t.name) && a.Cell(t.weight) == b.Cell(t.weight)
}

// bestLink tries the nodes' ids, then their labels, in each column that may hold them.
func (t *NodeTable) bestLink(nodes []node, key func(string) string) (best link) {
	best.column = t.ids[0]
	for _, idOf := range []func(node) string{func(v node) string { return v.id }, func(v node) string { return v.name }} {
		for _, column := range t.ids {
			l := t.link(nodes, column, idOf, key)
			if l.found == len(nodes) {
				return l
			}
			// R numbers rows from 1 in an unnamed column, whatever the ids start from.
			if headless := t.Header.Cells != nil && t.Header.Cell(column) == ""; l.found > best.found && !headless {
				best = l
			}
		}
	}
	return best
}

// apply names and weighs the nodes, and adds those that have a weight but no edge.
func (t *NodeTable) apply(n *Network, nodes []node, key func(string) string) ([]node, error) {
	if len(nodes) == 0 {
		return nil, nil
	}
	l := t.bestLink(nodes, key)
	if l.found == 0 {
		return nil, sdk.Errorf(0, "%s does not list the nodes of %s: it has ids such as %.60q, not %.60q; write them alike, or name the column of ids under nodes, as {id: Code}",
			t.columnName(l.column), n.path, t.Rows[0].Cell(l.column), nodes[0].id)
	}
	if l.clash != nil {
		first, second := t.Rows[l.clash[0]], t.Rows[l.clash[1]]
		return nil, sdk.Errorf(second.Line, "%q is also on line %d, with another name or weight; keep one row", second.Cell(l.column), first.Line)
	}
	used := map[string]bool{}
	var unnamed []string
	for i, row := range l.rows {
		if row < 0 && t.weights == nil || row >= 0 && t.name >= 0 && t.Rows[row].Cell(t.name) == "" {
			unnamed = append(unnamed, nodes[i].name)
		}
		if row >= 0 {
			t.describe(&nodes[i], row)
			used[t.Rows[row].Cell(l.column)] = true
		}
	}
	spare := 0
	for i, row := range t.Rows {
		if id := row.Cell(l.column); id != "" && !used[id] {
			used[id] = true
			switch {
			case t.weights == nil:
				spare++
			case t.isTotal(i, id):
				n.notef("node table: line %d skipped as a total", row.Line)
			default:
				nodes = append(nodes, node{id: id, name: id, index: -1})
				t.describe(&nodes[len(nodes)-1], i)
			}
		}
	}
	t.tell(n, l.column, spare, unnamed)
	return nodes, nil
}

// isTotal recognises a spreadsheet's sum among the rows that have no edge, by
// its label or, in any language, by its value.
func (t *NodeTable) isTotal(row int, id string) bool {
	if slices.Contains([]string{"total", "totals", "sum", "grandtotal"}, table.Key(id)) {
		return true
	}
	last := len(t.weights) - 1
	return row == last && last >= 4 && math.Abs(floats.Sum(t.weights[:last])-t.weights[last]) < 1e-9*t.weights[last]
}

func (t *NodeTable) describe(v *node, row int) {
	v.row, v.name = t.Rows[row].Line, cmp.Or(t.Rows[row].Cell(t.name), v.name)
	if t.weights != nil {
		v.weight = t.weights[row]
	}
}

func (t *NodeTable) tell(n *Network, id, spare int, unnamed []string) {
	uses := []string{"ids from " + t.columnName(id)}
	if t.name >= 0 {
		uses = append(uses, "names from "+t.columnName(t.name))
	}
	if t.weight >= 0 {
		uses = append(uses, "node weights from "+t.columnName(t.weight))
	}
	n.notef("node table %s: %s", t.Path, strings.Join(uses, ", "))
	n.tally(spare, "row", "of the node table not in the network")
	if slices.Sort(unnamed); len(unnamed) > 0 {
		n.warnf("node_table", "%s has no name for %s (%s), so the network's own are kept; add the names",
			t.Path, english.Count(len(unnamed), "node"), suggest.List(unnamed, named))
	}
}

func (t *NodeTable) columnName(column int) string {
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
