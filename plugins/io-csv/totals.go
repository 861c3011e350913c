package iocsv

import (
	"slices"

	"rvf/framework/read/totals"
)

// findTotals lists the column and the row of totals, the later node first.
func (m *matrix) findTotals() {
	n := &m.network
	cells := totals.Cells{Size: len(n.Nodes), Rows: n.From, Columns: n.To, Values: n.Attributes[0].Values}
	column := totals.Column{Node: totals.None}
	if mayHaveTotalsColumn(cells) {
		column = cells.Column()
	}
	row := totals.Column{Node: totals.None}
	if column.Node != totals.None || len(n.Nodes) > m.columns { // else every row is also a column
		row = cells.Transposed().Column()
	}
	// Only the grand total may be wanting, where the two meet.
	isColumn := column.Node != totals.None && (column.Except == totals.None || column.Except == row.Node)
	isRow := row.Node != totals.None && (row.Except == totals.None || row.Except == column.Node)
	if isColumn && m.isOnlyTotals(column, isRow && row.Node == column.Node) {
		m.totals = append(m.totals, column.Node)
	}
	if isRow && int(row.Node) >= m.columns {
		m.totals = append(m.totals, row.Node)
	}
	slices.Sort(m.totals)
	slices.Reverse(m.totals)
}

// mayHaveTotalsColumn rules most large matrices out by their first rows.
func mayHaveTotalsColumn(cells totals.Cells) bool {
	const enough = 1 << 16 // cells, which fill several rows of any matrix that fits in memory
	if len(cells.Rows) <= enough {
		return true
	}
	end := enough
	for end < len(cells.Rows) && cells.Rows[end] == cells.Rows[end-1] {
		end++
	}
	cells.Values = cells.Values[:end]
	return cells.Column().Node != totals.None
}

// isOnlyTotals judges a column of sums by the row of the same name. The hub of a
// small or regular network can have such a column too, with 0 on the diagonal or with no edge in its row.
func (m *matrix) isOnlyTotals(column totals.Column, rowHoldsSums bool) bool {
	switch {
	case m.rowLines[column.Node] == 0:
		return true
	case rowHoldsSums:
		return column.Varied || !slices.Contains(m.zeroDiagonal, column.Node)
	}
	return column.Varied && !slices.Contains(m.network.From, column.Node)
}
