package iocsv

import (
	"context"
	"slices"

	"rvf/framework/read/builder"
	"rvf/framework/read/table"
	"rvf/framework/read/totals"
	"rvf/framework/sdk"
)

// matrix reads the cells that are not 0. Column j is node j.
type matrix struct {
	*table.Reader
	matrixShape
	options sdk.Options
	network sdk.Network
	numbers *table.Numbers
	columns int
	// byKey finds a column by its nameKey; -1 where two have that key.
	byKey    map[string]int32
	rowLines map[int32]int // by node
	// missing holds the missing-value marks off the diagonal.
	missing []missingCell
	// zeroDiagonal lists the nodes whose own cell is written as 0.
	zeroDiagonal []int32
	totals       []int32 // the rows and columns that are no nodes

	lowerRows       int  // those that end by the diagonal
	writesZeros     bool // and so leaves no cell out
	fillsOtherCells bool // so that an empty column is a missing node
}

type missingCell struct {
	row, column int32
	line        int
}

func readMatrix(ctx context.Context, r *table.Reader, shape matrixShape, options sdk.Options) (*sdk.Network, error) {
	m := &matrix{Reader: r, matrixShape: shape, options: options, numbers: r.NewNumbers()}
	m.byKey, m.rowLines = map[string]int32{}, map[int32]int{}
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
		if rows := len(m.rowLines); rows == 16 { // the rest is about as dense
			m.network.Reserve(len(m.network.From) * min(m.columns, 2*m.EstimateRows()) / rows)
		}
	}
	for _, step := range []func() error{m.Err, m.checkSquare, m.checkMissing, m.finish} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return &m.network, nil
}

func (m *matrix) offset() int {
	if m.rowNames || m.rowNumbers {
		return 1
	}
	return 0
}

func (m *matrix) readColumns() error {
	if m.header {
		if err := m.nameColumns(); err != nil {
			return err
		}
	} else {
		m.columns = len(m.Sample[0].Cells) - m.offset()
		fillsLastCell := func(row table.Row) bool { return row.Width() == len(row.Cells) }
		endsWithSeparator := m.Separator != "space" && !slices.ContainsFunc(m.Sample, fillsLastCell)
		if endsWithSeparator && len(m.Sample) != m.columns {
			m.columns--
		}
	}
	if len(m.Sample) > 0 {
		numbers, _ := countNumbers(m.Sample[:1], m.offset(), m.offset()+m.columns)
		m.fillsOtherCells = 2*numbers >= m.columns
	}
	return nil
}

func (m *matrix) readRow() error {
	n := &m.network
	node, err := m.rowNode()
	if err != nil {
		return err
	}
	cells := m.Cells[m.offset():]
	for column, cell := range cells {
		if len(cell) == 0 {
			continue
		}
		value, ok := m.numbers.ParseQuantity(cell, m.Line)
		onDiagonal := column == int(node)
		switch {
		case column >= m.columns:
			return sdk.Errorf(m.Line, "the row has more than the matrix's %d columns; make the rows equally long",
				m.columns)
		case ok && value == 0 && onDiagonal:
			m.zeroDiagonal = append(m.zeroDiagonal, node)
		case ok && value == 0:
			m.writesZeros = true
		case ok:
			n.Join(node, int32(column), m.Line)
			n.SetNumber(0, value)
		default:
			if err := m.readMark(node, column, string(cell)); err != nil {
				return err
			}
		}
	}
	// A row may end at the diagonal, or where only empty cells would follow.
	if m.lowerRows == len(m.rowLines) && len(cells) <= int(node)+1 {
		m.lowerRows++
	} else if len(cells) < m.columns && (m.writesZeros || m.Separator == "space") {
		return sdk.Errorf(m.Line, "the row has %d values for %d columns; write 0 wherever there is no edge",
			len(cells), m.columns)
	}
	m.rowLines[node] = m.Line
	return nil
}

// readMark judges a cell that is not a number.
func (m *matrix) readMark(node int32, column int, text string) error {
	switch {
	case column == int(node) && (isBlank(text) || text == "x" || text == "X"):
	case !table.IsMissing(text):
		return sdk.Errorf(m.Line, "%s in column %d is not a finite number; "+
			"correct it, or write 0 or nothing where there is no edge", quote(text), column+1+m.offset())
	case m.options[blankWeightOption] == nil:
		m.missing = append(m.missing, missingCell{node, int32(column), m.Line})
	case m.options.Float(blankWeightOption) != 0:
		m.network.Join(node, int32(column), m.Line)
		m.network.SetNumber(0, m.options.Float(blankWeightOption))
	}
	return nil
}

// checkMissing allows missing values only where they fill a node's row or column.
func (m *matrix) checkMissing() error {
	inRow, inColumn := map[int32]int{}, map[int32]int{}
	for _, cell := range m.missing {
		inRow[cell.row]++
		inColumn[cell.column]++
	}
	unmeasured := map[int32]bool{}
	for _, cell := range m.missing {
		if inRow[cell.row] >= m.columns-1 {
			unmeasured[cell.row] = true
		}
		if inColumn[cell.column] >= len(m.rowLines)-1 {
			unmeasured[cell.column] = true
		}
	}
	for i, from := range m.network.From { // one triangle may be missing, and a node is then only half so
		if to := m.network.To[i]; from != to && len(unmeasured) > 0 {
			delete(unmeasured, from)
			delete(unmeasured, to)
		}
	}
	for _, cell := range m.missing {
		if !unmeasured[cell.row] && !unmeasured[cell.column] {
			return sdk.Errorf(cell.line, "the value in column %d is missing; fill it in, "+
				"or set the option blank_weight: 0 (--option blank_weight=0) if that means no edge",
				int(cell.column)+1+m.offset())
		}
	}
	if len(unmeasured) > 0 {
		m.network.Notef("nodes whose row and column are missing: %d", len(unmeasured))
	}
	return nil
}

// finish checks the whole matrix, and settles its direction.
func (m *matrix) finish() error {
	if err := m.numbers.Doubt(decimalCure); err != nil {
		return err
	}
	n := &m.network
	m.findTotals()
	twoKinds, err := m.checkNames()
	if err != nil {
		return err
	}
	for _, total := range m.totals {
		totals.Drop(n, total)
	}
	n.Notef("matrix of %d rows and %d columns", len(m.rowLines), m.columns)
	if m.guessedNames {
		n.Assumef("the first row and column of the matrix are taken for names; " +
			"if they are weights, set the option header: false")
	}
	switch {
	case twoKinds:
		n.Notef("its rows and its columns are two kinds of node")
	case m.options.Bool("directed"):
		n.Directed = true
	case isSymmetric(n):
		builder.KeepEdges(n, func(from, to int32) bool { return from >= to })
	default:
		n.Directed = true
		builder.NoteTriangle(n, m.options)
		if m.Margin > 0 && m.options["directed"] == nil {
			n.Assumef("the headings beside the matrix are skipped, and its rows are taken for the sources; " +
				"if its columns are, transpose it, or else set the option directed: true to confirm this")
		}
	}
	return nil
}
