package iocsv

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"rvf/framework/read/builder"
	"rvf/framework/read/table"
	"rvf/framework/sdk"
)

// namesRows reports whether the first column holds distinct names, most of
// which head a column, or among which most columns' names are.
func namesRows(header table.Row, rows []table.Row) bool {
	if len(rows) == 0 {
		return false
	}
	columns := map[string]bool{}
	for _, name := range header.Cells {
		columns[nameKey(name)] = name != ""
	}
	seen, shared := map[string]bool{}, 0
	for _, row := range rows {
		name := row.Cell(0)
		if !seen[name] && columns[nameKey(name)] {
			shared++
		}
		seen[name] = true
	}
	if table.IsNumber(rows[0].Cell(0)) && shared < len(seen) && len(seen) >= header.Width() {
		return false // the row numbers of an edge list whose columns are numbered too
	}
	mostlyShared := shared > 1 && 2*shared > min(len(rows), header.Width()-1)
	return mostlyShared && 2*len(seen) > len(rows)
}

// nameKey undoes what R does to the names of columns: Mr..Ed for Mr. Ed, X7 or
// V7 for 7. See mayBeMangled.
func nameKey(name string) string {
	if len(name) > 1 && (name[0] == 'X' || name[0] == 'V') && unicode.IsDigit(rune(name[1])) {
		name = name[1:]
	}
	if key := table.Key(name); key != "" {
		return key
	}
	return name
}

// mayBeMangled reports whether R could have written a column's name, which it could not for CD4+.
func mayBeMangled(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune("._ ", r)
	})
}

// nameColumns makes a node of each column that the header names.
func (m *matrix) nameColumns() error {
	m.TakeHeader()
	names := m.Header.Cells[m.offset():]
	m.columns = len(names)
	for i, name := range names {
		if name == "" {
			return sdk.Errorf(m.Header.Line, "column %d of the matrix has no name; name or delete it, "+
				"or move it to the front if it holds the rows' names", i+1+m.offset())
		}
		if m.MissingInHeader(i + m.offset()) {
			return builder.MissingName(m.Header.Line, "a column's name", name)
		}
		if _, err := m.network.Declare(name, "", m.Header.Line); err != nil {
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
	if !m.rowNames {
		return m.nextNode()
	}
	name := string(m.Cell(0))
	switch {
	case name == "":
		return 0, sdk.Errorf(m.Line, "the row of the matrix has no name; name or delete it")
	case m.Missing(0):
		return 0, builder.MissingName(m.Line, "the row's name", name)
	case m.header:
		return m.namedNode(name)
	case len(m.rowLines) == m.columns:
		return 0, m.notSquare("more")
	}
	return m.network.Declare(name, "", m.Line)
}

// namedNode finds the column of a row's name, or else adds a node.
func (m *matrix) namedNode(name string) (int32, error) {
	n := &m.network
	if column, ok := m.byKey[nameKey(name)]; ok && column >= 0 && m.rowLines[column] == 0 {
		if title := n.Nodes[column].ID; mayBeMangled(title) || strings.EqualFold(title, name) {
			n.Nodes[column].ID = name // R mangles the names of columns, not of rows
			return column, nil
		}
	}
	node := n.Node(name, m.Line)
	if earlier := m.rowLines[node]; earlier > 0 {
		return 0, sdk.Errorf(m.Line, "the matrix has a row %s already, on line %d; remove or rename one of the two",
			quote(name), earlier)
	}
	n.Nodes[node].Declared = true
	return node, nil
}

// nextNode returns the node of a row that has no name. An empty row is never
// seen, so a gap in the lines stands for the nodes whose columns are empty too.
func (m *matrix) nextNode() (int32, error) {
	previous := m.rowLines[int32(len(m.rowLines)-1)]
	for gap := m.Line - previous - 1; gap > 0 && m.isEmptyColumn(len(m.rowLines)); gap-- {
		if err := m.skipEmptyRow(); err != nil {
			return 0, err
		}
	}
	return m.numberedNode()
}

func (m *matrix) numberedNode() (int32, error) {
	node := len(m.rowLines)
	switch {
	case node == m.columns:
		return 0, m.notSquare("more")
	case m.header:
		return int32(node), nil
	}
	return m.network.Declare(strconv.Itoa(node+1), "", m.Line)
}

func (m *matrix) skipEmptyRow() error {
	node, err := m.numberedNode()
	m.rowLines[node] = m.Line
	return err
}

// isEmptyColumn is true of a column that has no cell in the first rows, in a matrix that writes its zeros.
func (m *matrix) isEmptyColumn(column int) bool {
	if column >= m.columns || m.rowNumbers {
		return false
	}
	filled := func(row table.Row) bool { return row.Cell(column) != "" }
	return !slices.ContainsFunc(m.Sample, filled) && m.fillsOtherCells
}

func (m *matrix) notSquare(how string) error {
	return sdk.Errorf(m.Line, "the matrix has %d columns and %s rows; name both its rows and its columns, "+
		"or set the option layout to edges if it is an edge list", m.columns, how)
}

// checkSquare applies where only the order joins rows to columns.
func (m *matrix) checkSquare() error {
	if m.header && m.rowNames {
		return nil
	}
	for !m.rowNames && m.isEmptyColumn(len(m.rowLines)) {
		if err := m.skipEmptyRow(); err != nil {
			return err
		}
	}
	if len(m.rowLines) != m.columns {
		return m.notSquare(strconv.Itoa(len(m.rowLines)))
	}
	return nil
}

// checkNames wants the rows among the columns, or the reverse, or no name in
// common: anything between is a misspelling. It reports whether no name is in common.
func (m *matrix) checkNames() (twoKinds bool, err error) {
	var onlyRows, onlyColumns []string
	shared, line, nodes := 0, 0, m.network.Nodes
	for i, node := range nodes {
		isLast := i == m.columns-1 || i == len(nodes)-1
		switch {
		case slices.Contains(m.totals, int32(i)):
		case isLast && table.IsTotal(node.ID):
			return false, sdk.Errorf(node.Line, "%s looks like the matrix's totals, but its sums do not agree; "+
				"delete that row or column, or rename the node", quote(node.ID))
		case i >= m.columns:
			onlyRows, line = append(onlyRows, node.ID), max(line, node.Line)
		case m.rowLines[int32(i)] == 0:
			onlyColumns = append(onlyColumns, node.ID)
		default:
			shared++
		}
	}
	if onlyRows != nil && onlyColumns != nil && shared > 0 {
		return false, sdk.Errorf(line, "the matrix has no column for %s and no row for %s; "+
			"spell each name alike in both, or add the missing columns", list(onlyRows), list(onlyColumns))
	}
	return shared == 0, nil
}
