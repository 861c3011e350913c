package workbook

import (
	"bytes"
	"strconv"

	"rvf/framework/read/fault"
	"rvf/framework/read/textfile"
	"rvf/framework/read/xmlfile"
)

// The size of a sheet in Excel.
const maxRows, maxColumns = 1 << 20, 1 << 14

// grid collects a sheet's values, whatever format they are displayed in.
type grid struct {
	book  *book
	text  []byte // a line for each row, up to its last value
	row   int    // the current one, from 1
	tabs  int    // in the current row
	width int    // the most tabs in a row

	filledRows int
	margin     int // the empty columns to the left of all values

	numbersAsText bool

	stored, cell []byte // the current value, as the workbook holds it and as it is written
}

func (g *grid) read(s *xmlfile.Scanner) error {
	if !s.Find("sheetData") {
		return nil
	}
	for range s.Children() {
		row, err := strconv.Atoi(string(s.Attribute("r")))
		if err != nil { // the number is optional
			row = g.row + 1
		}
		if row <= g.row || row > maxRows {
			s.Failf("row %d is out of place", row)
			return nil
		}
		g.text = append(g.text, bytes.Repeat([]byte{'\n'}, row-g.row-1)...)
		g.row, g.tabs = row, 0
		start := len(g.text)
		if err := g.readRow(s); err != nil {
			return err
		}
		if len(g.text) > start {
			g.filledRows++
		}
		g.text = append(g.text, '\n')
	}
	return nil
}

func (g *grid) readRow(s *xmlfile.Scanner) error {
	column := -1
	for name := range s.Children() {
		if string(name) != "c" {
			continue
		}
		previous := column
		column = columnOf(s.Attribute("r"), previous)
		if column <= previous || column >= maxColumns {
			s.Failf("a cell of row %d is out of place", g.row)
			return nil
		}
		if err := g.readCell(s); err != nil {
			return err
		}
		if len(g.cell) == 0 {
			continue
		}
		for ; g.tabs < column; g.tabs++ {
			g.text = append(g.text, '\t')
		}
		g.text = append(g.text, g.cell...)
		g.margin, g.width = min(g.margin, column), max(g.width, column)
		if len(g.text) > textfile.MaxUnpacked {
			return tooLarge()
		}
	}
	return nil
}

// columnOf returns the column, from 0, of a reference such as AB12. A cell without one follows the previous.
func columnOf(reference []byte, previous int) int {
	if len(reference) == 0 {
		return previous + 1
	}
	column := 0
	for _, letter := range reference {
		if letter < 'A' || letter > 'Z' || column > maxColumns {
			break
		}
		column = 26*column + int(letter-'A') + 1
	}
	return column - 1
}

func (g *grid) readCell(s *xmlfile.Scanner) error {
	kind, isFormula := string(s.Attribute("t")), false
	g.stored, g.cell = g.stored[:0], g.cell[:0]
	for name := range s.Children() {
		switch string(name) {
		case "v":
			g.stored = append(g.stored, s.Text()...)
		case "is":
			g.stored = appendRuns(g.stored, s)
		case "f":
			isFormula = true
		}
	}
	switch {
	case len(g.stored) == 0 && isFormula && kind != "str":
		return fault.Errorf(g.row, "the row has a formula whose value was never computed; "+
			"open the workbook in a spreadsheet program, and save it")
	case len(g.stored) == 0:
	case kind == "s":
		i, err := strconv.Atoi(string(g.stored))
		if err != nil || i < 0 || i >= len(g.book.shared) {
			s.Failf("a cell of row %d refers to no text", g.row)
			return nil
		}
		g.cell = append(g.cell, g.book.shared[i]...)
	case kind == "b":
		g.cell = strconv.AppendBool(g.cell, string(g.stored) == "1")
	case kind == "" || kind == "n":
		g.cell = appendNumber(g.cell, g.stored)
	default:
		g.cell = appendCell(g.cell, g.stored)
	}
	isText := kind != "" && kind != "n"
	g.numbersAsText = g.numbersAsText || isText && hasUnclearMark(g.cell)
	return nil
}

// hasUnclearMark recognises digits with a comma, or with a point that may separate thousands.
func hasUnclearMark(text []byte) bool {
	if len(text) < len("2,5") || len(bytes.TrimLeft(text, "0123456789.,%")) > 0 {
		return false
	}
	_, decimals, _ := bytes.Cut(text, []byte{'.'})
	return len(decimals) == 3 || bytes.ContainsRune(text, ',')
}

// appendNumber writes 7.0 as 7 and 2.7999999999999998 as 2.8, since a number may be a name.
func appendNumber(cell, stored []byte) []byte {
	if bytes.ContainsAny(stored, ".Ee") {
		if value, err := strconv.ParseFloat(string(stored), 64); err == nil {
			return strconv.AppendFloat(cell, value, 'f', -1, 64)
		}
	}
	return appendCell(cell, stored)
}

// appendRuns joins the differently formatted pieces of a text, without its guide to pronunciation.
func appendRuns(text []byte, s *xmlfile.Scanner) []byte {
	for name := range s.Children() {
		switch string(name) {
		case "t":
			text = append(text, s.UntrimmedText()...)
		case "r":
			text = appendRuns(text, s)
		}
	}
	return text
}

// appendCell writes a text on one line, in quotes if it holds any.
func appendCell(cell, text []byte) []byte {
	if bytes.ContainsAny(text, "_\t\r\n") {
		text = bytes.ReplaceAll(text, []byte("_x000D_"), []byte("\r")) // as Excel writes it
		text = bytes.Join(bytes.Fields(text), []byte{' '})
	}
	if bytes.IndexByte(text, '"') < 0 {
		return append(cell, text...)
	}
	cell = append(cell, '"')
	cell = append(cell, bytes.ReplaceAll(text, []byte(`"`), []byte(`""`))...)
	return append(cell, '"')
}

// padded makes all rows with values equally long, and leaves out the margin, as in a CSV file that Excel saves.
func (g *grid) padded() ([]byte, error) {
	if int64(g.filledRows)*int64(g.width) > textfile.MaxUnpacked {
		return nil, tooLarge()
	}
	tabs := bytes.Repeat([]byte{'\t'}, g.width)
	text := make([]byte, 0, len(g.text))
	for line := range bytes.Lines(g.text) {
		if len(line) > 1 {
			text = append(text, line[g.margin:len(line)-1]...)
			text = append(text, tabs[bytes.Count(line, []byte{'\t'}):]...)
		}
		text = append(text, '\n')
	}
	return text, nil
}
