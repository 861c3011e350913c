package iocsv

import (
	"strings"

	"rvf/framework/sdk"
)

// isDictionary recognises the last cell of NetworkX's write_edgelist, as {'weight': 3}.
func isDictionary(cell string) bool {
	return cell == "{}" || strings.HasPrefix(cell, "{'") && strings.HasSuffix(cell, "}")
}

// readDictionary makes an attribute of each key in the row's third cell.
func (e *edgeList) readDictionary() error {
	n, text := &e.network, string(e.Cell(2))
	if !isDictionary(text) {
		return sdk.Errorf(e.Line, "%s is not a dictionary such as {'weight': 3}, as on the first row; correct it",
			quote(text))
	}
	for rest := text[1 : len(text)-1]; rest != ""; {
		var key, value string
		key, rest = cutOutsideBrackets(rest, ':')
		value, rest = cutOutsideBrackets(rest, ',')
		attribute := n.Attribute(strings.Trim(key, `'" `))
		if attribute >= sdk.MaxAttributes {
			return sdk.Errorf(e.Line, "the edges have more than %d attributes; remove some", sdk.MaxAttributes)
		}
		value = strings.TrimSpace(value)
		if strings.HasPrefix(value, "np.") { // NumPy 2 writes np.float64(2.5)
			_, value, _ = strings.Cut(strings.TrimSuffix(value, ")"), "(")
		}
		if value != "None" {
			n.SetText(attribute, strings.Trim(value, `'"`))
		}
	}
	return nil
}

// cutOutsideBrackets cuts Python's text at the first mark that is in no string or bracket.
func cutOutsideBrackets(text string, mark byte) (before, after string) {
	var depth int
	var inString byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == inString:
			inString = 0
		case inString != 0:
		case c == '\'' || c == '"':
			inString = c
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		case c == mark && depth == 0:
			return text[:i], text[i+1:]
		}
	}
	return text, ""
}
