package table

import (
	"bytes"
	"slices"

	"rvf/framework/read/fault"
	"rvf/framework/read/textfile"
)

// MaxColumns is the most cells in a row.
const MaxColumns = 1 << 20

// scanner splits lines into cells as RFC 4180 does, but allows blanks around
// quotes. It stands in for encoding/csv, which refuses those, cannot split on
// runs of blanks, and allocates for each row.
type scanner struct {
	lines     *textfile.Lines
	separator byte // ' ' stands for any run of blanks
	// Cells are those of the current row, trimmed, and valid until the next.
	Cells [][]byte
	// Line is where the current row starts.
	Line       int
	comment    bool
	dictionary []byte // the last cell, if it is one
	quoted     []byte // the cells of a row with quotes
	inQuotes   []bool // which of them had quotes
	err        error
}

// scan moves to the next row that is not empty, which may be a comment.
func (s *scanner) scan() bool {
	for s.err == nil {
		line, ok := s.lines.Next()
		if !ok {
			s.err = s.lines.Err()
			return false
		}
		s.Line = s.lines.Number()
		s.comment = len(line) > 0 && isMarker(line[0]) && s.isComment(line)
		if s.comment {
			line = bytes.ReplaceAll(bytes.TrimLeft(line, "#%"), []byte{'"'}, nil)
		}
		s.split(line)
		for _, cell := range s.Cells {
			if len(cell) > 0 {
				return s.err == nil
			}
		}
	}
	return false
}

func isMarker(c byte) bool { return c == '#' || c == '%' || c == '`' }

// isComment tells "# a remark" and a code fence from a row that starts with a
// hashtag, a word piece such as ##ed, or a column named "#".
func (s *scanner) isComment(line []byte) bool {
	if line[0] == '`' {
		return bytes.HasPrefix(line, []byte("```"))
	}
	if rest := bytes.TrimLeft(line, "#%"); len(rest) == 0 || rest[0] == ' ' {
		return true
	}
	return s.separator != 0 && bytes.IndexByte(line, s.separator) < 0 && bytes.IndexByte(line, '\t') < 0
}

// split keeps a Python dictionary at the end of a line whole, as NetworkX writes one without quotes.
func (s *scanner) split(line []byte) {
	s.dictionary = s.dictionary[:0]
	if len(line) > 0 && line[len(line)-1] == '}' {
		start := bytes.Index(line, []byte("{'"))
		if start < 0 && bytes.HasSuffix(line, []byte("{}")) {
			start = len(line) - len("{}")
		}
		if start >= 0 {
			for start > 0 && !s.separates(line[start-1]) {
				start--
			}
			s.dictionary = append(s.dictionary, trim(line[start:])...)
			if start == 0 {
				s.Cells, s.inQuotes = append(s.Cells[:0], s.dictionary), s.inQuotes[:0]
				return
			}
			line = line[:start-1]
		}
	}
	if len(line) >= MaxColumns || !s.splitPlain(line) {
		s.splitQuoted(line)
	}
	if len(s.dictionary) > 0 {
		s.Cells = append(s.Cells, s.dictionary)
	}
}

// splitPlain splits a line unless it holds a quote or, where blanks separate the cells, anything but single spaces.
func (s *scanner) splitPlain(line []byte) bool {
	cells, start, separator := s.Cells[:0], 0, s.separator
	for i, c := range line {
		switch c {
		case separator:
			cells = append(cells, line[start:i])
			start = i + 1
		case '"':
			return false
		}
	}
	cells = append(cells, line[start:])
	if separator == ' ' && (bytes.IndexByte(line, '\t') >= 0 || slices.ContainsFunc(cells, isEmpty)) {
		return false
	}
	for i, cell := range cells {
		// Only printable ASCII at both ends rules out every kind of blank.
		if len(cell) > 0 && (cell[0]-'!' > '~'-'!' || cell[len(cell)-1]-'!' > '~'-'!') {
			cells[i] = trim(cell)
		}
	}
	s.Cells, s.inQuotes = cells, s.inQuotes[:0]
	return true
}

