package table

import (
	"slices"
	"strings"
	"unicode"
)

// IsMissing reports whether text is a mark that programs write for a missing
// value. Letter case counts, because Nan and Na are names.
func IsMissing(text string) bool {
	switch text {
	case "NA", "<NA>", "N/A", "n/a", "nan", "NaN", "null", "NULL", `\N`,
		"#N/A", "#NA", "#NV", "#N/D", "#N/B", "#Н/Д", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!":
		return true
	}
	return false
}

// startsMark has the first bytes of those marks. It spares nearly every cell the comparison.
var startsMark = [256]bool{'N': true, 'n': true, '<': true, '#': true, '\\': true}

// Missing reports whether a cell of the current row is a missing-value mark
// without quotes. Quotes make the mark a name, as does Options.KeepNA.
func (r *Reader) Missing(column int) bool {
	cell := r.Cell(column)
	if len(cell) == 0 || !startsMark[cell[0]] || !r.isMark(string(cell)) {
		return false
	}
	return column >= len(r.inQuotes) || !r.inQuotes[column]
}

// MissingInHeader is Missing for a cell of the header.
func (r *Reader) MissingInHeader(column int) bool {
	name := r.Header.Cell(column)
	return r.isMark(name) && !strings.Contains(r.Opening, `"`+name+`"`)
}

func (r *Reader) isMark(text string) bool { return IsMissingName(text, r.namesInCapitals) && !r.keepNA }

func (r *Reader) namesInCapitals() bool {
	var names []string
	for _, row := range r.Sample {
		names = append(names, row.Cells[:min(2, len(row.Cells))]...)
	}
	return AreInCapitals(names)
}

// IsMissingName is IsMissing, except that NULL is a name where the other names are in capitals.
func IsMissingName(text string, inCapitals func() bool) bool {
	return IsMissing(text) && (text != "NULL" || !inCapitals())
}

// AreInCapitals recognises names written as the speakers of a play are.
func AreInCapitals(names []string) bool {
	const shortestWord = 4 // shorter ones may be codes
	isWord := func(name string) bool {
		return len(name) >= shortestWord && !IsMissing(name) && !strings.ContainsFunc(name, unicode.IsDigit)
	}
	hasLower := func(name string) bool { return strings.ToUpper(name) != name }
	return !slices.ContainsFunc(names, hasLower) && slices.ContainsFunc(names, isWord)
}
