package table

import "strings"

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
	if r.keepNA || !IsMissing(string(r.Cell(column))) {
		return false
	}
	return column >= len(r.inQuotes) || !r.inQuotes[column]
}

// MissingInHeader is Missing for a cell of the header.
func (r *Reader) MissingInHeader(column int) bool {
	name := r.Header.Cell(column)
	return !r.keepNA && IsMissing(name) && !strings.Contains(r.Opening, `"`+name+`"`)
}