func isEmpty(cell []byte) bool { return len(cell) == 0 }

// trim also drops the byte-order mark that joining files leaves in a cell.
func trim(cell []byte) []byte { return bytes.TrimSpace(bytes.TrimPrefix(cell, []byte("\ufeff"))) }

// splitQuoted splits any line, more slowly.
func (s *scanner) splitQuoted(rest []byte) {
	s.Cells, s.quoted, s.inQuotes = s.Cells[:0], s.quoted[:0], s.inQuotes[:0]
	for s.err == nil {
		start, closed := len(s.quoted), false
		rest = s.skipBlanks(rest)
		if len(rest) > 0 && rest[0] == '"' {
			rest, closed = s.unquote(rest)
		}
		if !closed {
			end := 0
			for end < len(rest) && !s.separates(rest[end]) {
				end++
			}
			s.quoted, rest = append(s.quoted[:start], rest[:end]...), rest[end:]
		}
		s.Cells = append(s.Cells, trim(s.quoted[start:]))
		s.inQuotes = append(s.inQuotes, closed)
		if len(rest) == 0 || s.separator == ' ' && len(s.skipBlanks(rest)) == 0 {
			return
		}
		rest = rest[1:]
		if len(s.Cells) == MaxColumns {
			s.err = fault.Errorf(s.Line, "the row has more than the limit of %d cells; "+
				"check that this is the right file", MaxColumns)
		}
	}
}

// unquote appends the quoted cell that starts text, and returns what follows it.
// If the quotes are only part of the cell, as in `"Mad" Max`, it returns text and false.
func (s *scanner) unquote(text []byte) (rest []byte, closed bool) {
	rest = text[1:]
	firstLine, escapes := s.lines.Number(), false
	for {
		before, after, found := bytes.Cut(rest, []byte{'"'})
		s.quoted = append(s.quoted, before...)
		switch next := s.skipBlanks(after); {
		case !found:
			s.quoted = append(s.quoted, '\n')
			rest, found = s.lines.Next()
			if found && len(s.quoted) < textfile.MaxLine {
				continue
			}
		case bytes.HasSuffix(before, []byte{'\\'}) && (escapes && len(after) > 0 || s.followsEscape(after)):
			s.quoted[len(s.quoted)-1], rest, escapes = '"', after, true
			continue
		case len(after) > 0 && after[0] == '"':
			s.quoted, rest = append(s.quoted, '"'), after[1:]
			continue
		case len(after) > 0 && s.separates(after[0]):
			return after, true
		case len(next) == 0 || s.separates(next[0]):
			return next, true
		case s.lines.Number() == firstLine:
			return text, false
		}
		s.err = s.lines.Err()
		if s.err == nil {
			s.err = fault.Errorf(firstLine, `a quote (") opens here and is not closed; close or remove it`)
		}
		return nil, true
	}
}

// followsEscape tells R's \" from a backslash before a closing or a doubled quote, by the text after it.
func (s *scanner) followsEscape(after []byte) bool {
	endsCell := func(text []byte) bool { return len(text) == 0 || s.separates(text[0]) }
	if rest, doubled := bytes.CutPrefix(after, []byte{'"'}); doubled {
		return endsCell(rest)
	}
	return !endsCell(after)
}

func (s *scanner) separates(c byte) bool { return c == s.separator || s.separator == ' ' && c == '\t' }

func (s *scanner) skipBlanks(text []byte) []byte {
	for len(text) > 0 && (text[0] == ' ' || text[0] == '\t' && s.separator != '\t') {
		text = text[1:]
	}
	return text
}

// row copies the current row.
func (s *scanner) row() Row {
	cells := make([]string, len(s.Cells))
	for i, cell := range s.Cells {
		cells[i] = string(cell)
	}
	return Row{s.Line, cells}
}
