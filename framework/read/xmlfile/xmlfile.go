// Package xmlfile walks through an XML file, checking it on the way.
package xmlfile

import (
	"context"
	"io"
	"regexp"
	"strings"
	"sync"

	"rvf/framework/read/textfile"
)

// Walk calls visit on the root element of any XML file, which must have the
// given name. Without an encoding, it follows the XML declaration.
func Walk(ctx context.Context, path, root, encoding string, visit func(*Scanner)) error {
	if encoding == "" {
		encoding = declaredEncoding(path)
	}
	file, err := textfile.Open(path, encoding)
	if err != nil {
		return err
	}
	defer file.Close()
	return Scan(ctx, file, root, visit)
}

// Scan is Walk on text in UTF-8.
func Scan(ctx context.Context, text io.Reader, root string, visit func(*Scanner)) error {
	s := newScanner(ctx, text)
	found := false
	for name := range s.Children() {
		switch {
		case found:
			s.Failf("<%.60s> follows the end of the document; keep one network in each file", name)
		case string(name) == root:
			visit(s)
		default:
			s.Failf("the file holds <%.60s>, not <%s>; if it is in another format that rvf reads, "+
				"give it the ending .xml and leave the choice of a reader to rvf; "+
				"otherwise export the network as GraphML, GEXF or CSV", name, root)
		}
		found = true
	}
	if !found {
		s.Failf("the file holds no <%s>: it is empty or not XML; export it again, or set reader to its format", root)
	}
	return s.err
}

// Root returns the name of a file's root element, or "" if it is not XML.
func Root(ctx context.Context, path string) string {
	// Every byte is a character in this encoding, so a comment in any other does no harm.
	file, err := textfile.Open(path, "latin1")
	if err != nil {
		return ""
	}
	defer file.Close()
	for name := range newScanner(ctx, file).Children() {
		return string(name)
	}
	return ""
}

var declaration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)`)
})

// declaredEncoding returns what the XML declaration names. It leaves faults to
// the reading proper.
func declaredEncoding(path string) string {
	file, err := textfile.Open(path, "")
	if err != nil {
		return ""
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 256))
	match := declaration().FindSubmatch(start)
	// A declaration that could be read is either in UTF-8 or behind a byte-order mark.
	if match == nil || strings.HasPrefix(strings.ToLower(string(match[1])), "utf") {
		return ""
	}
	return string(match[1])
}
