// Package xmlgraph is what the readers of GraphML and GEXF share: nodes and
// edges whose values are given by declared keys.
package xmlgraph

import (
	"context"

	"rvf/framework/read/xmlfile"
	"rvf/framework/sdk"
)

// Read calls walk on the root element, which must have the given name. If keys
// are declared after the nodes or edges, it reads the file again, knowing them.
func Read(ctx context.Context, path, root string, options sdk.Options, walk func(*Document)) (*sdk.Network, error) {
	var d *Document
	read := func(known []Key) error {
		return xmlfile.Walk(ctx, path, root, options.String("encoding"), func(s *xmlfile.Scanner) {
			d = newDocument(s, options, known)
			walk(d)
		})
	}
	err := read(nil)
	if err == nil && d.lateKeys {
		err = read(d.declared)
	}
	if err != nil {
		return nil, err
	}
	return d.Finish()
}
