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
}

// castRow is a name and then its aliases.
type castRow struct {
	spellings []string
	line      int
}

var (
	nameColumns = [...]string{
		"name", "character", "character name", "names", "characters", "label", "nom", "personnage",
	}
	// These two hold the starts of titles. The columns of a draft help to edit it, and are not read back.
	aliasColumns = [...]string{"alias", "aka", "alsoknownas", "nickname", "variant", "othername", "synonym"}
	draftColumns = [...]string{mentionsColumn, checkColumn, exampleColumn}
)

func isTitled(title string, starts []string) bool {
	key := table.Key(title)
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(key, start) })
}

// ReadCast reads one character a row: the name, then any aliases. Under a
// header, only the columns of names and of aliases count, and those without a title.
func ReadCast(path string, options table.Options) (*Cast, error) {
	options.Ragged = true
	options.IsHeader = func(cells []string) bool {
		return table.AnyOf(nameColumns[:]...)(cells) || table.AnyOf("alias", "aliases")(cells)
	}
	t, err := table.Read(path, options)
	if err != nil {
		return nil, err
	}
	nameColumn := t.Header.Column(nameColumns[:]...)
	if nameColumn < 0 && t.Header.Cells != nil {
		return nil, sdk.Errorf(t.Header.Line, "the header has no column of names; title one column name")
	}
	nameColumn = max(nameColumn, 0)
	var notes []string
	unused := make([]bool, len(t.Header.Cells))
	for column, title := range t.Header.Cells {
		unused[column] = column != nameColumn && !isTitled(title, aliasColumns[:]) && (title != "" || column == 0)
		if unused[column] && title != "" && !isTitled(title, draftColumns[:]) {
			notes = append(notes, "the cast list's column "+quote(title)+
				" is not used; title it aliases if it holds some")
		}
	}
	for _, title := range t.Titles {
		notes = append(notes, "skipped above the cast list's header: "+quote(title.Cell(0)))
	}
	rows := make([]castRow, len(t.Rows))
	for i, row := range t.Rows {
		rows[i] = castRow{[]string{row.Cell(nameColumn)}, row.Line}
		for column, cell := range row.Cells {
			holdsAliases := column != nameColumn && (column >= len(unused) || !unused[column])
			if holdsAliases && !table.IsNumber(cell) {
				isList := table.Key(t.Header.Cell(column)) == "aliases"
				rows[i].spellings = append(rows[i].spellings, splitAliases(cell, isList)...)
			}
		}
	}
	c, err := castOf(rows)
	if err != nil {
		return nil, err
	}
	c.Notes = notes
	return c, nil
}

// NewCast returns a cast of characters that have one name each.
func NewCast(names ...string) (*Cast, error) {
	rows := make([]castRow, len(names))
	for i, name := range names {
		rows[i] = castRow{[]string{name}, i + 1}
	}
	return castOf(rows)
}

// splitAliases splits a cell at semicolons and bars, and in a list at commas too.
func splitAliases(cell string, list bool) []string {
	return strings.FieldsFunc(cell, func(r rune) bool { return r == ';' || r == '|' || r == '\n' || list && r == ',' })
}

// castOf files each row's spellings. Rows with one name add up.
func castOf(rows []castRow) (*Cast, error) {
	c := &Cast{}
	characters := map[string]int{nobody: -1}
	type variant struct {
		spelling string
		alias
	}
	var variants []variant
	for _, row := range rows {
		name := normalise(row.spellings[0])
		if name == "" {
			return nil, sdk.Errorf(row.line, "the row has no name; fill the cell or delete the row")
		}
		character, known := characters[foldWord(name)]
		if !known {
			character = len(c.Names)
			characters[foldWord(name)] = character
			c.Names = append(c.Names, name)
		}
		for _, spelling := range row.spellings {
			spelling = normalise(spelling)
			if spelling == "" || spelling == nobody {
				continue
			}
			a := alias{character: character, line: row.line}
			if err := c.add(spelling, a); err != nil {
				return nil, err
			}
			for _, other := range dotVariants(spelling) {
				variants = append(variants, variant{other, a})
			}
		}
	}
	if len(c.Names) == 0 {
		return nil, sdk.Errorf(0, "there is no character in it; write one a row, or draft the list with rvf cast")
	}
	for _, v := range variants { // last, so that they give way to what the list itself spells
		c.aliases.add(v.spelling, v.alias)
	}
	return c, nil
}

func (c *Cast) add(spelling string, a alias) error {
	if utf8.RuneCountInString(spelling) > maxAlias {
		return sdk.Errorf(a.line, "%s is longer than the limit of %d characters for a name; "+
			"check that this file is the cast list", quote(spelling), maxAlias)
	}
	earlier := c.aliases.add(spelling, a)
	if earlier != nil && earlier.character != a.character {
		return sdk.Errorf(a.line, "%s names both %s and %s (line %d); keep it for one of them. "+
			"A row holds the name first and then its aliases, unless the header is alias,name",
			quote(spelling), quote(c.name(a.character)), quote(c.name(earlier.character)), earlier.line)
	}
	return nil
}

// dotVariants spells a name of several words as "Mr Vale", "Mr. Vale" and "Mr.Vale".
func dotVariants(name string) []string {
	words := strings.Fields(name)
	if len(words) < 2 {
		return nil
	}
	for i, word := range words[:len(words)-1] {
		if endsInAbbreviation(word) {
			words[i] += "."
		}
	}
	dotted := strings.Join(words, " ")
	return []string{dotted, strings.ReplaceAll(dotted, ". ", " "), strings.ReplaceAll(dotted, ". ", ".")}
}

// find returns the name of the row that lists exactly this spelling, or "". The cast may be nil.
func (c *Cast) find(spelling string) string {
	if c == nil {
		return ""
	}
	spelling = strings.ToUpper(normalise(spelling))
	if a, size := c.aliases.longest(spelling); a != nil && size == len(spelling) {
		return c.name(a.character)
	}
	return ""
}

func (c *Cast) name(character int) string {
	if character < 0 {
		return nobody
	}
	return c.Names[character]
}

func quote(text string) string { return fmt.Sprintf("%.60q", text) }

func someOf(names []string, total int) string {
	return fmt.Sprintf("%d of %d, among them %q", len(names), total, names[:min(len(names), 8)])
}
