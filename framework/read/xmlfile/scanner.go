package xmlfile

import (
	"bytes"
	"context"
	"errors"
	"io"
	"iter"
	"unicode/utf8"

	"github.com/orisano/gosax"

	"rvf/framework/read/fault"
	"rvf/framework/read/textfile"
)

// Limits on a document.
const (
	MaxDepth = 200              // elements within elements
	MaxToken = textfile.MaxLine // bytes in one tag, text or comment
)

const (
	bufferSize       = 64 << 10
	maxTagAttributes = 256
)

// Scanner walks an XML document. gosax finds the tags, some ten times faster
// than encoding/xml; Scanner adds the checks that it leaves out, and line
// numbers. The first fault ends every loop. It never loads an external entity.
type Scanner struct {
	// Line is where the current element starts.
	Line int

	ctx        context.Context
	events     *gosax.Reader
	source     *meter
	line       int
	open       []byte // the names of the open elements, end to end
	starts     []int  // of each name in open
	empty      bool   // the current tag closes itself
	attributes []gosax.Attribute
	text       []byte
	textDepth  int // of the deepest element whose text is wanted, or 0
	tags       int
	err        error
}

// meter stops a token that outgrows MaxToken, and fills each buffer as gosax expects.
type meter struct {
	io.Reader
	pending int
}

var errLongToken = errors.New("long token")

func (m *meter) Read(p []byte) (int, error) {
	if m.pending > MaxToken {
		return 0, errLongToken
	}
	n, err := io.ReadFull(m.Reader, p)
	m.pending += n
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = io.EOF
	}
	return n, err
}

func newScanner(ctx context.Context, text io.Reader) *Scanner {
	source := &meter{Reader: text}
	return &Scanner{ctx: ctx, source: source, events: gosax.NewReaderSize(source, bufferSize), line: 1}
}

// Failf records a fault in the current element, unless there is one already.
func (s *Scanner) Failf(format string, args ...any) { s.Fail(fault.Errorf(s.Line, format, args...)) }

// Fail records a fault, unless there is one already.
func (s *Scanner) Fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// Children visits the elements directly within the current one, by their names
// without a prefix. What the loop's body does not read of a child is skipped.
func (s *Scanner) Children() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for depth := len(s.starts); s.next(depth); {
			if len(s.starts) == depth+1 && !yield(s.name()) {
				return
			}
		}
	}
}

// Find moves to the first element with one of these names at any depth within
// the current one, and reports whether there is any.
func (s *Scanner) Find(names ...string) bool {
	for depth := len(s.starts); s.next(depth); {
		for _, name := range names {
			if string(s.name()) == name {
				return true
			}
		}
	}
	return false
}

// Text reads the current element to its end, and returns its own text, trimmed.
// The text is valid until the next call.
func (s *Scanner) Text() []byte { return bytes.TrimSpace(s.UntrimmedText()) }

// UntrimmedText is Text with the blanks around it.
func (s *Scanner) UntrimmedText() []byte {
	s.text, s.textDepth = s.text[:0], len(s.starts)
	for depth := len(s.starts); s.next(depth); {
	}
	s.textDepth = 0
	return s.text
}

// Attribute returns an attribute of the current tag, or nil. It is valid until the Scanner moves.
func (s *Scanner) Attribute(name string) []byte {
	for _, a := range s.attributes {
		if string(a.Key) == name {
			return a.Value
		}
	}
	return nil
}

// PrefixedAttribute is Attribute for a name under any prefix, as id in r:id.
func (s *Scanner) PrefixedAttribute(name string) []byte {
	for _, a := range s.attributes {
		if _, local, _ := bytes.Cut(a.Key, []byte{':'}); string(local) == name {
			return a.Value
		}
	}
	return nil
}

func (s *Scanner) name() []byte {
	name := s.innermost()
	return name[bytes.IndexByte(name, ':')+1:]
}

func (s *Scanner) innermost() []byte { return s.open[s.starts[len(s.starts)-1]:] }

