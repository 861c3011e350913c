package iocsv

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"rvf/framework/read/table"
	"rvf/framework/sdk"
)

// matrix reads the cells that are not 0. Column j is node j.
type matrix struct {
	*table.Reader
	matrixShape
	network sdk.Network
	numbers *table.Numbers
	columns int
	// byKey finds a column by its nameKey; -1 where two have that key.
	byKey map[string]int32
	// rows gives each node's edges, which are sorted by target.
	rows        map[int32]span
	lowerRows   int  // those that end by the diagonal
	writesZeros bool // and so leaves no cell out
}

type span struct{ start, end, line int }

func readMatrix(ctx context.Context, r *table.Reader, shape matrixShape, directed bool) (*sdk.Network, error) {
	m := &matrix{Reader: r, matrixShape: shape, numbers: r.NewNumbers(), byKey: map[string]int32{}, rows: map[int32]span{}}
	m.network.Attribute("weight")
	if err := m.readColumns(); err != nil {
		return nil, err
	}
	for m.Next() {
		if err := m.readRow(); err != nil {
			return nil, err
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if rows := len(m.rows); rows == 16 { // the rest is about as dense
			m.network.Reserve(len(m.network.From) * min(m.columns, 2*m.EstimateRows()) / rows)
		}
	}
	for _, check := range []func() error{m.Err, m.checkNames, func() error { return m.numbers.Doubt(decimalCure) }} {
		if err := check(); err != nil {
			return nil, err
		}
	}
	n := &m.network
	n.Notes = m.Notes()
	n.Notef("matrix of %d rows and %d columns", len(m.rows), m.columns)
	if len(n.Nodes) == m.columns+len(m.rows) {
		n.Notef("its rows and its columns are two kinds of node")
	} else if n.Directed = directed || !m.symmetric(); !n.Directed {
		m.keepLowerTriangle()
	} else if m.triangular() && !directed {
		n.Notef("only one triangle is filled, so edges run one way; if they are mutual, set the option directed to false")
	}
	return n, nil
}

func (m *matrix) offset() int {
	if m.rowNames || m.rowNumbers {
		return 1
	}
	return 0
}

func (m *matrix) readColumns() error {
	n := &m.network
	if !m.header {
		m.columns = len(m.Sample[0].Cells) - m.offset()
		if m.Separator != "space" && !slices.ContainsFunc(m.Sample, func(row table.Row) bool { return row.Width() == len(row.Cells) }) && len(m.Sample) != m.columns {
			m.columns-- // a separator ends each row
		}
		return nil
	}
	m.TakeHeader()
	names := m.Header.Cells[m.offset():]
	m.columns = len(names)
	for i, name := range names {
		if name == "" {
			return sdk.Errorf(m.Header.Line, "column %d of the matrix has no name; name or delete it, or move it to the front if it holds the rows' names", i+1+m.offset())
		}
		if _, err := n.Declare(name, "", m.Header.Line); err != nil {
			return err
		}
		key := nameKey(name)
		if _, taken := m.byKey[key]; taken {
			i = -1
		}
		m.byKey[key] = int32(i)
	}
	return nil
}

// rowNode returns the node of the current row.
func (m *matrix) rowNode() (int32, error) {
	n, name := &m.network, string(m.Cell(0))
	switch {
	case m.rowNames && name == "":
		return 0, sdk.Errorf(m.Line, "the row of the matrix has no name; name or delete it")
	case m.header && m.rowNames:
		if column, ok := m.byKey[nameKey(name)]; ok && column >= 0 && m.rows[column].line == 0 {
			if title := n.Nodes[column].ID; mayBeMangled(title) || strings.EqualFold(title, name) {
				n.Nodes[column].ID = name // R mangles the names of columns, not of rows
				return column, nil
			}
		}
		node := n.Node(name, m.Line)
		if earlier := m.rows[node].line; earlier > 0 {
			return 0, sdk.Errorf(m.Line, "the matrix has a row %s already, on line %d; remove or rename one of the two", quote(name), earlier)
		}
		n.Nodes[node].Declared = true
		return node, nil
	case len(m.rows) == m.columns:
		return 0, m.notSquare("more")
	case m.header:
		return int32(len(m.rows)), nil
	case !m.rowNames:
		name = strconv.Itoa(len(m.rows) + 1)
	}
	return n.Declare(name, "", m.Line)
}

func (m *matrix) notSquare(how string) error {
	return sdk.Errorf(m.Line, "the matrix has %d columns and %s rows; name both its rows and its columns, or set the option layout to edges if it is an edge list", m.columns, how)
}

func (m *matrix) readRow() error {
	n := &m.network
	node, err := m.rowNode()
	if err != nil {
		return err
	}
	cells := m.Cells[m.offset():]
	start := len(n.From)
	for column, cell := range cells {
		if len(cell) == 0 {
			continue
		}
		value, ok := m.numbers.Parse(cell, m.Line)
		switch {
		case column >= m.columns:
			return sdk.Errorf(m.Line, "the row has more than the matrix's %d columns; make the rows equally long", m.columns)
		case ok && value == 0:
			m.writesZeros = m.writesZeros || column != int(node)
		case ok:
			n.Join(node, int32(column), m.Line)
			n.SetNumber(0, value)
		case column != int(node) || !slices.Contains([]string{"-", "–", "—", "x", "X", "NA"}, string(cell)):
			return sdk.Errorf(m.Line, "%s in column %d is not a finite number; correct it, or write 0 or nothing where there is no edge", quote(string(cell)), column+1+m.offset())
		}
	}
	// A row may end at the diagonal, or where only empty cells would follow.
	if m.lowerRows == len(m.rows) && len(cells) <= int(node)+1 {
		m.lowerRows++
	} else if len(cells) < m.columns && (m.writesZeros || m.Separator == "space") {
		return sdk.Errorf(m.Line, "the row has %d values for %d columns; write 0 wherever there is no edge", len(cells), m.columns)
	}
	m.rows[node] = span{start, len(n.From), m.Line}
	return nil
}

// checkNames wants the rows among the columns, or the reverse, or no name in
// common: anything between is a misspelling. It also refuses totals.
func (m *matrix) checkNames() error {
	nodes := m.network.Nodes
	if !m.header || !m.rowNames {
		if len(m.rows) != m.columns {
			return m.notSquare(strconv.Itoa(len(m.rows)))
		}
		return nil
	}
	var onlyRows, onlyColumns []string
	for i, node := range nodes {
		if (i == m.columns-1 || i == len(nodes)-1) && slices.Contains([]string{"total", "totals", "sum", "grandtotal"}, table.Key(node.ID)) {
			return sdk.Errorf(node.Line, "%s looks like the matrix's totals, not a node; delete that row or column, or rename the node", quote(node.ID))
		}
		if i >= m.columns {
			onlyRows = append(onlyRows, node.ID)
		} else if m.rows[int32(i)].line == 0 {
			onlyColumns = append(onlyColumns, node.ID)
		}
	}
	if onlyRows != nil && onlyColumns != nil && len(onlyColumns) < m.columns {
		return sdk.Errorf(nodes[m.columns].Line, "the matrix has no column for %s and no row for %s; spell each name alike in both, or add the missing columns", list(onlyRows), list(onlyColumns))
	}
	return nil
}

// symmetric allows for the rounding of the program that computed the matrix.
func (m *matrix) symmetric() bool {
	n := &m.network
	values := n.Attributes[0].Values
	rows := make([]span, len(n.Nodes))
	for node, row := range m.rows {
		rows[node] = row
	}
	// Taken by source, each edge's mirror is the first of its row that is still unmatched.
	unmatched := slices.Clone(rows)
	for from, row := range rows {
		for i := row.start; i < row.end; i++ {
			mirror := &unmatched[n.To[i]]
			if mirror.start == mirror.end || int(n.To[mirror.start]) != from || math.Abs(values[mirror.start]-values[i]) > 1e-12*math.Abs(values[i]) {
				return false
			}
			mirror.start++
		}
	}
	return true
}

func (m *matrix) triangular() bool {
	var above, below bool
	for i, from := range m.network.From {
		above, below = above || from < m.network.To[i], below || from > m.network.To[i]
	}
	return above != below
}

func (m *matrix) keepLowerTriangle() {
	n, kept := &m.network, 0
	values := n.Attributes[0].Values
	for i := range n.From {
		if n.From[i] >= n.To[i] {
			n.From[kept], n.To[kept], n.Lines[kept], values[kept] = n.From[i], n.To[i], n.Lines[i], values[i]
			kept++
		}
	}
	n.From, n.To, n.Lines, n.Attributes[0].Values = n.From[:kept], n.To[:kept], n.Lines[:kept], values[:kept]
}
