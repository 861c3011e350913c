package iojson

import (
	"cmp"
	"slices"
	"strconv"

	"rvf/framework/sdk"
)

type listedNode struct {
	id, name string
	ownName  string // the field "name", whichever the user chose for names
	line     int
}

// resolveEnds finds out how the links refer to the listed nodes: by id as in
// NetworkX and Cytoscape, or by position or by name as in D3.
func (d *document) resolveEnds() error {
	n := &d.Network
	ends := n.Nodes
	hasIDs := !slices.ContainsFunc(d.listed, func(node listedNode) bool { return node.id == "" })
	byID := func(i int) string { return d.listed[i].id }
	byName := func(i int) string { return d.listed[i].ownName }

	var reference func(listed int) string
	switch {
	case hasIDs && d.firstUnknown(ends, byID) == nil:
		reference = byID
	case !d.textEnds && d.firstUnknown(ends, strconv.Itoa) == nil:
		reference = strconv.Itoa
		if hasIDs {
			n.Assumef("the links' ends are not all ids of nodes, so they are taken for positions " +
				"in the list of nodes, counted from 0; if they are ids, list every node")
		}
	case d.firstUnknown(ends, byName) == nil:
		reference = byName
	case hasIDs:
		reference = byID // and the others are nodes that the file does not list
	default:
		guess := byName
		if !d.textEnds {
			guess = strconv.Itoa
		}
		end := d.firstUnknown(ends, guess)
		return sdk.Errorf(end.Line, `the link leads to %.60q, which is no node's name or position (from 0); `+
			`give every node an "id", and use it in the links`, end.ID)
	}
	for i, listed := range d.listed {
		node, err := n.Declare(cmp.Or(reference(i), strconv.Itoa(i)), "", listed.line)
		if err != nil {
			return err
		}
		n.Nodes[node].Name = listed.id
		d.SetName(node, cmp.Or(listed.name, listed.id))
	}
	return nil
}

// firstUnknown returns the first end that is no listed node's reference, or nil.
func (d *document) firstUnknown(ends []sdk.Node, reference func(listed int) string) *sdk.Node {
	known := make(map[string]bool, len(d.listed))
	for i := range d.listed {
		known[reference(i)] = true
	}
	for i, end := range ends {
		if !known[end.ID] {
			return &ends[i]
		}
	}
	return nil
}
