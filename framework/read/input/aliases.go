package input

import (
	"fmt"
	"slices"
	"strings"

	"rvf/framework/read/match"
	"rvf/framework/read/table"
	"rvf/framework/sdk"
	"rvf/internal/english"
)

// AliasTable renames nodes, each at most once. It is not changed once read.
type AliasTable struct {
	path    string
	global  bool
	targets map[string][]target // by the alias's key
	rows    int
	blank   int // rows without a name
}

type target struct {
	alias, name, key string
	line             int
}

// NewAliasTable prepares the rows of the table at path for networks under these
// rules. A global table is meant for all networks, and so may match nothing in one.
func NewAliasTable(path string, rows []match.Alias, global bool, r Rules) *AliasTable {
	key := r.key()
	t := &AliasTable{path: path, global: global, rows: len(rows), targets: make(map[string][]target, len(rows))}
	for _, row := range rows {
		alias, to := key(row.Alias), target{row.Alias, row.Name, key(row.Name), row.Line}
		if to.key == "" || strings.Trim(row.Name, "-–—?") == "" { // as people mark a name that they did not find
			t.blank++
			continue
		}
		t.targets[alias] = append(t.targets[alias], to)
	}
	return t
}

func (t *AliasTable) apply(n *Network, nodes []node) error {
	used := map[string]bool{}
	merged, largest := map[string]int{}, "" // how many nodes get each name, and the name that most get
	rows, chains := 0, []string{}
	for i := range nodes {
		v := &nodes[i]
		targets := t.targets[v.key]
		if targets == nil {
			continue
		}
		to := targets[0]
		for _, other := range targets[1:] {
			if other.key != to.key {
				return sdk.Errorf(other.line, "the alias %q stands for %q here and for %q on line %d; keep one row",
					other.alias, other.name, to.name, targets[0].line)
			}
			to.name = min(to.name, other.name)
		}
		if !used[v.key] {
			used[v.key] = true
			rows += len(targets)
		}
		if next := t.targets[to.key]; next != nil && next[0].key != to.key {
			chains = append(chains, fmt.Sprintf("%q into %q (line %d), and that into %q (line %d)",
				to.alias, to.name, to.line, next[0].name, next[0].line))
		}
		v.name, v.key, v.aliased = to.name, to.key, true
		merged[to.name]++
		if merged[to.name] > merged[largest] {
			largest = to.name
		}
	}
	if err := t.checkMerger(n, largest, merged[largest], len(nodes)); err != nil {
		return err
	}
	n.notef("aliases %s: %s applied, %d matching no node, %d without a name",
		t.path, english.Count(rows, "row"), t.rows-t.blank-rows, t.blank)
	if rows == 0 && (!t.global || len(t.targets) == 0) {
		n.warnf("aliases", "no row of %s renames a node; "+
			"its first column holds names as %s spells them, and its second what they become", t.path, n.path)
	}
	if len(chains) > 0 {
		n.warnf("aliases", "%s turns %s, but a table renames a node only once; "+
			"if all three are one, give both rows the last name", t.path, slices.Min(chains))
	}
	return nil
}

// checkMerger doubts a name that takes in much of the network: it may be a word for "no name".
func (t *AliasTable) checkMerger(n *Network, name string, merged, nodes int) error {
	switch {
	case merged < 3 || 4*merged <= nodes:
	case table.IsMissing(name) || name == "None":
		return sdk.Errorf(0, "%d nodes would be merged into %q, which marks a missing value; "+
			"empty those cells, or choose another name", merged, name)
	default:
		n.assumef("%s merges %d of the %d nodes into %.60q; if that word marks a missing name, empty those cells",
			t.path, merged, nodes, name)
	}
	return nil
}
