// Package textfile turns a file into numbered lines of valid UTF-8. Faults in
// the content are *fault.Error values, which leave the file's name to the caller.
package textfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"rvf/framework/read/fault"
)

// Decode gives r as UTF-8. A byte-order mark overrides the named encoding, and
// with neither the bytes pass unchecked.
func Decode(r io.Reader, encoding string) (io.Reader, error) {
	var decoder transform.Transformer = transform.Nop
	if encoding != "" {
		named, err := encodingNamed(encoding)
		if err != nil {
			return nil, fault.Errorf(0, "the encoding %q is unknown; "+
				"use a name such as utf-8, windows-1252, macintosh, shift_jis or gbk", encoding)
		}
		if named != unicode.UTF8 { // whose decoder would hide invalid bytes
			decoder = named.NewDecoder()
		}
	}
	return transform.NewReader(bufio.NewReaderSize(r, chunk), unicode.BOMOverride(decoder)), nil
}

// encodingNamed knows the web's names of encodings, and those of Python and R.
func encodingNamed(name string) (encoding.Encoding, error) {
	if named, err := htmlindex.Get(name); err == nil {
		return named, nil
	}
	letters := strings.NewReplacer("-", "", "_", "", " ", "").Replace(strings.ToLower(name))
	webNames := map[string]string{
		"utf8sig": "utf-8", "utf8bom": "utf-8", "utf16": "utf-16", "utf16le": "utf-16le", "utf16be": "utf-16be",
		"cp874": "windows-874", "cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5",
		"shiftjis": "shift_jis", "eucjp": "euc-jp", "euckr": "euc-kr", "koi8r": "koi8-r",
		"macroman": "macintosh", "latin9": "iso-8859-15",
	}
	if webName, ok := webNames[letters]; ok {
		return htmlindex.Get(webName)
	}
	return htmlindex.Get(letters)
}

// NotUTF8 is the error for invalid UTF-8 on a line.
func NotUTF8(line int) error {
	return wrongEncoding(line, "this is not UTF-8 text", "windows-1252")
}

// wrongEncoding gives advice that holds for networks and for tables alike.
func wrongEncoding(line int, problem, example string) error {
	cure := "save the file as UTF-8, or name its encoding, as in {encoding: " + example + "}"
	return &fault.Error{Line: line, Message: problem + "; " + cure, WrongEncoding: true}
}

// Locate puts a file's name, and the line if known, before an error.
func Locate(path string, err error) error {
	if located, ok := errors.AsType[*fault.Error](err); ok && located.Line > 0 {
		return fmt.Errorf("%s:%d: %w", path, located.Line, err)
	}
	return fmt.Errorf("%s: %w", path, err)
}
