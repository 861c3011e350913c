package textfile

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func packed(text string) string {
	var content bytes.Buffer
	w, _ := gzip.NewWriterLevel(&content, gzip.NoCompression)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return content.String()
}

// linesOf returns a file's lines joined by bars, or the error.
func linesOf(t *testing.T, name, content, encoding string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := Open(path, encoding)
	if err != nil {
		return err.Error()
	}
	defer file.Close()
	var all []string
	lines := NewLines(file)
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		all = append(all, string(line))
	}
	if lines.Err() != nil {
		return lines.Err().Error()
	}
	return strings.Join(all, "|")
}

func TestOpen(t *testing.T) {
	long := packed(strings.Repeat("a,b\n", 300_000))
	announcesMuch := long[:len(long)-4] + string(binary.LittleEndian.AppendUint32(nil, MaxUnpacked+1))
	for _, c := range []struct{ name, content, encoding, want string }{
		{"a.csv.gz", packed("a\r\nb"), "", "a|b"},
		{"a.csv.gz", packed("a\n") + packed("b\n"), "", "a|b"},
		{"a.csv.gz", "unpacked\nalready", "", "unpacked|already"},
		{"a.csv.gz", packed("\xff\xfea\x00"), "", "a"},
		{"a.csv.gz", packed("a\nb\nc\nd\n")[:19], "", "cut short"},
		{"a.csv.gz", announcesMuch, "", "limit of 1 GiB"},
		{"a.csv", "Zo\xeb", "latin-1", "Zoë"},
		{"a.csv", "Zo\x91", "mac_roman", "Zoë"},
		{"a.csv", "\ufeffZoë", "utf-8-sig", "Zoë"},
		{"a.csv", "Zo\xeb", "UTF-8-BOM", "not UTF-8"},
		{"a.csv", "\x8c\xf5", "CP932", "光"},
		{"a.csv", "a", "klingon", "unknown"},
		{"a.txt", "MATLAB 5.0 MAT-file", "", "MATLAB"},
		{"a.ods", "PK\x03\x04", "", "OpenDocument"},
		{"a.csv", "PK\x03\x04", "", "must end in .xlsx"},
	} {
		if got := linesOf(t, c.name, c.content, c.encoding); !strings.Contains(got, c.want) {
			t.Errorf("%.40q in %q gives %.200q, want %q", c.content, c.encoding, got, c.want)
		}
	}
}

func TestUnpackingStopsAtTheLimit(t *testing.T) {
	u := &unpacker{content: strings.NewReader("ab"), read: MaxUnpacked - 1}
	if _, err := u.Read(make([]byte, 2)); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}
