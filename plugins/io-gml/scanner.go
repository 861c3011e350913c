package iogml

import (
	"bytes"
	"html"
	"iter"

	"rvf/framework/sdk"
)

const maxDepth = 200

// scanner walks GML, which is a list of keys with values: a number, a text in
// quotes, or another list in brackets. The first fault ends every loop.
type scanner struct {
	rest  []byte
	line  int
	depth int // lists that are open
	err   error
}

// pair is a key and its value. The value of a list is "[".
type pair struct {
	key, value []byte
	isList     bool
	line       int
}

func (s *scanner) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

func (s *scanner) failf(line int, format string, args ...any) {
	s.fail(sdk.Errorf(line, format, args...))
}

// pairs visits the current list. A list within it that the loop's body does not read is skipped.
func (s *scanner) pairs() iter.Seq[pair] {
	return func(yield func(pair) bool) {
		for depth := s.depth; s.err == nil && s.depth >= depth; {
			isDirect := s.depth == depth
			key := s.token()
			switch {
			case len(key) == 0 && s.depth == 0:
				return
			case len(key) == 0:
				s.failf(s.line, "the file ends before a ] closes its list, so it is cut short; export or copy it again")
			case key[0] == ']' && s.depth > 0:
				s.depth--
			default:
				p := s.pair(key)
				if isDirect && s.err == nil && !yield(p) {
					return
				}
			}
		}
	}
}

func (s *scanner) pair(key []byte) pair {
	p := pair{key: key, line: s.line}
	p.value = s.token()
	switch {
	case !isLetter(key[0]):
		s.failf(p.line, "%.60q stands where GML has a key such as node or label; "+
			"put quotes around a text that has spaces, and check the brackets", key)
	case len(p.value) == 0 || p.value[0] == ']':
		s.failf(p.line, "%.60q has no value; give it one, with quotes around a text that has spaces", key)
	case p.value[0] == '"':
		p.value = p.value[1 : len(p.value)-1]
		if bytes.IndexByte(p.value, ';') >= 0 { // which ends &amp; and the like
			p.value = []byte(html.UnescapeString(string(p.value)))
		}
	case string(p.value) == "NAN": // NetworkX's missing value, since a name has quotes
		p.value = []byte("nan")
	case p.value[0] == '[':
		p.isList = true
		s.depth++
		if s.depth > maxDepth {
			s.failf(p.line, "lists are nested deeper than the limit of %d; check the brackets", maxDepth)
		}
	}
	return p
}

func isLetter(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c == '_' || c >= 0x80
}

// token returns a bracket, a text with its quotes, or a word. It is empty at the end.
func (s *scanner) token() []byte {
	text := s.skipBlanks()
	end := min(1, len(text))
	switch {
	case end == 0 || text[0] == '[' || text[0] == ']':
	case text[0] == '"':
		end = bytes.IndexByte(text[1:], '"') + 2
		if end < 2 {
			s.failf(s.line, `a quote (") opens here and is not closed; close or remove it`)
			return nil
		}
		s.line += bytes.Count(text[:end], []byte{'\n'})
	default:
		for end < len(text) && !endsWord(text[end]) {
			end++
		}
	}
	s.rest = text[end:]
	return text[:end]
}

func endsWord(c byte) bool { return c <= ' ' || c == '[' || c == ']' || c == '"' }

// skipBlanks passes over comments too.
func (s *scanner) skipBlanks() []byte {
	inComment := false
	for i, c := range s.rest {
		switch {
		case c == '\n':
			s.line++
			inComment = false
		case c <= ' ' || inComment:
		case c == '#':
			inComment = true
		default:
			return s.rest[i:]
		}
	}
	return nil
}