// next moves to the next start tag, unless the element open at depth ends first.
func (s *Scanner) next(depth int) bool {
	if s.empty {
		s.empty = false
		s.pop()
	}
	for s.err == nil && len(s.starts) >= depth {
		event, err := s.events.Event()
		s.source.pending = 0
		if err != nil || event.Type() == gosax.EventEOF {
			s.end(err)
			return false
		}
		line, raw := s.line, event.Bytes
		s.advance(raw)
		switch event.Type() {
		case gosax.EventStart:
			s.Line = line
			s.push(raw)
			return s.err == nil
		case gosax.EventEnd:
			s.close(raw, line)
		case gosax.EventText:
			if s.textDepth >= len(s.starts) && s.textDepth > 0 {
				s.text = append(s.text, s.unescape(raw, line)...)
			}
		case gosax.EventCData:
			if s.textDepth >= len(s.starts) && s.textDepth > 0 {
				s.text = append(s.text, bytes.TrimPrefix(raw[:len(raw)-len("]]>")], []byte("<![CDATA["))...)
			}
		}
		if len(s.text) > MaxToken {
			s.end(errLongToken)
		}
	}
	return false
}

// advance counts the lines of a token and checks its encoding.
func (s *Scanner) advance(raw []byte) {
	if !utf8.Valid(raw) {
		s.Fail(textfile.NotUTF8(s.line))
	}
	s.line += bytes.Count(raw, []byte{'\n'})
	if bytes.IndexByte(raw, '\r') >= 0 {
		s.line += bytes.Count(raw, []byte{'\r'}) - bytes.Count(raw, []byte("\r\n"))
	}
}

func (s *Scanner) end(err error) {
	_, isExplained := errors.AsType[*fault.Error](err)
	switch {
	case isExplained:
		s.Fail(err)
	case errors.Is(err, errLongToken):
		s.Fail(fault.Errorf(s.line, "a tag or a text is longer than the limit of %d MiB; "+
			"export the network without embedded pictures", MaxToken>>20))
	case err != nil && !errors.Is(err, io.EOF):
		s.malformed(s.line, "%v", err)
	case len(s.starts) > 0:
		s.Fail(fault.Errorf(s.line, "the file ends inside <%.60s>, so it is cut short; export or copy it again",
			s.innermost()))
	case err != nil:
		s.malformed(s.line, "a tag is not closed")
	}
}

func (s *Scanner) push(tag []byte) {
	if len(s.starts) == MaxDepth {
		s.Failf("elements are nested deeper than the limit of %d; export the network without its hierarchy", MaxDepth)
		return
	}
	s.tags++
	if s.tags%4096 == 0 {
		s.Fail(s.ctx.Err())
	}
	name, rest := gosax.Name(tag)
	s.starts, s.open = append(s.starts, len(s.open)), append(s.open, name...)
	s.empty, s.attributes = tag[len(tag)-2] == '/', s.attributes[:0]
	// A < here is most often a tag that a missing quote or > has swallowed.
	broken := len(name) == 0 || bytes.IndexByte(tag[1:], '<') >= 0
	for len(rest) > 0 && !broken {
		a, after, err := gosax.NextAttribute(rest)
		if a.Key == nil && err == nil {
			break
		}
		unquoted := err != nil || len(a.Value) < 2
		repeated := s.Attribute(string(a.Key)) != nil
		broken = unquoted || repeated || len(s.attributes) == maxTagAttributes
		if !broken {
			a.Value = s.unescape(a.Value[1:len(a.Value)-1], s.Line)
			s.attributes, rest = append(s.attributes, a), after
		}
	}
	if broken {
		s.malformed(s.Line, `the tag <%.60s> needs its attributes once each, as name="value", with &lt; for <`, name)
	}
}

func (s *Scanner) close(tag []byte, line int) {
	switch name := bytes.TrimSpace(tag[2 : len(tag)-1]); {
	case len(s.starts) == 0:
		s.malformed(line, "%.60s closes nothing", tag)
	case !bytes.Equal(name, s.innermost()):
		s.malformed(line, "%.60s comes where <%.60s> is still open", tag, s.innermost())
	default:
		s.pop()
	}
}

func (s *Scanner) pop() {
	last := len(s.starts) - 1
	s.open, s.starts = s.open[:s.starts[last]], s.starts[:last]
}

func (s *Scanner) unescape(raw []byte, line int) []byte {
	text, err := gosax.Unescape(raw)
	if err != nil {
		s.malformed(line, "an & must start &amp;, &lt;, &gt;, &quot;, &apos; or a character's number")
	}
	return text
}

func (s *Scanner) malformed(line int, format string, args ...any) {
	s.Fail(fault.Errorf(line, "the XML is not well formed: "+format+"; correct it, or export the file again", args...))
}
