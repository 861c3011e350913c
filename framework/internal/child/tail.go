// Package child supervises other people's programs: it keeps their last words,
// and notices when they hang or are stopped.
package child

import (
	"bytes"
	"strings"
	"sync"
	"unicode"
)

const (
	tailLines = 25
	// messageLines leaves room for a message that quotes a tail.
	messageLines = 2 * tailLines
	lineBytes    = 2000
)

// Tail keeps the end of what a program prints, in bounded memory and safe for a
// terminal. Of a Go stack dump it keeps only where the program's own code was.
// The zero value is ready, and goroutines may share it.
type Tail struct {
	// Log, if set, receives every line that is kept.
	Log func(line string)

	mu      sync.Mutex
	partial []byte
	lines   []string
	limit   int
	dropped bool
	// inDump is set within a stack dump, and located once it has given a place.
	inDump, located bool
	function        string
}

// Clean makes a program's message as safe and as short as a Tail does its output.
func Clean(text string) string {
	t := Tail{limit: messageLines}
	_, _ = t.Write([]byte(text))
	return t.String()
}

// Write implements io.Writer.
func (t *Tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for line := range bytes.Lines(data) {
		t.partial = append(t.partial, line[:min(len(line), lineBytes-len(t.partial))]...)
		if line[len(line)-1] == '\n' {
			t.endLine()
		}
	}
	return len(data), nil
}

// String returns the last lines.
func (t *Tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.endLine()
	if t.dropped {
		return "…\n" + strings.Join(t.lines, "\n")
	}
	return strings.Join(t.lines, "\n")
}

func (t *Tail) endLine() {
	line := strings.TrimRightFunc(string(t.partial), unicode.IsSpace)
	t.partial = t.partial[:0]
	line = t.condenseDump(line)
	if line == "" {
		return
	}
	line = printable(line)
	if t.Log != nil {
		t.Log(line)
	}
	t.lines = append(t.lines, line)
	if len(t.lines) > max(t.limit, tailLines) {
		t.lines, t.dropped = t.lines[1:], true
	}
}

// condenseDump returns "" for the lines of a stack dump, which names a function
// and then, after a tab, its file.
func (t *Tail) condenseDump(line string) string {
	switch {
	case strings.HasPrefix(line, "goroutine ") && strings.HasSuffix(line, "]:"), line == "runtime stack:":
		t.inDump = true
	case !t.inDump || line == "":
		return line
	case line[0] == '\t':
		if !t.located && !isMachinery(t.function) {
			t.located = true
			place, _, _ := strings.Cut(line[1:], " +0x")
			return "at " + place
		}
	case strings.HasSuffix(line, ")"), strings.HasPrefix(line, "created by "), strings.HasPrefix(line, "..."):
		t.function = line
	default:
		t.inDump, t.located = false, false
		return line
	}
	return ""
}

func isMachinery(function string) bool {
	for _, prefix := range []string{"runtime", "internal/", "panic(", "gonum.org/", "rvf/framework/sdk."} {
		if strings.HasPrefix(function, prefix) {
			return true
		}
	}
	return false
}

// printable drops colour codes, and defuses every other control character.
func printable(line string) string {
	pieces := strings.Split(line, "\x1b[")
	for i := 1; i < len(pieces); i++ {
		pieces[i] = strings.TrimPrefix(strings.TrimLeft(pieces[i], "0123456789;"), "m")
	}
	line = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, strings.Join(pieces, ""))
	return strings.ReplaceAll(line, "goroutine ", "thread ")
}

// Quote puts a program's output, if any, under a message. A published result keeps only a message's first line.
func Quote(output string) string {
	if output == "" {
		return ""
	}
	return "\n  It printed:\n    " + strings.ReplaceAll(output, "\n", "\n    ")
}
