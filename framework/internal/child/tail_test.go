package child

import (
	"fmt"
	"runtime/debug"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestTailKeepsTheEnd(t *testing.T) {
	var tail Tail
	for i := range 1000 {
		_, _ = fmt.Fprintf(&tail, "line %d\r\n", i)
	}
	_, _ = fmt.Fprint(&tail, "\x1b[1;31mno end\x1b[0m")
	if got := tail.String(); !strings.HasPrefix(got, "…\nline 976\n") || !strings.HasSuffix(got, "line 999\nno end") {
		t.Errorf("got %q", got)
	}
}

func TestLongDumpKeepsItsCause(t *testing.T) {
	got := Clean("panic: why\n\n" + strings.Repeat(string(debug.Stack())+"\n", 100) + "afterwards")
	lines := strings.Split(got, "\n")
	if len(lines) != 3 || lines[0] != "panic: why" || !strings.Contains(lines[1], "tail_test.go:") ||
		lines[2] != "afterwards" {
		t.Errorf("got %q", got)
	}
}

func FuzzClean(f *testing.F) {
	f.Add("goroutine 1 [running]:\nmain.f()\n\t/a.go:1 +0x1\n\x1b]0;x\a\xff\u009b")
	f.Add("goroutine\tx gorou\x1b[0mtine y")
	f.Fuzz(func(t *testing.T, text string) {
		got := Clean(text)
		if !utf8.ValidString(got) || strings.ContainsFunc(got, func(r rune) bool {
			return unicode.IsControl(r) &&
				r != '\n'
		}) || strings.Contains(got, "goroutine ") {
			t.Errorf("got %q", got)
		}
	})
}
