package story

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"rvf/framework/read/table"
	"rvf/framework/sdk"
)

// maxAlias is the longest name or alias, in characters.
const maxAlias = 128

// nobody is the name under which a cast lists phrases that are not to count.
const nobody = "-"

// Cast is a list of characters, with the ways in which a text names them.
type Cast struct {
	Names []string
	// Notes say what of the file was not used.
	Notes []string

	aliases trie
	index   map[string]int
}

var (
	nameColumns  = [...]string{"name", "character", "character name", "names", "characters", "label", "nom", "personnage"}
	aliasColumns = [...]string{"alias", "aka", "alsoknownas", "nickname", "variant", "othername", "synonym"} // as prefixes
)

func isAliasColumn(name string) bool {
	key := table.Key(name)
	return slices.ContainsFunc(aliasColumns[:], func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

// ReadCast reads one character a row: the name, then any aliases. Under a
// header, only the columns of names and of aliases count, and those without a title.
func ReadCast(path, encoding string) (*Cast, error) {
	t, err := table.Read(path, table.Options{Encoding: encoding, Ragged: true, IsHeader: func(cells []string) bool {
		return table.AnyOf(nameColumns[:]...)(cells) || table.AnyOf("alias", "aliases")(cells)
	}})
	if err != nil {
		return nil, err
	}
	c := &Cast{index: map[string]int{}}
	nameColumn := t.Header.Column(nameColumns[:]...)
	if nameColumn < 0 && t.Header.Cells != nil {
		return nil, sdk.Errorf(t.Header.Line, "the header has no column of names; title one column name")
	}
	nameColumn = max(nameColumn, 0)
	unused := make([]bool, len(t.Header.Cells))
	for column, title := range t.Header.Cells {
		unused[column] = column != nameColumn && !isAliasColumn(title) && (title != "" || column == 0)
		if unused[column] && title != "" && title != mentionsColumn {
			c.Notes = append(c.Notes, "the cast list's column "+quote(title)+" is not used; title it aliases if it holds some")
		}
	}
	for _, title := range t.Titles {
		c.Notes = append(c.Notes, "skipped above the cast list's header: "+quote(title.Cell(0)))
	}
	for _, row := range t.Rows {
		spellings := []string{row.Cell(nameColumn)}
		for column, cell := range row.Cells {
			if column != nameColumn && (column >= len(unused) || !unused[column]) && !table.IsNumber(cell) {
				spellings = append(spellings, splitAliases(cell, table.Key(t.Header.Cell(column)) == "aliases")...)
			}
		}
		if err := c.add(spellings, row.Line); err != nil {
			return nil, err
		}
	}
	if len(c.Names) == 0 {
		return nil, sdk.Errorf(0, "there is no character in it; write one a row, or draft the list with rvf cast")
	}
	return c, nil
}

// NewCast returns a cast of characters that have one name each.
func NewCast(names ...string) (*Cast, error) {
	c := &Cast{index: map[string]int{}}
	for i, name := range names {
		if err := c.add([]string{name}, i+1); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// splitAliases parts a cell at semicolons and bars, and in a list at commas too.
func splitAliases(cell string, list bool) []string {
	return strings.FieldsFunc(cell, func(r rune) bool { return r == ';' || r == '|' || r == '\n' || list && r == ',' })
}

// add files a name, which comes first, and its aliases. Rows with one name add up.
func (c *Cast) add(spellings []string, line int) error {
	name := normalise(spellings[0])
	if name == "" {
		return sdk.Errorf(line, "the row has no name; fill the cell or delete the row")
	}
	key := strings.Map(fold, name)
	character, known := c.index[key]
	switch {
	case name == nobody:
		character, spellings = -1, spellings[1:]
	case !known:
		character = len(c.Names)
		c.index[key], c.Names = character, append(c.Names, name)
	}
	for _, spelling := range spellings {
		if spelling = normalise(spelling); spelling == "" || spelling == nobody {
			continue
		}
		if utf8.RuneCountInString(spelling) > maxAlias {
			return sdk.Errorf(line, "%s is longer than the limit of %d characters for a name; check that this file is the cast list", quote(spelling), maxAlias)
		}
		if earlier := c.aliases.add(spelling, alias{character: character, line: line}); earlier != nil && earlier.character != character {
			return sdk.Errorf(line, "%s names both %s and %s (line %d); keep it for one of them. A row holds the name first and then its aliases, unless the header is alias,name",
				quote(spelling), quote(name), quote(c.name(earlier.character)), earlier.line)
		}
	}
	return nil
}

func (c *Cast) name(character int) string {
	if character < 0 {
		return nobody
	}
	return c.Names[character]
}

func quote(text string) string { return fmt.Sprintf("%.60q", text) }
