package textfile

import (
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func readAll(l *Lines) (lines []string) {
	for line, ok := l.Next(); ok; line, ok = l.Next() {
		lines = append(lines, string(line))
	}
	return lines
}

// Texts of several chunks, dense in line ends and in characters of several
// bytes, put each of them across a chunk's edge.
func TestLinesAcrossChunks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pieces := []string{"\n", "\r", "\r\n", "é", "李", "x"}
	for trial := range 30 {
		var text strings.Builder
		for text.Len() < 3*chunk {
			if text.WriteString(pieces[random.IntN(len(pieces))]); trial%10 == 0 && random.IntN(9000) == 0 {
				text.WriteString(strings.Repeat("long", chunk))
			}
		}
		unified := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text.String())
		want := strings.Split(strings.TrimSuffix(unified, "\n"), "\n")
		l, count := NewLines(strings.NewReader(text.String())), min(len(want), trial*1000)
		ahead, _ := l.Peek(count, MaxLine)
		same := slices.Equal(readAll(&ahead), want[:count]) && slices.Equal(readAll(l), want)
		if !same || l.Err() != nil || l.Number() != len(want) {
			t.Fatalf("trial %d: wrong lines; error: %v", trial, l.Err())
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, strings.Repeat("x", len(p))), nil }

func TestFaultsNameTheirLine(t *testing.T) {
	start := strings.Repeat("a line\r\n", 10000)
	for want, rest := range map[string]io.Reader{
		"f:10001: this is not UTF-8":                 strings.NewReader("Zo\xeb\nmore"),
		"f:10001: the line holds a NUL":              strings.NewReader("a\x00"),
		"f:10001: the line is longer than the limit": endless{},
	} {
		l := NewLines(io.MultiReader(strings.NewReader(start), rest))
		if lines := readAll(l); len(lines) != 10000 || !strings.HasPrefix(Locate("f", l.Err()).Error(), want) {
			t.Errorf("%d lines and %v, want %s", len(lines), l.Err(), want)
		}
	}
}

func TestEncodings(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f")
	for _, c := range []struct{ content, encoding string }{
		{"Zoë", ""}, {"\ufeffZoë", ""}, {"\ufeffZoë", "latin1"}, {"Zo\xeb", "windows-1252"}, {"Zo\x91", "macintosh"},
		{"\xff\xfeZ\x00o\x00\xeb\x00", ""}, {"\xfe\xff\x00Z\x00o\x00\xeb", ""}, {"Z\x00o\x00\xeb\x00", "utf-16le"},
	} {
		if err := os.WriteFile(path, []byte(c.content), 0o600); err != nil {
			t.Fatal(err)
		}
		file, err := Open(path, c.encoding)
		if err != nil {
			t.Fatal(err)
		}
		if got := readAll(NewLines(file)); !slices.Equal(got, []string{"Zoë"}) {
			t.Errorf("%+q gives %q", c, got)
		}
		_ = file.Close()
	}
	if _, err := Open(path, "klingon"); err == nil || !strings.Contains(err.Error(), `"klingon" is unknown`) {
		t.Errorf("got %v", err)
	}
}
