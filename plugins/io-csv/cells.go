package iocsv

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rvf/framework/read/table"
)

// isBlank recognises a cell without a value: an empty one, a missing-value mark, a dash or an infinity.
func isBlank(cell string) bool {
	switch strings.TrimLeft(cell, "+-") {
	case "", "–", "—", "inf", "Inf", "INF", "Infinity", "∞":
		return true
	}
	return table.IsMissing(cell)
}

// countNumbers counts the cells of some columns that are numbers, and the others that are not blank.
func countNumbers(rows []table.Row, from, to int) (numbers, words int) {
	for _, row := range rows {
		for _, cell := range row.Cells[min(from, len(row.Cells)):min(to, len(row.Cells))] {
			if table.IsNumber(cell) {
				numbers++
			} else if !isBlank(cell) {
				words++
			}
		}
	}
	return numbers, words
}

// mostlyNumbers is also true of cells that are all blank.
func mostlyNumbers(rows []table.Row, from, to int) bool {
	numbers, words := countNumbers(rows, from, to)
	return numbers > words || words == 0
}

// fillsFirstColumn reports whether every row starts with a cell, as where the rows have names or numbers.
func fillsFirstColumn(rows []table.Row) bool {
	return !slices.ContainsFunc(rows, func(row table.Row) bool { return row.Cell(0) == "" })
}

// numbersColumns recognises 0,1,2,…, which pandas writes above columns that have no name.
func numbersColumns(row table.Row) bool {
	for i, cell := range row.Cells {
		if cell != strconv.Itoa(i) {
			return false
		}
	}
	return len(row.Cells) > 1
}

// shareNames reports whether one column often holds a name that another row
// has in the other column, as the two ends of a network's edges do.
func shareNames(rows []table.Row, a, b int) bool {
	inA := map[string]bool{}
	for _, row := range rows {
		if row.Cell(a) != row.Cell(b) {
			inA[row.Cell(a)] = true
		}
	}
	shared := 0
	for _, row := range rows {
		if row.Cell(a) != row.Cell(b) && inA[row.Cell(b)] {
			shared++
		}
	}
	return shared > 0 && 20*shared >= len(rows)
}

// distinct lists the texts of a column, without the empty one.
func distinct(rows []table.Row, column int) []string {
	var texts []string
	for _, row := range rows {
		if text := row.Cell(column); text != "" && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return texts
}

func keysOf(cells []string) []string {
	keys := make([]string, len(cells))
	for i, cell := range cells {
		keys[i] = table.Key(cell)
	}
	return keys
}

func quote(text string) string { return fmt.Sprintf("%.60q", text) }

// list writes the first few names for a message.
func list(names []string) string {
	const shown = 8
	quoted := make([]string, 0, shown+1)
	for _, name := range names[:min(shown, len(names))] {
		quoted = append(quoted, quote(name))
	}
	if len(names) > shown {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}
