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

// Missing reports whether a cell of the current row is a missing-value mark
// without quotes. Quotes make the mark a name, as does Options.KeepNA.
func (r *Reader) Missing(column int) bool {
	if !r.isMark(string(r.Cell(column))) {
		return false
	}
	return column >= len(r.inQuotes) || !r.inQuotes[column]
}

// MissingInHeader is Missing for a cell of the header.
func (r *Reader) MissingInHeader(column int) bool {
	name := r.Header.Cell(column)
	return r.isMark(name) && !strings.Contains(r.Opening, `"`+name+`"`)
}

func (r *Reader) isMark(text string) bool {
	if !IsMissing(text) || r.keepNA {
		return false
	}
	return text != "NULL" || !r.namesInCapitals()
}

// namesInCapitals recognises the speakers of a play, among whom NULL is a name and not a database's mark.
func (r *Reader) namesInCapitals() bool {
	const shortestWord = 4 // shorter ones may be codes
	isWord := func(text string) bool {
		return len(text) >= shortestWord && !strings.ContainsFunc(text, unicode.IsDigit)
	}
	hasLower := func(text string) bool { return strings.ToUpper(text) != text }
	found := false
	for _, row := range r.Sample {
		names := row.Cells[:min(2, len(row.Cells))]
		if slices.ContainsFunc(names, hasLower) {
			return false
		}
		found = found || names[0] != "NULL" && isWord(names[0])
	}
	return found
}
