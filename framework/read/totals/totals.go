// Package totals recognises a matrix's row and column of totals by their sums, whatever they are called.
package totals

import (
	"iter"
	"math"
	"slices"

	"rvf/framework/read/builder"
	"rvf/framework/sdk"
)

// Cells are those of a matrix that are not 0, in any order. Row i and column i are node i.
type Cells struct {
	Size          int
	Rows, Columns []int32
	Values        []float64
	// Mirrored says that each cell also stands for the one across the diagonal.
	Mirrored bool
}

// Transposed exchanges rows and columns, so that Column finds a row.
func (c Cells) Transposed() Cells {
	c.Rows, c.Columns = c.Columns, c.Rows
	return c
}

type cell struct {
	row, column int32
	value       float64
}

func (c Cells) all() iter.Seq[cell] {
	return func(yield func(cell) bool) {
		for i, value := range c.Values {
			row, column := c.Rows[i], c.Columns[i]
			if !yield(cell{row, column, value}) || c.Mirrored && row != column && !yield(cell{column, row, value}) {
				return
			}
		}
	}
}

// None stands for no node.
const None = -1

// Column is a column that holds, in each row, the sum of that row's other cells.
type Column struct {
	// Node is None where there is no such column.
	Node int32
	// Except is the one row in which it does not, or None. The grand total is often left out.
	Except int32
	// Varied says that the sums differ too much to agree by chance, or by the regular shape of a network.
	Varied bool
}

// rowSum is what a row's cells come to, with any total among them.
type rowSum struct {
	offDiagonal, diagonal float64
	cells                 int
}

// hasTotal reports whether a cell is the sum of the row's others, with or without the diagonal.
func (r rowSum) hasTotal(c cell) bool {
	const rounding = 0.02 // a spreadsheet saves the digits that it shows
	slack, excess := rounding*math.Abs(c.value), r.offDiagonal-2*c.value
	return math.Abs(excess+r.diagonal) <= slack || c.row != c.column && math.Abs(excess) <= slack
}

// Column finds the column of totals.
func (c Cells) Column() Column {
	rows := make([]rowSum, c.Size)
	for x := range c.all() {
		row := &rows[x.row]
		row.cells++
		if x.row == x.column {
			row.diagonal += x.value
		} else {
			row.offDiagonal += x.value
		}
	}
	votes := make([]int, c.Size)
	for x := range c.all() {
		if rows[x.row].hasTotal(x) {
			votes[x.column]++
		}
	}
	const fewestRows = 2
	if c.Size == 0 || slices.Max(votes) < fewestRows {
		return Column{Node: None, Except: None}
	}
	return c.confirm(int32(slices.Index(votes, slices.Max(votes))), rows)
}

// confirm checks every row against the column that agrees with most of them.
func (c Cells) confirm(column int32, rows []rowSum) Column {
	const fewestDifferent = 4
	agrees, different := make([]bool, c.Size), map[float64]bool{}
	addsUp := false // without a real sum, the column could be the hub of a triangle
	for x := range c.all() {
		if x.column == column && rows[x.row].hasTotal(x) {
			agrees[x.row], different[x.value] = true, true
			addsUp = addsUp || rows[x.row].cells > 2
		}
	}
	var others []int32
	for i, row := range rows {
		if !agrees[i] && row.offDiagonal != 0 {
			others = append(others, int32(i))
		}
	}
	if !addsUp || len(others) > 1 {
		return Column{Node: None, Except: None}
	}
	found := Column{Node: column, Except: None, Varied: len(different) >= fewestDifferent}
	if len(others) == 1 {
		found.Except = others[0]
	}
	return found
}

// InNetwork returns the node that is a whole row and column of totals, with the
// grand total as its loop, or None. Any format gets one from a matrix with margins.
func InNetwork(n *sdk.Network, weights []float64) int32 {
	if !mayHoldGrandTotal(n, weights) {
		return None
	}
	cells := Cells{Size: len(n.Nodes), Rows: n.From, Columns: n.To, Values: weights}
	for _, cells.Mirrored = range []bool{false, true} {
		column := cells.Column()
		if column.Node != None && column.Except == None && cells.Transposed().Column().isLike(column) {
			return cells.withLoop(column.Node)
		}
	}
	return None
}

func (c Column) isLike(other Column) bool { return c.Node == other.Node && c.Except == other.Except }

// withLoop returns the node if it has a loop, or else None.
func (c Cells) withLoop(node int32) int32 {
	for x := range c.all() {
		if x.row == node && x.column == node {
			return node
		}
	}
	return None
}

// mayHoldGrandTotal rules most networks out in one pass: the grand total is a
// loop, and heavier than any other edge unless some are negative.
func mayHoldGrandTotal(n *sdk.Network, weights []float64) bool {
	var heaviestLoop, heaviestEdge float64
	negative := false
	for i, weight := range weights {
		switch {
		case n.From[i] == n.To[i]:
			heaviestLoop = max(heaviestLoop, math.Abs(weight))
		case weight > heaviestEdge:
			heaviestEdge = weight
		case weight < 0:
			negative = true
		}
	}
	return heaviestLoop > heaviestEdge || negative && heaviestLoop > 0
}

// Drop removes a node of totals with its edges, and says so.
func Drop(n *sdk.Network, total int32) {
	n.Assumef("%.60q holds the sums of the other weights, so it is left out as a total; "+
		"if it is a node, write the network as an edge list without loops", builder.NameOf(n.Nodes[total]))
	builder.KeepEdges(n, func(from, to int32) bool { return from != total && to != total })
	n.Nodes = slices.Delete(n.Nodes, int(total), int(total)+1)
	if n.NodeWeights != nil {
		n.NodeWeights = slices.Delete(n.NodeWeights, int(total), int(total)+1)
	}
	for _, ends := range [][]int32{n.From, n.To} {
		for i, node := range ends {
			if node > total {
				ends[i]--
			}
		}
	}
}
