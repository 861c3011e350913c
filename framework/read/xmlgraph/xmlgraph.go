// Package xmlgraph is what the readers of GraphML and GEXF share: a checked walk
// through XML, and nodes and edges whose values are given by declared keys.
package xmlgraph

import (
	"context"
	"io"
	"regexp"
	"strings"
	"sync"

	"rvf/framework/read/textfile"
	"rvf/framework/sdk"
)

// Options declares the options that Read takes.
func Options() []sdk.Option {
	return []sdk.Option{
		{Name: "name", Type: sdk.Text, Help: "the node attribute that holds the names, or id; by default name, then label, then the id"},
		textfile.EncodingOption(),
	}
}

// Read calls walk on the root element, which must have the given name. If keys
// are declared after the nodes or edges, it reads the file again, knowing them.
func Read(ctx context.Context, path, root string, options sdk.Options, walk func(*Document)) (*sdk.Network, error) {
	encoding := options.String("encoding")
	if encoding == "" {
		encoding = declaredEncoding(path)
	}
	read := func(known []Key) (*Document, error) {
		file, err := textfile.Open(path, encoding)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		d := newDocument(newScanner(ctx, file), options, known)
		d.walkRoot(root, walk)
		return d, d.err
	}
	d, err := read(nil)
	if err == nil && d.lateKeys {
		d, err = read(d.declared)
	}
	if err != nil {
		return nil, err
	}
	return &d.Network, d.finish()
}

func (d *Document) walkRoot(root string, walk func(*Document)) {
	found := false
	for name := range d.Children() {
		switch other := string(name); {
		case found:
			d.Failf("<%.60s> follows the end of the document; keep one network a file", name)
		case other == root:
			walk(d)
		case other == "graphml" || other == "gexf":
			d.Failf("the file holds <%s>, not <%s>; give it the ending .%[1]s, or set reader to %[1]s", other, root)
		default:
			d.Failf("the file holds <%.60s>, not <%s>; export the network as GraphML, GEXF or CSV", name, root)
		}
		found = true
	}
	if !found {
		d.Failf("the file holds no <%s>: it is empty or not XML; export it again, or set reader to its format", root)
	}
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
