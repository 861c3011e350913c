package input

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/read/names"
	"rvf/framework/read/table"
	"rvf/framework/sdk"
	"rvf/internal/english"
	"rvf/internal/suggest"
)

// idColumn is a column that may hold the ids. Each index is built once, for all the networks that use the table.
type idColumn struct {
	column        int
	exact, folded func() rowIndex
}

// rowIndex finds rows by their id.
type rowIndex struct {
	first map[string]int32
	// clash gives, for a first row, a later one with its id but another name or weight.
	clash map[int32]int32
}

func (t *NodeTable) setIDColumns(columns ...int) {
	for _, column := range columns {
		t.ids = append(t.ids, idColumn{
			column: column,
			exact:  sync.OnceValue(func() rowIndex { return t.index(column, asWritten) }),
			folded: sync.OnceValue(func() rowIndex { return t.index(column, names.Fold) }),
		})
	}
}

func (t *NodeTable) index(column int, key func(string) string) rowIndex {
	index := rowIndex{make(map[string]int32, len(t.Rows)), map[int32]int32{}}
	for i, row := range t.Rows {
		id := key(row.Cell(column))
		if id == "" {
			continue
		}
		first, seen := index.first[id]
		switch {
		case !seen:
			index.first[id] = int32(i)
		case index.clash[first] == 0 && !t.agree(t.Rows[first], row):
			index.clash[first] = int32(i)
		}
	}
	return index
}

func (t *NodeTable) agree(a, b table.Row) bool {
	return a.Cell(t.name) == b.Cell(t.name) && a.Cell(t.weight) == b.Cell(t.weight)
}

// link is the outcome of looking up nodes in one column.
type link struct {
	idColumn
	rows  []int32 // for each node; -1 where it has none
	found int
	// clash is two differing rows for an id that is in use.
	clash []int32
}

// link prefers an id as it is written to the same id in another spelling.
func (c idColumn) link(nodes []node, idOf func(node) string, exact bool) link {
	l := link{idColumn: c, rows: slices.Repeat([]int32{-1}, len(nodes))}
	for i, v := range nodes {
		index := c.exact()
		row, found := index.first[idOf(v)]
		if !found && !exact {
			index = c.folded()
			row, found = index.first[names.Fold(idOf(v))]
		}
		if !found {
			continue
		}
		l.rows[i] = row
		l.found++
		if other, clashes := index.clash[row]; clashes && l.clash == nil {
			l.clash = []int32{row, other}
		}
	}
	return l
}

func idOf(v node) string   { return v.id }
func nameOf(v node) string { return v.name }

// bestLink tries the nodes' ids, then their labels, in each column that may hold them.
func (t *NodeTable) bestLink(nodes []node, exact bool) link {
	best := link{idColumn: t.ids[0]}
	for _, id := range []func(node) string{idOf, nameOf} {
		for _, c := range t.ids {
			l := c.link(nodes, id, exact)
			if l.found == len(nodes) {
				return l
			}
			// R numbers rows from 1 in an unnamed column, whatever the ids start from.
			unnamed := t.Header.Cells != nil && t.Header.Cell(c.column) == ""
			if l.found > best.found && !unnamed {
				best = l
			}
		}
	}
	return best
}

// Coverage returns the share of a network's nodes that the table lists. It is 0
// if an id has several rows, as in an edge list.
func (t *NodeTable) Coverage(n *Network) float64 {
	nodes := make([]node, n.Graph.Len())
	for i, name := range n.Graph.Names {
		nodes[i] = node{id: name, name: name}
	}
	l := t.bestLink(nodes, false)
	if len(l.exact().first) < len(t.Rows) {
		return 0
	}
	return float64(l.found) / float64(len(nodes))
}

