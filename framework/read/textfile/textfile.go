// Package textfile turns a file into numbered lines of valid UTF-8. Faults in
// the content are *sdk.Error values, which leave the file's name to the caller.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"rvf/framework/sdk"
)

// MaxSize is the largest file that is read, in bytes.
const MaxSize = 4 << 30

// EncodingOption declares the option that Decode's errors name.
func EncodingOption() sdk.Option {
	return sdk.Option{Name: "encoding", Type: sdk.Text, Help: "the file's encoding, as windows-1252; by default UTF-8, or UTF-16 with a byte-order mark"}
}

// Decode gives r as UTF-8. A byte-order mark overrides the named encoding, and
// with neither the bytes pass unchecked.
func Decode(r io.Reader, encoding string) (io.Reader, error) {
	var decoder transform.Transformer = transform.Nop
	if encoding != "" {
		named, err := htmlindex.Get(encoding)
		if err != nil {
			return nil, sdk.Errorf(0, "the encoding %q is unknown; use a name such as utf-8, windows-1252, macintosh, shift_jis or gbk", encoding)
		}
		if named != unicode.UTF8 { // whose decoder would hide invalid bytes
			decoder = named.NewDecoder()
		}
	}
	return transform.NewReader(bufio.NewReaderSize(r, 32<<10), unicode.BOMOverride(decoder)), nil
}

// NotUTF8 is the error for invalid UTF-8 on a line.
func NotUTF8(line int) error {
	return sdk.Errorf(line, "this is not UTF-8 text; save the file as UTF-8, or name its encoding in the reader's options, as in {encoding: windows-1252}")
}

// Locate puts a file's name, and the line if known, before an error.
func Locate(path string, err error) error {
	var fault *sdk.Error
	switch {
	case !errors.As(err, &fault):
		return fmt.Errorf("%s: %w", path, err)
	case fault.Line > 0:
		return fmt.Errorf("%s:%d: %w", path, fault.Line, fault)
	}
	return fmt.Errorf("%s: %w", path, fault)
}

// refuseBinary names the kinds of file that are often mistaken for text.
func refuseBinary(start []byte) error {
	for _, kind := range [...]struct{ magic, message string }{
		{"PK\x03\x04", "this is a workbook, a document or an archive (.xlsx, .ods, .docx, .zip), not text; save it as CSV (UTF-8) or plain text"},
		{"\xd0\xcf\x11\xe0", "this is an Excel or Word file (.xls, .doc), not text; save it as CSV (UTF-8) or plain text"},
		{"\x1f\x8b", "this file is compressed with gzip; unpack it first"},
		{"%PDF-", "this is a PDF, not text; export it as plain text"},
		{`{\rtf`, "this is rich text (RTF); save it as plain text"},
	} {
		if bytes.HasPrefix(start, []byte(kind.magic)) {
			return sdk.Errorf(0, "%s", kind.message)
		}
	}
	return nil
}
