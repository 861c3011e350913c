package iojson

import (
	"bytes"
	"errors"
	"io"
	"iter"

	"github.com/go-json-experiment/json/jsontext"

	"rvf/framework/sdk"
)

// scanner walks JSON and knows its line. The first fault ends every loop.
type scanner struct {
	text    []byte
	decoder *jsontext.Decoder
	counted int // bytes whose lines are counted
	lines   int
	err     error
}

func newScanner(text []byte) scanner {
	text = quoteNonFinite(text)
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true))
	return scanner{text: text, decoder: decoder}
}

// quoteNonFinite makes texts of NaN and Infinity, which Python writes although JSON has no such values.
func quoteNonFinite(text []byte) []byte {
	if !bytes.Contains(text, []byte("NaN")) && !bytes.Contains(text, []byte("Infinity")) {
		return text
	}
	var quoted []byte
	copied, inString := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case !inString && (c == 'N' || c == 'I' || c == '-'):
			for _, word := range []string{"NaN", "Infinity", "-Infinity"} {
				if bytes.HasPrefix(text[i:], []byte(word)) {
					quoted = append(append(quoted, text[copied:i]...), `"`+word+`"`...)
					copied = i + len(word)
					i = copied - 1
				}
			}
		}
	}
	return append(quoted, text[copied:]...)
}

// line returns the line of what was read last.
func (s *scanner) line() int { return s.lineAt(int(s.decoder.InputOffset())) }

func (s *scanner) lineAt(offset int) int {
	offset = min(max(offset, s.counted), len(s.text))
	s.lines += bytes.Count(s.text[s.counted:offset], []byte{'\n'})
	s.counted = offset
	return s.lines + 1
}

func (s *scanner) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

func (s *scanner) failf(line int, format string, args ...any) {
	s.fail(sdk.Errorf(line, format, args...))
}

// check reports whether the decoder could read on.
func (s *scanner) check(err error) bool {
	if err == nil {
		return s.err == nil
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		s.failf(s.lineAt(len(s.text)), "the JSON is empty or cut short; export or copy it again")
	} else if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		s.failf(s.lineAt(int(syntax.ByteOffset)), "this is not valid JSON (%v); correct it, or export the file again",
			syntax.Err)
	}
	s.fail(err)
	return false
}

// next tells what comes next by its first character, as '{'.
func (s *scanner) next() jsontext.Kind { return s.decoder.PeekKind() }

// bracket reads the start or the end of a list or an object.
func (s *scanner) bracket() bool {
	_, err := s.decoder.ReadToken()
	return s.check(err)
}

// keys visits the object that comes next. The loop's body must read each value.
func (s *scanner) keys() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for s.bracket(); s.err == nil && s.next() != '}'; {
			key, _ := s.value()
			if s.err == nil && !yield(key) {
				return
			}
		}
		s.bracket()
	}
}

// value reads any value: a text without its quotes, null as nothing, and all else as it is written.
func (s *scanner) value() (text []byte, kind jsontext.Kind) {
	raw, err := s.decoder.ReadValue()
	if !s.check(err) {
		return nil, 0
	}
	kind = raw.Kind()
	end := int(s.decoder.InputOffset())
	text = s.text[end-len(raw) : end] // which, unlike raw, stays valid
	switch {
	case kind == 'n':
		return nil, kind
	case kind != '"':
		return text, kind
	case bytes.IndexByte(text, '\\') < 0:
		return text[1 : len(text)-1], kind
	}
	text, err = jsontext.AppendUnquote(nil, text)
	s.check(err)
	return text, kind
}

// end checks that nothing follows the first value.
func (s *scanner) end() {
	if s.err != nil {
		return
	}
	if _, err := s.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		s.failf(s.line(), "more follows the end of the JSON; keep one network in each file")
	}
}
