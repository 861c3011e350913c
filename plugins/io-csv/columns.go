package iocsv

import (
	"slices"
	"strings"

	"rvf/framework/read/table"
	"rvf/framework/sdk"
)

// endNames are the usual names of an edge's two ends, as keys.
var endNames = [...][2]string{
	{"source", "target"}, {"from", "to"}, {"level0", "level1"},
	{"src", "dst"}, {"src", "dest"}, {"src", "tgt"}, {"src", "trg"},
	{"source", "destination"}, {"origin", "destination"}, {"sender", "receiver"}, {"sender", "recipient"},
	{"speaker", "addressee"}, {"speaker", "listener"}, {"ego", "alter"},
	{"pre", "post"}, {"presynaptic", "postsynaptic"},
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
			source, target = find(ends[0], givenSource), find(ends[1], givenTarget)
			if source >= 0 && target >= 0 {
				return source, target, true
			}
		}
	}
	return -1, -1, false
}

// pairedEnds finds neighbouring columns named as a pair: node1 and node2,
// "Character A" and "Character B", u and v.
func pairedEnds(header table.Row) (source int, found bool) {
	keys := keysOf(header.Cells)
	for i := range len(keys) - 1 {
		for _, pair := range [...][2]string{{"1", "2"}, {"0", "1"}, {"a", "b"}, {"i", "j"}, {"u", "v"}, {"x", "y"}} {
			stem, ok := strings.CutSuffix(keys[i], pair[0])
			if ok && keys[i+1] == stem+pair[1] && !table.IsNumber(header.Cells[i]) {
				return i, true
			}
		}
	}
	return 0, false
}

// findEnds settles whether there is a header, and which columns hold the ends.
func (e *edgeList) findEnds() error {
	if e.Header.Cells != nil {
		e.source, e.target, _ = namedEnds(e.Header, e.options)
		if e.source == e.target {
			return sdk.Errorf(e.Header.Line, "the source and the target are both the column %q; name two columns",
				e.Header.Cells[e.source])
		}
		return nil
	}
	if source, target := e.options.String("source"), e.options.String("target"); source != "" || target != "" {
		return sdk.Errorf(e.Sample[0].Line, "no header has the columns that the options source (%q) and "+
			"target (%q) name; the first row holds %s", source, target, list(e.Sample[0].Cells))
	}
	if e.options["header"] == false {
		return e.withoutHeader()
	}
	e.SkipTitles(bandsAboveHeader(e.Sample))
	first, rows, affirmed := e.Sample[0], e.Sample[1:], e.options.Bool("header")
	if isUnnamedHeader(first) && len(rows) > 0 {
		if affirmed || first.Cell(0) == "" || !mostlyNumbers(rows, 0, 1) {
			e.SkipTitles(1)
			return nil
		}
		if first.Width() > 2 && e.Separator == "comma" {
			return sdk.Errorf(first.Line, "the row 0,1,2 may be an edge or the header that pandas writes; "+
				"name the columns source,target,weight, or set the option header to true or false")
		}
	}
	if affirmed || looksLikeHeader(first, rows) {
		return e.belowUnusualHeader()
	}
	return e.withoutHeader()
}

// isUnnamedHeader recognises what pandas writes above columns, or a stacked matrix, that have no names.
func isUnnamedHeader(row table.Row) bool {
	return numbersColumns(row) || slices.Equal(row.Cells, []string{"", "", "0"})
}

// bandsAboveHeader counts the rows that group the columns of a header, as NodeXL's "Visual Properties" does.
func bandsAboveHeader(rows []table.Row) int {
	const most = 3
	for i, row := range rows[:min(most+1, len(rows))] {
		if row.Cell(0) == "" && row.Cell(1) == "" {
			continue
		}
		if i > 0 && looksLikeHeader(row, rows[i+1:]) {
			return i
		}
		break
	}
	return 0
}

