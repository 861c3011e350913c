package iocsv

import (
	"slices"
	"strconv"
	"strings"

	"rvf/framework/read/table"
	"rvf/framework/sdk"
)

// endNames are the usual names of an edge's two ends, as keys.
var endNames = [...][2]string{
	{"source", "target"}, {"from", "to"}, {"src", "dst"}, {"src", "dest"}, {"src", "tgt"}, {"src", "trg"},
	{"source", "destination"}, {"origin", "destination"}, {"sender", "receiver"}, {"sender", "recipient"},
	{"speaker", "addressee"}, {"speaker", "listener"}, {"ego", "alter"}, {"pre", "post"}, {"presynaptic", "postsynaptic"},
	{"source", "cible"}, {"quelle", "ziel"}, {"origen", "destino"},
}

// namedEnds finds the columns that the options name, or else two with usual
// names, bare or with one qualifier, as IdSource and IdTarget.
func namedEnds(header table.Row, options sdk.Options) (source, target int, found bool) {
	givenSource, givenTarget := options.String("source"), options.String("target")
	if givenSource != "" && givenTarget != "" {
		source, target = header.Column(givenSource), header.Column(givenTarget)
		return source, target, source >= 0 && target >= 0
	}
	if len(header.Cells) > sdk.MaxAttributes+2 {
		return -1, -1, false
	}
	keys := keysOf(header.Cells)
	for _, qualifier := range [...]string{"", "name", "label", "id", "node", "character"} {
		for _, ends := range endNames {
			find := func(end, given string) int {
				if given != "" {
					return header.Column(given)
				}
				return slices.IndexFunc(keys, func(key string) bool {
					return len(key) == len(end)+len(qualifier) && (key == end+qualifier || key == qualifier+end)
				})
			}
			if source, target = find(ends[0], givenSource), find(ends[1], givenTarget); source >= 0 && target >= 0 {
				return source, target, true
			}
		}
	}
	return -1, -1, false
}

func keysOf(cells []string) []string {
	keys := make([]string, len(cells))
	for i, cell := range cells {
		keys[i] = table.Key(cell)
	}
	return keys
}

// pairedEnds finds neighbouring columns named as a pair: node1 and node2,
// "Character A" and "Character B", u and v.
func pairedEnds(header table.Row) (source int, found bool) {
	keys := keysOf(header.Cells)
	for i := range len(keys) - 1 {
		for _, pair := range [...][2]string{{"1", "2"}, {"a", "b"}, {"i", "j"}, {"u", "v"}, {"x", "y"}} {
			if stem, ok := strings.CutSuffix(keys[i], pair[0]); ok && keys[i+1] == stem+pair[1] && !table.IsNumber(header.Cells[i]) {
				return i, true
			}
		}
	}
	return 0, false
}

// findEnds settles whether there is a header, and which columns hold the ends.
func findEnds(r *table.Reader, options sdk.Options) (source, target int, err error) {
	if r.Header.Cells != nil {
		source, target, _ = namedEnds(r.Header, options)
		if source == target {
			return 0, 0, sdk.Errorf(r.Header.Line, "the source and the target are both the column %q; name two columns", r.Header.Cells[source])
		}
		return source, target, nil
	}
	first := r.Sample[0]
	if options.String("source") != "" || options.String("target") != "" {
		return 0, 0, sdk.Errorf(first.Line, "no header has the columns that the options source (%q) and target (%q) name; the first row holds %s",
			options.String("source"), options.String("target"), list(first.Cells))
	}
	if numbersColumns(first) && len(r.Sample) > 1 && options["header"] != false {
		numbers, words := countNumbers(r.Sample[1:], 0, 1)
		if words > numbers || options.Bool("header") {
			r.SkipTitles(1)
			return 0, 1, nil
		}
		if first.Width() > 2 && r.Separator == "comma" {
			return 0, 0, sdk.Errorf(first.Line, "the row 0,1,2 may be an edge or the header that pandas writes; name the columns source,target,weight, or set the option header to true or false")
		}
	}
	if header, given := options["header"].(bool); given && !header || !given && !looksLikeHeader(first, r.Sample[1:]) {
		return 0, 1, nil
	}
	r.TakeHeader()
	source, paired := pairedEnds(r.Header)
	if !paired {
		source = slices.IndexFunc(r.Header.Cells, func(name string) bool { return name != "" })
	}
	switch {
	case len(r.Header.Cells) < source+2:
	case paired || options.Bool("header"):
		return source, source + 1, nil
	case isNodeHeader(r.Header):
		return 0, 0, sdk.Errorf(first.Line, "with the columns %s this is a table of nodes, not a network; give the edge list as the path and this file under nodes, or name the columns of an edge's ends in the options source and target", list(first.Cells))
	case shareNames(r.Sample, source, source+1):
		return source, source + 1, nil
	}
	return 0, 0, sdk.Errorf(first.Line, "the columns %s do not show where edges start and end; rename two of them source and target, or name them in the options source and target; a table of nodes or of aliases belongs under nodes or aliases", list(first.Cells))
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

func isNodeHeader(header table.Row) bool {
	return header.Column("id", "name", "label") >= 0 && table.Row{Cells: header.Cells[:min(2, len(header.Cells))]}.Column("id", "name", "label") >= 0
}

// looksLikeHeader judges a first row that lacks the usual names. It is data if
// its names come again; a header if it has words above numbers, or names of columns.
func looksLikeHeader(first table.Row, rows []table.Row) bool {
	if first.Cell(0) == "" && first.Cell(1) != "" && !mostlyEmpty(rows) {
		return true // above the row numbers of R and pandas
	}
	for _, row := range rows {
		for _, name := range [...]string{row.Cell(0), row.Cell(1)} {
			if name != "" && (name == first.Cell(0) || name == first.Cell(1)) {
				return false
			}
		}
	}
	if slices.ContainsFunc(first.Cells, table.IsNumber) {
		return false
	}
	for column, name := range first.Cells {
		if numbers, words := countNumbers(rows, column, column+1); name != "" && numbers > words {
			return true
		}
	}
	_, paired := pairedEnds(first)
	return paired && len(first.Cell(0)) != 1 || strings.HasSuffix(table.Key(first.Cell(1)), "name") || isNodeHeader(first) || first.Column(sdk.WeightNames()...) >= 0
}

// countNumbers counts the cells of some columns that are numbers, and the others that are not empty.
func countNumbers(rows []table.Row, from, to int) (numbers, words int) {
	for _, row := range rows {
		for _, cell := range row.Cells[min(from, len(row.Cells)):min(to, len(row.Cells))] {
			if table.IsNumber(cell) {
				numbers++
			} else if cell != "" {
				words++
			}
		}
	}
	return numbers, words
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
