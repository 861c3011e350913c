package input

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rvf/framework/read/textfile"
	"rvf/framework/sdk"
	"rvf/internal/english"
	"rvf/internal/suggest"
)

// separateNamesakes adds the id to the names of nodes that the file or the node
// table lists apart, but that would merge by name. It leaves the nodes sorted.
func (n *Network) separateNamesakes(nodes []node, r Rules) error {
	var renamed []string
	key := r.key()
	for _, group := range byKey(nodes) {
		if _, _, found := listedApart(group); !found {
			continue
		}
		for i := range group {
			v := &group[i]
			if key(v.id) != v.key {
				v.name = fmt.Sprintf("%s (%s)", v.name, v.id)
				v.key = key(v.name)
				renamed = append(renamed, v.name)
			}
		}
	}
	if len(renamed) > 0 {
		sortNodes(nodes)
		slices.Sort(renamed)
		n.notef("%s named by label and id, since the label is not unique: %s",
			english.Count(len(renamed), "node"), suggest.List(renamed, named))
	}
	for _, group := range byKey(nodes) {
		if a, b, found := listedApart(group); found {
			return n.twoNodes(a, b, r)
		}
	}
	return nil
}

// listedApart finds two nodes of a group that the file or the node table lists separately.
func listedApart(group []node) (a, b node, found bool) {
	if len(group) == 1 {
		return a, b, false
	}
	seen := false
	for _, v := range group {
		switch {
		case !v.declared && v.row < 0:
		case !seen:
			a, seen = v, true
		case a.row != v.row || a.declared && v.declared:
			return a, v, true
		}
	}
	return a, b, false
}

// twoNodes is the error for two nodes that not even their ids tell apart.
func (n *Network) twoNodes(a, b node, r Rules) error {
	path, lineA, lineB := n.path, int(a.line), int(b.line)
	if a.row >= 0 && b.row >= 0 {
		path, lineA, lineB = r.NodeTable.Path, r.NodeTable.Rows[a.row].Line, r.NodeTable.Rows[b.row].Line
	}
	if a.name == b.name {
		return textfile.Locate(path, sdk.Errorf(lineB, "the nodes %q and %q (line %d) are both named %q; rename one",
			b.id, a.id, lineA, a.name))
	}
	return textfile.Locate(path, sdk.Errorf(lineB,
		"the nodes %q and %q (line %d) have one name once case and separators are ignored; "+
			"set match: exact, or rename one", b.name, a.name, lineA))
}

// warnOfSpellings reports the spellings that merge.
func (n *Network) warnOfSpellings(nodes []node) {
	var examples []string
	merged := 0
	for _, group := range byKey(nodes) {
		if len(group) == 1 {
			continue
		}
		merged++
		if merged > named {
			continue
		}
		var spellings []string
		for _, v := range group {
			spellings = append(spellings, v.name)
		}
		spellings = slices.Compact(spellings)
		if len(spellings) == 1 {
			spellings = slices.Compact([]string{group[0].id, group[1].id})
		}
		examples = append(examples, suggest.List(spellings, named))
	}
	if merged > named {
		examples = append(examples, strconv.Itoa(merged-named)+" more")
	}
	if merged > 0 {
		n.warnf("merged_spellings", "spellings taken as one node: %s. If they are different nodes, set match: exact",
			strings.Join(examples, "; "))
	}
}
