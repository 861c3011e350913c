package iocsv

import (
	"slices"
	"strings"

	"rvf/framework/read/table"
	"rvf/framework/sdk"
)

// directionColumn says which edges are directed, as Gephi's Type does.
type directionColumn struct {
	column int
	flags  bool // it may hold true and false
	// The last cell and its meaning, which the next row usually repeats.
	last     string
	directed bool
}

// findDirection reads what the file declares in a comment or in a column.
func (e *edgeList) findDirection() {
	for _, comment := range e.Preamble {
		words := strings.Fields(strings.ToLower(comment))
		switch {
		case isKONECT(words, "asym") || isSNAP(words, "directed"):
			e.network.Directed, e.declared = true, true
		case isKONECT(words, "sym") || isSNAP(words, "undirected"):
			e.declared = true
		case isKONECT(words, "bip"):
			e.twoKinds, e.declared = true, true
		}
	}
	for _, name := range [...]string{"type", "edgetype", "direction", "directed", "typ", "tipo", "тип", "类型", "タイプ"} {
		column := e.Header.Column(name)
		if column >= 0 && column != e.source && column != e.target && e.declaresDirection(column, name) {
			e.direction, e.declared = &directionColumn{column: column, flags: name == "directed"}, true
			break
		}
	}
}

// isKONECT recognises a first line such as "% asym positive".
func isKONECT(words []string, format string) bool {
	return len(words) > 0 && len(words) <= 2 && words[0] == format
}

// isSNAP recognises a first line such as "# Directed graph: Wiki-Vote.txt" or "# Directed citation network".
func isSNAP(words []string, direction string) bool {
	namesNetwork := func(word string) bool {
		return strings.HasPrefix(word, "graph") || strings.HasPrefix(word, "network")
	}
	return len(words) > 1 && words[0] == direction && slices.ContainsFunc(words[1:], namesNetwork)
}

// declaresDirection tells a column of directions from a Type column of other words, such as friend and foe.
func (e *edgeList) declaresDirection(column int, name string) bool {
	words := distinct(e.Sample, column)
	isKnown := func(word string) bool {
		_, ok := parseDirection(word, name == "directed")
		return ok
	}
	switch {
	case slices.ContainsFunc(words, isKnown):
		return true
	case len(words) == 0 || e.options["directed"] != nil:
		return false
	case name == "direction" || name == "directed":
		return true
	}
	// Gephi writes its third column in the user's language.
	return len(words) == 1 && column == 2 && slices.Equal(e.Header.Cells[:3], []string{"Source", "Target", "Type"})
}

func (e *edgeList) readDirection() error {
	d := e.direction
	if cell := e.Cell(d.column); string(cell) != d.last {
		directed, ok := parseDirection(string(cell), d.flags)
		if !ok && len(cell) > 0 && e.options["directed"] == nil {
			return sdk.Errorf(e.Line, "%s in the column %s is no direction that rvf knows; "+
				"write Directed or Undirected, or set the option directed to true or false",
				quote(string(cell)), quote(e.Header.Cells[d.column]))
		}
		d.last, d.directed = string(cell), directed
	}
	e.network.SetDirected(d.directed)
	return nil
}

// The word "directed" in Gephi's languages, without its ending, and the prefixes that deny it.
const (
	directedStems = "directed orienté orientat orientad orientovan dirigé dirigid direcionad gerichtet gericht " +
		"ориентированн направленн skierowan irányított yönlü"
	negations = "un non no não nao nicht ne не nie on"
)

// parseDirection reads Gephi's words and, as flags, true and false.
func parseDirection(text string, flags bool) (directed, ok bool) {
	word := table.Key(text)
	switch word {
	case "true", "yes", "1":
		return flags, flags
	case "false", "no", "0":
		return false, flags
	case "有向", "有向的":
		return true, true
	case "mutual", "无向", "无向的", "無向", "irányítatlan", "yönsüz":
		return false, true
	}
	for stem := range strings.FieldsSeq(directedStems) {
		const longestEnding = 4 // bytes
		prefix, ending, found := strings.Cut(word, stem)
		if found && len(ending) <= longestEnding {
			return prefix == "", prefix == "" || slices.Contains(strings.Fields(negations), prefix)
		}
	}
	return false, false
}
