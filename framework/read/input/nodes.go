package input

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"iter"
	"slices"
	"strings"

	"rvf/framework/read/builder"
	"rvf/framework/read/match"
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
	line  int32
	// row is the place among the node table's rows, or -1.
	row int32
	// declared is set where the network's file lists the node.
	declared bool
	aliased  bool
	excluded bool
}

func isDeclared(v node) bool { return v.declared }
func isExcluded(v node) bool { return v.excluded }

// name gives each node its final name, and sorts the nodes by key.
func (n *Network) name(raw *sdk.Network, r Rules) ([]node, error) {
	if len(raw.Nodes) > maxNodes {
		return nil, n.faultf(0, "there are %d nodes, and the limit is %d; use a part of the network",
			len(raw.Nodes), maxNodes)
	}
	nodes := n.readersNodes(raw, r)
	if r.NodeTable != nil {
		var err error
		nodes, err = r.NodeTable.apply(n, nodes, r.exact())
		if err != nil {
			return nil, textfile.Locate(r.NodeTable.Path, err)
		}
	}
	n.number(nodes, r)
	if err := n.setKeys(nodes, r); err != nil {
		return nil, err
	}
	sortNodes(nodes)
	if err := n.separateNamesakes(nodes, r); err != nil {
		return nil, err
	}
	n.warnOfSpellings(nodes)
	excluded := newExclusion(r.Cast.Exclude, r.key())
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

// readersNodes names each node by its label, or by its id where the label is missing.
func (n *Network) readersNodes(raw *sdk.Network, r Rules) []node {
	nodes, isMissing := make([]node, len(raw.Nodes)), builder.MissingNames(raw.Nodes, r.Options)
	var nameless []string // whose label is a mark, and whose id is no name either
	for i, v := range raw.Nodes {
		label := strings.TrimSpace(v.Name)
		if label == "" {
			v.Name = v.ID
		} else if isMissing(label) {
			v.Name = v.ID
			if names.AreRowNumbers([]string{v.ID}, len(nodes)) {
				nameless = append(nameless, v.ID)
			}
		}
		nodes[i] = node{id: v.ID, name: v.Name, index: int32(i), line: int32(v.Line), row: -1, declared: v.Declared}
	}
	if len(nameless) > 0 && r.NodeTable == nil {
		n.assumef("%s kept under a mere number (%s), since a label such as NA or nan marks a missing name; "+
			"remove such a node if it stands for missing data, or set the option keep_na: true if that is its name",
			english.Count(len(nameless), "node"), suggest.List(nameless, named))
	}
	return nodes
}

func (n *Network) setKeys(nodes []node, r Rules) error {
	key, trim := r.key(), !r.exact()
	for i := range nodes {
		v := &nodes[i]
		if trim {
			v.name = strings.TrimSpace(v.name)
		}
		v.name = match.Unguard(v.name)
		v.key = key(v.name)
		if v.key == "" || len(v.name) > maxNameBytes {
			return n.faultf(v.line,
				"the node %.40q needs a name of 1 to %d bytes; look for an empty cell or an unclosed quote",
				v.id, maxNameBytes)
		}
	}
	return nil
}

// faultf returns an error on a line of the network's file.
func (n *Network) faultf(line int32, format string, args ...any) error {
	return textfile.Locate(n.path, &sdk.Error{Line: int(line), Message: fmt.Sprintf(format, args...)})
}

// compareNodes puts first, within a key, the spelling to show: an alias table's own, else the least.
func compareNodes(a, b *node) int {
	switch {
	case a.key != b.key:
		return strings.Compare(a.key, b.key)
	case a.aliased && !b.aliased:
		return -1
	case b.aliased && !a.aliased:
		return 1
	}
	return cmp.Or(strings.Compare(a.name, b.name), strings.Compare(a.id, b.id))
}

// sortNodes sorts by compareNodes. It sorts the keys' first bytes, which lie
// together in memory and settle most comparisons, and then moves each node once.
func sortNodes(nodes []node) {
	type place struct {
		start uint64
		from  int
	}
	order := make([]place, len(nodes))
	for i := range nodes {
		var start [8]byte
		copy(start[:], nodes[i].key)
		order[i] = place{binary.BigEndian.Uint64(start[:]), i}
	}
	slices.SortFunc(order, func(a, b place) int {
		if a.start != b.start {
			return cmp.Compare(a.start, b.start)
		}
		return compareNodes(&nodes[a.from], &nodes[b.from])
	})
	for first := range order { // follow each cycle of the permutation
		held, to := nodes[first], first
		for order[to].from != first {
			from := order[to].from
			nodes[to], order[to].from = nodes[from], to
			to = from
		}
		nodes[to], order[to].from = held, to
	}
}

// byKey cuts sorted nodes into the groups that share a key, and numbers the groups.
func byKey(nodes []node) iter.Seq2[int, []node] {
	return func(yield func(int, []node) bool) {
		for group, rest := 0, nodes; len(rest) > 0; group++ {
			size := 1
			for size < len(rest) && rest[size].key == rest[0].key {
				size++
			}
			if !yield(group, rest[:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}

// merge makes one node of the graph for each key. index takes the reader's nodes there.
func (n *Network) merge(nodes []node, read int) (index []int32) {
	index = make([]int32, read)
	n.Keys, n.Graph.Names = make([]string, 0, len(nodes)), make([]string, 0, len(nodes))
	for i, group := range byKey(nodes) {
		n.Keys, n.Graph.Names = append(n.Keys, group[0].key), append(n.Graph.Names, group[0].name)
		for _, v := range group {
			if v.index >= 0 {
				index[v.index] = int32(i)
			}
		}
	}
	return index
}
