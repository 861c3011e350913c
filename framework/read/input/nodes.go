package input

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"rvf/framework/read/names"
	"rvf/framework/read/textfile"
	"rvf/framework/sdk"
	"rvf/internal/english"
	"rvf/internal/suggest"
)

// The limits of a network.
const (
	maxNodes     = 2_000_000
	maxNameBytes = 10_000
)

// node is a reader's node or a node table's row, on its way into the graph.
type node struct {
	id, name, key string
	// index is the place among the reader's nodes; -1 for a node that only the table lists.
	index int32
	line  int
	// declared is set where the network's file lists the node.
	declared bool
	// row is the line in the node table, or 0, and weight what it gives.
	row      int
	weight   float64
	aliased  bool
	excluded bool
}

// build applies every rule but the shared cast, which needs the other networks.
func (n *Network) build(raw *sdk.Network, r Rules) error {
	n.largest = r.Components == "largest"
	n.Record.Notes = append(n.Record.Notes, raw.Notes...)
	n.Record.Assumptions = append(n.Record.Assumptions, raw.Assumptions...)
	nodes, err := n.name(raw, r)
	if err != nil {
		return err
	}
	index, groups := n.merge(nodes, len(raw.Nodes))
	if err := n.join(raw, index, r.Options, r.Loops == "keep"); err != nil {
		return textfile.Locate(n.path, err)
	}
	n.rowNumbers = r.Match != "exact" && names.AreRowNumbers(n.Graph.Names, len(nodes))
	if err := n.setGivenWeights(groups, r); err != nil {
		return err
	}
	n.tellExcluded(n.leaveOut(marks(groups, func(group []node) bool { return !slices.ContainsFunc(group, func(v node) bool { return v.excluded }) })))
	n.dropWeightless()
	n.keepTop(r.Cast.Top)
	return nil
}

// name gives each node its final name, and sorts the nodes by key.
func (n *Network) name(raw *sdk.Network, r Rules) ([]node, error) {
	if len(raw.Nodes) > maxNodes {
		return nil, textfile.Locate(n.path, sdk.Errorf(0, "there are %d nodes, and the limit is %d; use a part of the network", len(raw.Nodes), maxNodes))
	}
	key := r.key()
	nodes := make([]node, len(raw.Nodes))
	for i, v := range raw.Nodes {
		if strings.TrimSpace(v.Name) == "" {
			v.Name = v.ID
		}
		nodes[i] = node{id: v.ID, name: v.Name, index: int32(i), line: v.Line, declared: v.Declared}
	}
	if r.NodeTable != nil {
		var err error
		if nodes, err = r.NodeTable.apply(n, nodes, key); err != nil {
			return nil, textfile.Locate(r.NodeTable.Path, err)
		}
	}
	for i := range nodes {
		v := &nodes[i]
		if r.Match != "exact" {
			v.name = strings.TrimSpace(v.name)
		}
		if v.key = key(v.name); v.key == "" || len(v.name) > maxNameBytes {
			return nil, textfile.Locate(n.path, sdk.Errorf(v.line, "the node %.40q needs a name of 1 to %d bytes; look for an empty cell or an unclosed quote", v.id, maxNameBytes))
		}
	}
	sortNodes(nodes)
	if err := n.checkSpellings(nodes, r); err != nil {
		return nil, err
	}
	excluded := newExclusion(r.Cast.Exclude, key)
	excluded.mark(nodes)
	for _, aliases := range r.Aliases {
		if err := aliases.apply(n, nodes); err != nil {
			return nil, textfile.Locate(aliases.path, err)
		}
		excluded.mark(nodes)
	}
	if len(r.Aliases) > 0 {
		sortNodes(nodes)
	}
	excluded.warnOfMisses(n, nodes)
	return nodes, nil
}

// sortNodes puts first, within a key, the spelling to show: an alias table's
// own, else the least.
func sortNodes(nodes []node) {
	slices.SortFunc(nodes, func(a, b node) int {
		switch {
		case a.key != b.key:
			return strings.Compare(a.key, b.key)
		case a.aliased && !b.aliased:
			return -1
		case b.aliased && !a.aliased:
			return 1
		}
		return cmp.Or(strings.Compare(a.name, b.name), strings.Compare(a.id, b.id))
	})
}