// apply names and weighs the nodes, and adds those that have a weight but no edge.
func (t *NodeTable) apply(n *Network, nodes []node, exact bool) ([]node, error) {
	if len(nodes) == 0 {
		return nil, nil
	}
	l := t.bestLink(nodes, exact)
	if l.found == 0 {
		return nil, sdk.Errorf(0, "%s does not list the nodes of %s: it has ids such as %.60q, not %.60q; "+
			"write them alike, or name the column of ids under nodes, as {id: Code}",
			t.columnName(l.column), n.path, t.Rows[0].Cell(l.column), nodes[0].id)
	}
	if l.clash != nil {
		first, second := t.Rows[l.clash[0]], t.Rows[l.clash[1]]
		return nil, sdk.Errorf(second.Line, "%q is also on line %d, with another name or weight; keep one row",
			second.Cell(l.column), first.Line)
	}
	t.noteColumns(n, l.column)
	used := make(map[int32]bool, len(nodes))
	var unnamed []string
	for i, row := range l.rows {
		if t.lacksName(row) {
			unnamed = append(unnamed, nodes[i].name)
		}
		if row >= 0 {
			t.describe(&nodes[i], row, l.column)
			used[row] = true
		}
	}
	if len(unnamed) > 0 {
		slices.Sort(unnamed)
		n.warnf("node_table", "%s has no name for %s (%s), so the network's own are kept; add the names",
			t.Path, english.Count(len(unnamed), "node"), suggest.List(unnamed, named))
	}
	if t.weights == nil {
		n.tally(len(l.exact().first)-len(used), "row", "of the node table not in the network")
		return nodes, nil
	}
	return t.addUnused(n, nodes, l.idColumn, used), nil
}

func (t *NodeTable) lacksName(row int32) bool {
	if row < 0 {
		return t.weights == nil // a missing weight has its own message
	}
	return t.name >= 0 && t.Rows[row].Cell(t.name) == ""
}

// addUnused adds a node for each row that has none yet.
func (t *NodeTable) addUnused(n *Network, nodes []node, ids idColumn, used map[int32]bool) []node {
	for i, row := range t.Rows {
		id := row.Cell(ids.column)
		switch {
		case id == "" || used[int32(i)] || ids.exact().first[id] != int32(i):
		case t.isTotal(i, id):
			n.notef("node table: line %d skipped as a total", row.Line)
		default:
			v := node{id: id, name: id, index: -1}
			t.describe(&v, int32(i), ids.column)
			nodes = append(nodes, v)
		}
	}
	return nodes
}

// isTotal recognises a spreadsheet's sum among the rows that have no edge, by
// its label or, in any language, by its value.
func (t *NodeTable) isTotal(row int, id string) bool {
	if table.IsTotal(id) {
		return true
	}
	const fewestTerms = 4
	last := len(t.weights) - 1
	if row != last && row != 0 || last < fewestTerms {
		return false
	}
	sum := floats.Sum(slices.DeleteFunc(slices.Clone(t.weights), math.IsNaN))
	return math.Abs(sum-2*t.weights[row]) < 1e-9*t.weights[row]
}

// describe gives a node its row and the name there. Spellings that share a row share its id.
func (t *NodeTable) describe(v *node, row int32, idColumn int) {
	v.row, v.name = row, cmp.Or(t.Rows[row].Cell(t.name), v.name)
	if !v.declared {
		v.id = t.Rows[row].Cell(idColumn)
	}
}

func (t *NodeTable) noteColumns(n *Network, id int) {
	uses := []string{"ids from " + t.columnName(id)}
	if t.name >= 0 {
		uses = append(uses, "names from "+t.columnName(t.name))
	}
	if t.weight >= 0 {
		uses = append(uses, "node weights from "+t.columnName(t.weight))
	}
	n.notef("node table %s: %s", t.Path, strings.Join(uses, ", "))
	if t.weightGuessed {
		n.assumef("%s of %s is taken for the node weights; "+
			"to confirm that, name the column under nodes, as {weight: Mentions}", t.columnName(t.weight), t.Path)
	}
}

func (t *NodeTable) columnName(column int) string {
	if name := t.Header.Cell(column); name != "" {
		return suggest.List([]string{name}, 1)
	}
	return []string{"the first column", "the second column"}[min(column, 1)]
}
