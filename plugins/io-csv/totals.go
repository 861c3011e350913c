package iocsv

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// findTotals recognises a column and a row of totals by their sums, whatever they are called.
func (m *matrix) findTotals() {
	n := &m.network
	values := n.Attributes[0].Values
	if len(values) == 0 {
		return
	}
	rowSums, columnSums := make([]float64, len(n.Nodes)), make([]float64, len(n.Nodes))
	for i, value := range values {
		rowSums[n.From[i]] += value
		columnSums[n.To[i]] += value
	}
	row, column := int32(floats.MaxIdx(rowSums)), int32(floats.MaxIdx(columnSums))
	isColumn := m.columns > 2 && sumsTheOthers(n.From, n.To, values, rowSums, column, row)
	isRow := len(m.rowLines) > 2 && sumsTheOthers(n.To, n.From, values, columnSums, row, column)
	// A node that has both a row and a column is totals in both or in neither.
	both := isColumn && isRow && row == column
	if both || isColumn && m.rowLines[column] == 0 {
		m.totals = append(m.totals, column)
	}
	if isRow && int(row) >= m.columns {
		m.totals = append(m.totals, row)
	}
}

// sumsTheOthers reports whether a column holds, in each row, the sum of that
// row's other cells. The cell in totalsRow, the grand total, may be left out.
// With rows and columns exchanged, it judges a row.
func sumsTheOthers(rows, columns []int32, values, rowSums []float64, column, totalsRow int32) bool {
	const rounding = 0.02 // a spreadsheet saves the digits that it shows
	totals, terms := make([]float64, len(rowSums)), make([]int, len(rowSums))
	for i, value := range values {
		if columns[i] == column {
			totals[rows[i]] = value
		} else {
			terms[rows[i]]++
		}
	}
	// Without a real sum, the column could be the hub of a triangle.
	addsUp := false
	for row, total := range totals {
		if total == 0 && int32(row) == totalsRow {
			continue
		}
		if math.Abs(rowSums[row]-2*total) > rounding*math.Abs(total) {
			return false
		}
		addsUp = addsUp || terms[row] > 1
	}
	return addsUp
}

// dropTotals removes the totals, with their cells.
func (m *matrix) dropTotals() {
	n := &m.network
	slices.Sort(m.totals)
	for _, total := range slices.Backward(m.totals) {
		n.Assumef("%s holds the sums of the matrix's other cells, so it is left out; "+
			"if it is a node, write the network as an edge list", quote(n.Nodes[total].ID))
		keepEdges(n, func(from, to int32) bool { return from != total && to != total })
		n.Nodes = slices.Delete(n.Nodes, int(total), int(total)+1)
		for _, ends := range [][]int32{n.From, n.To} {
			for i, node := range ends {
				if node > total {
					ends[i]--
				}
			}
		}
	}
}