// byKey cuts sorted nodes into the groups that share a key.
func byKey(nodes []node) [][]node {
	groups := make([][]node, 0, len(nodes))
	for start, i := 0, 1; i <= len(nodes); i++ {
		if i == len(nodes) || nodes[i].key != nodes[start].key {
			groups, start = append(groups, nodes[start:i]), i
		}
	}
	return groups
}

// checkSpellings reports the spellings that merge, and refuses to merge nodes
// that the file or the node table lists apart.
func (n *Network) checkSpellings(nodes []node, r Rules) error {
	var merged []string
	for _, group := range byKey(nodes) {
		if len(group) == 1 {
			continue
		}
		var first *node
		var spellings []string
		for i := range group {
			v := &group[i]
			spellings = append(spellings, v.name)
			if !v.declared && v.row == 0 {
				continue
			}
			if first == nil {
				first = v
			} else if first.row != v.row || first.declared && v.declared {
				return n.twoNodes(*first, *v, r)
			}
		}
		if spellings = slices.Compact(spellings); len(spellings) == 1 {
			spellings = []string{group[0].id, group[1].id}
		}
		merged = append(merged, suggest.List(spellings, named))
	}
	if len(merged) > named {
		merged = append(merged[:named], strconv.Itoa(len(merged)-named)+" more")
	}
	if len(merged) > 0 {
		n.warnf("merged_spellings", "spellings taken as one node: %s. If they are different nodes, set match: exact", strings.Join(merged, "; "))
	}
	return nil
}

func (n *Network) twoNodes(a, b node, r Rules) error {
	path, lineA, lineB := n.path, a.line, b.line
	cure := "rename one, or give their names in a node table"
	if a.row > 0 && b.row > 0 {
		path, lineA, lineB = r.NodeTable.Path, a.row, b.row
		cure = "rename one (an alias table can then merge them), or match by id with name: none under nodes"
	}
	if a.name != b.name {
		return textfile.Locate(path, sdk.Errorf(lineB, "the nodes %q and %q (line %d) have one name once case and separators are ignored; set match: exact, %s", b.name, a.name, lineA, cure))
	}
	return textfile.Locate(path, sdk.Errorf(lineB, "the nodes %q and %q (line %d) are both named %q; %s", b.id, a.id, lineA, a.name, cure))
}

// merge makes one node of the graph for each key. index takes the reader's nodes there.
func (n *Network) merge(nodes []node, read int) (index []int32, groups [][]node) {
	index, groups = make([]int32, read), byKey(nodes)
	n.Keys, n.Graph.Names = make([]string, len(groups)), make([]string, len(groups))
	for i, group := range groups {
		n.Keys[i], n.Graph.Names[i] = group[0].key, group[0].name
		for _, v := range group {
			if v.index >= 0 {
				index[v.index] = int32(i)
			}
		}
	}
	return index, groups
}

// setGivenWeights takes the node weights from the table, or makes them uniform.
func (n *Network) setGivenWeights(groups [][]node, r Rules) error {
	fromTable := r.NodeTable != nil && r.NodeTable.weights != nil
	if !fromTable && r.NodeWeights != "uniform" {
		return nil
	}
	n.given = make([]float64, len(groups))
	var unweighed []string
	for i, strength := range n.measureStrengths() {
		group := groups[i]
		if !fromTable {
			if strength > 0 || slices.ContainsFunc(group, func(v node) bool { return v.declared }) {
				n.given[i] = 1
			}
			continue
		}
		var known bool
		n.given[i], known = tableWeight(group)
		if !known && strength > 0 && !slices.ContainsFunc(group, func(v node) bool { return v.excluded }) {
			unweighed = append(unweighed, group[0].name)
		}
	}
	if len(unweighed) > 0 {
		return textfile.Locate(r.NodeTable.Path, sdk.Errorf(0, "no weight for %s of %s: %s; give each a row with a weight (0 leaves a node out)",
			english.Count(len(unweighed), "node"), n.path, suggest.List(unweighed, named)))
	}
	return nil
}
