package script

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"rvf/framework/internal/wire"
	"rvf/framework/linalg"
	"rvf/framework/sdk"
	"rvf/internal/advice"
)

// A sparse matrix in the Matrix Market format is a banner, comments that start with %, a line with the
// numbers of rows, columns and entries, and a line "row column value" for each entry, counted from 1.
// A symmetric file lists one triangle. A pattern file has no values, and its entries are 1.
const mtxBanner = "%%MatrixMarket matrix coordinate"

func writeMatrixMarket(w *bufio.Writer, g *sdk.Graph) {
	symmetry := "symmetric"
	if g.Directed {
		symmetry = "general"
	}
	_, _ = fmt.Fprintf(w, "%s real %s\n%d %d %d\n", mtxBanner, symmetry, g.Len(), g.Len(), len(g.Edges))
	for _, e := range g.Edges {
		_, _ = fmt.Fprintln(w, e.From+1, e.To+1, e.Weight)
	}
}

// mtxFile is a Matrix Market file that is being read.
type mtxFile struct {
	lines              *bufio.Scanner
	line               int
	pattern, symmetric bool
}

type mtxEntry struct {
	row, column int32
	value       float64
}

// readMatrixMarket takes memory as the entries come, whatever the file announces.
func readMatrixMarket(path string, want shape) (mat.Matrix, error) {
	if !want.freeColumns {
		return nil, advice.With(errors.New("only coordinates can be sparse"), "write this matrix as .csv or .npy")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	m := &mtxFile{lines: bufio.NewScanner(file)}
	size, err := m.readHeader(want.nodes)
	if err != nil {
		return nil, err
	}
	var entries []mtxEntry
	for fields := m.next(); fields != nil; fields = m.next() {
		entry, err := m.parseEntry(fields, size)
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	if err := m.lines.Err(); err != nil {
		return nil, err
	}
	if uint64(len(entries)) != size.Entries {
		return nil, fmt.Errorf("there are %d entries, and %d were announced", len(entries), size.Entries)
	}
	return linalg.CollectSparse(want.nodes, int(size.Columns), func(add func(row, column int32, value float64)) {
		for _, e := range entries {
			add(e.row, e.column, e.value)
			if m.symmetric && e.row != e.column {
				add(e.column, e.row, e.value)
			}
		}
	}), nil
}

// next returns the fields of the next line that is not empty or a comment, or nil at the end.
func (m *mtxFile) next() []string {
	for m.lines.Scan() {
		m.line++
		if fields := strings.Fields(m.lines.Text()); len(fields) > 0 && fields[0][0] != '%' {
			return fields
		}
	}
	return nil
}

func (m *mtxFile) readHeader(nodes int) (*wire.GeometryHeader, error) {
	m.lines.Scan()
	m.line++
	var field, symmetry string
	_, _ = fmt.Sscanf(strings.ToLower(m.lines.Text()), "%%%%matrixmarket matrix coordinate %s %s", &field, &symmetry)
	m.pattern, m.symmetric = field == "pattern", symmetry == "symmetric"
	if !slices.Contains([]string{"real", "integer", "pattern"}, field) || !m.symmetric && symmetry != "general" {
		return nil, sdk.Errorf(m.line, "the file does not start with %q; "+
			"write a sparse matrix with scipy.io.mmwrite or Matrix::writeMM", mtxBanner+" real general")
	}
	size := &wire.GeometryHeader{Sparse: true}
	_, err := fmt.Sscan(strings.Join(m.next(), " "), &size.Rows, &size.Columns, &size.Entries)
	switch {
	case err != nil || size.Columns == 0:
		return nil, sdk.Errorf(m.line, "this line must give the numbers of rows, columns and entries")
	case size.Rows != uint64(nodes):
		return nil, sdk.Errorf(m.line, "there are %d rows for %d nodes", size.Rows, nodes)
	case m.symmetric && size.Columns != size.Rows:
		return nil, sdk.Errorf(m.line, "a symmetric matrix cannot be %d×%d", size.Rows, size.Columns)
	}
	return size, wire.CheckSize(size)
}

func (m *mtxFile) parseEntry(fields []string, size *wire.GeometryHeader) (mtxEntry, error) {
	if m.pattern {
		fields = append(fields, "1")
	}
	if len(fields) != 3 {
		return mtxEntry{}, sdk.Errorf(m.line, "this line must give a row, a column and a value")
	}
	row, _ := strconv.ParseUint(fields[0], 10, 64)
	column, _ := strconv.ParseUint(fields[1], 10, 64)
	if row < 1 || row > size.Rows || column < 1 || column > size.Columns {
		return mtxEntry{}, sdk.Errorf(m.line, "the row must be from 1 to %d, and the column from 1 to %d",
			size.Rows, size.Columns)
	}
	value, err := strconv.ParseFloat(fields[2], 64)
	if errors.Is(err, strconv.ErrSyntax) {
		return mtxEntry{}, sdk.Errorf(m.line, "%.40q is not a number", fields[2])
	}
	return mtxEntry{int32(row - 1), int32(column - 1), value}, nil
}