// withoutHeader takes the first two columns for the ends, unless the second names a relation, as in "11 pp 12".
func (e *edgeList) withoutHeader() error {
	switch e.options.String("layout") {
	case "sif":
		e.target = 2
		if e.Sample[0].Width() > 3 {
			return sdk.Errorf(e.Sample[0].Line, "the row has several targets; write one target a row")
		}
	case "":
		if hasRelations(e.Sample) {
			return sdk.Errorf(e.Sample[0].Line, "%s in the second column may be a node, or the relation between the "+
				"first and the third; set the option layout to edges for a node, or to sif for a relation",
				quote(e.Sample[0].Cell(1)))
		}
	}
	return nil
}

// hasRelations reports whether the second column has words of its own between two columns of one kind.
func hasRelations(rows []table.Row) bool {
	if rows[0].Width() < 3 || mostlyNumbers(rows, 1, 2) || shareNames(rows, 0, 1) {
		return false
	}
	betweenNumbers := mostlyNumbers(rows, 0, 1) && mostlyNumbers(rows, 2, 3)
	fewWords := len(distinct(rows, 1)) <= max(1, len(rows)/3)
	return shareNames(rows, 0, 2) || betweenNumbers && fewWords
}

// belowUnusualHeader takes the first row for a header, though it does not name the ends in a usual way.
func (e *edgeList) belowUnusualHeader() error {
	e.TakeHeader()
	if len(e.Sample) == 0 {
		return noRows()
	}
	e.guessedHeader = true
	source, paired := pairedEnds(e.Header)
	if !paired {
		source = slices.IndexFunc(e.Header.Cells, func(name string) bool { return name != "" })
	}
	e.source, e.target = source, source+1
	switch {
	case len(e.Header.Cells) <= e.target:
	case paired || e.options.Bool("header"):
		return nil
	case isNodeHeader(e.Header):
		return sdk.Errorf(e.Header.Line, "with the columns %s this is a table of nodes, not a network; "+
			"give the edge list as the path and this file under nodes, "+
			"or name the columns of an edge's ends in the options source and target", list(e.Header.Cells))
	case shareNames(e.Sample, e.source, e.target):
		return nil
	}
	return sdk.Errorf(e.Header.Line, "the columns %s do not show where edges start and end; "+
		"rename two of them source and target, or name them in the options source and target; "+
		"a table of nodes or of aliases belongs under nodes or aliases; "+
		"a matrix needs its names in its first row and column, with an empty corner", list(e.Header.Cells))
}

func isNodeHeader(header table.Row) bool {
	firstTwo := table.Row{Cells: header.Cells[:min(2, len(header.Cells))]}
	return firstTwo.Column("id", "name", "label") >= 0
}

// looksLikeHeader judges a first row that lacks the usual names. It is data if
// its names come again; a header if it has words above numbers, or names of columns.
func looksLikeHeader(first table.Row, rows []table.Row) bool {
	if first.Cell(0) == "" && first.Cell(1) != "" && fillsFirstColumn(rows) {
		return true // above the row numbers of R and pandas
	}
	if endsComeAgain(first, rows) || isDictionary(first.Cell(len(first.Cells)-1)) {
		return false
	}
	_, paired := pairedEnds(first)
	if slices.ContainsFunc(first.Cells, table.IsNumber) {
		isStacked := len(first.Cells) == 3 && first.Cell(2) == "0" // pandas names a column 0
		return isStacked && paired
	}
	for column, name := range first.Cells {
		if numbers, words := countNumbers(rows, column, column+1); !isBlank(name) && numbers > words {
			return true
		}
	}
	switch {
	case paired && len(first.Cell(0)) != 1:
		return true
	case strings.HasSuffix(table.Key(first.Cell(1)), "name"):
		return true
	}
	return isNodeHeader(first) || first.Column(sdk.WeightNames()...) >= 0
}

func endsComeAgain(first table.Row, rows []table.Row) bool {
	isEnd := func(name string) bool { return name != "" && (name == first.Cell(0) || name == first.Cell(1)) }
	return slices.ContainsFunc(rows, func(row table.Row) bool { return isEnd(row.Cell(0)) || isEnd(row.Cell(1)) })
}
