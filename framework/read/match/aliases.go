package match

import (
	"slices"
	"strings"

	"rvf/framework/read/fault"
	"rvf/framework/read/table"
)

// Alias is a row of an alias table. Name is empty where the row has no target.
type Alias struct {
	Alias, Name string
	Line        int
}

// ReadAliases reads the columns headed alias and name, or else the first two. It sets IsHeader in the options.
func ReadAliases(path string, o table.Options) ([]Alias, error) {
	o.IsHeader = func(cells []string) bool {
		alias, name := aliasColumns(table.Row{Cells: cells})
		return alias >= 0 && name >= 0
	}
	t, err := table.Read(path, o)
	if err != nil {
		return nil, err
	}
	alias, name := aliasColumns(t.Header)
	if t.Header.Cells == nil && len(t.Rows) > 0 {
		alias = firstColumn(t.Rows)
		name = alias + 1
		if !slices.ContainsFunc(t.Rows, func(row table.Row) bool { return len(row.Cells) > name }) {
			return nil, fault.Errorf(t.Rows[0].Line,
				"an alias table has two columns, alias and name, separated by a comma, semicolon or tab")
		}
	}
	rows := make([]Alias, len(t.Rows))
	for i, row := range t.Rows {
		rows[i] = Alias{Unguard(row.Cell(alias)), Unguard(row.Cell(name)), row.Line}
	}
	return rows, nil
}

func aliasColumns(header table.Row) (alias, name int) {
	alias = header.Column("alias", "aliases")
	return alias, header.Column("name", "names", "canonical", "canonical name", "target")
}

// firstColumn passes over empty columns, and the unnamed row numbers of R and pandas.
func firstColumn(rows []table.Row) int {
	allButLast := rows[0].Cells[:max(0, rows[0].Width()-1)]
	return max(0, slices.IndexFunc(allButLast, func(cell string) bool { return cell != "" }))
}

// A spreadsheet runs a cell that starts with one of these, and the table reader
// takes a row that starts with # or % for a comment.
const guarded = "=+-@#%\t\r"

// Guard keeps a name text by a leading apostrophe, which Unguard takes off again.
func Guard(name string) string {
	if needsGuard(name) {
		return "'" + name
	}
	return name
}

// Unguard undoes Guard.
func Unguard(cell string) string {
	if strings.HasPrefix(cell, "'") && needsGuard(cell) {
		return cell[1:]
	}
	return cell
}

func needsGuard(text string) bool {
	text = strings.TrimLeft(text, "'")
	return strings.IndexAny(text, guarded) == 0 || table.IsMissing(text)
}
