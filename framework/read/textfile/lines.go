package textfile

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"rvf/framework/read/fault"
)

// MaxLine is the longest line that is read, in bytes.
const MaxLine = 64 << 20

const chunk = 32 << 10

// Lines reads lines that end in LF, CRLF or CR, without allocating for each.
type Lines struct {
	source  io.Reader
	buffer  []byte
	ready   []byte // whole lines, checked, each ended by LF
	partial []byte // what follows ready in buffer
	number  int
	err     error
}

// NewLines reads the lines of decoded text.
func NewLines(text io.Reader) *Lines { return &Lines{source: text} }

// Next returns a line without its end. It is valid until the next call.
func (l *Lines) Next() ([]byte, bool) {
	for len(l.ready) == 0 {
		if !l.fill() {
			return nil, false
		}
	}
	end := bytes.IndexByte(l.ready, '\n')
	line := l.ready[:end]
	l.ready = l.ready[end+1:]
	l.number++
	return line, true
}

// Number returns the number of the last line given, from 1.
func (l *Lines) Number() int { return l.number }

// Buffered counts the lines that Next can give without reading.
func (l *Lines) Buffered() int { return bytes.Count(l.ready, []byte{'\n'}) }

// Err returns what ended the lines, unless it was the end of the text.
func (l *Lines) Err() error {
	if errors.Is(l.err, io.EOF) {
		return nil
	}
	return l.err
}

// Peek returns up to count of the coming lines, fewer where they pass size
// bytes, and whether they are all that is left. The result is a value, so that
// each copy reads them afresh; it is valid until l.Next is called.
func (l *Lines) Peek(count, size int) (ahead Lines, all bool) {
	end := 0
	for count > 0 && end < size && (end < len(l.ready) || l.fill()) {
		if i := bytes.IndexByte(l.ready[end:], '\n'); i >= 0 {
			end += i + 1
			count--
		}
	}
	return Lines{ready: l.ready[:end], number: l.number, err: io.EOF}, end == len(l.ready) && l.err != nil
}

// fill reads on, and reports whether it could.
func (l *Lines) fill() bool {
	if l.err != nil {
		return false
	}
	if len(l.partial) > MaxLine {
		l.err = fault.Errorf(l.lineAt(l.ready),
			"the line is longer than the limit of %d MiB; check that this is the right file", MaxLine>>20)
		return false
	}
	kept := len(l.ready)
	l.buffer = append(append(l.buffer[:0], l.ready...), l.partial...)
	held := len(l.buffer)
	l.buffer = slices.Grow(l.buffer, max(chunk, held))
	n, err := io.ReadFull(l.source, l.buffer[held:cap(l.buffer)-1])
	fresh := l.buffer[kept : held+n]
	whole := 0
	if err == nil {
		// A final CR waits for the LF that may follow it.
		whole = bytes.LastIndexAny(bytes.TrimSuffix(fresh, []byte{'\r'}), "\r\n") + 1
	} else {
		l.err = err
		if errors.Is(err, io.ErrUnexpectedEOF) {
			l.err = io.EOF
		}
		if len(fresh) > 0 && fresh[len(fresh)-1] != '\n' {
			fresh = append(fresh, '\n')
		}
		whole = len(fresh)
	}
	l.partial = fresh[whole:]
	l.ready = l.buffer[:kept+len(unifyLineEnds(fresh[:whole]))]
	l.check(kept)
	return true
}

// check cuts the ready lines before the first one past from that is not text.
func (l *Lines) check(from int) {
	if utf8.Valid(l.ready[from:]) && bytes.IndexByte(l.ready[from:], 0) < 0 {
		return
	}
	for line := range bytes.Lines(l.ready[from:]) {
		switch {
		case bytes.IndexByte(line, 0) >= 0:
			l.err = wrongEncoding(l.lineAt(l.ready[:from]),
				"the line holds a NUL byte, which text does not", "utf-16le")
		case !utf8.Valid(line):
			l.err = NotUTF8(l.lineAt(l.ready[:from]))
		default:
			from += len(line)
			continue
		}
		l.ready = l.ready[:from]
		return
	}
}

// lineAt returns the number of the line that follows the unread lines before.
func (l *Lines) lineAt(before []byte) int { return l.number + bytes.Count(before, []byte{'\n'}) + 1 }

// unifyLineEnds turns CRLF and CR into LF, in place.
func unifyLineEnds(text []byte) []byte {
	out := text[:0]
	for {
		before, after, found := bytes.Cut(text, []byte{'\r'})
		out = append(out, before...)
		if !found {
			return out
		}
		out = append(out, '\n')
		text = bytes.TrimPrefix(after, []byte{'\n'})
	}
}
