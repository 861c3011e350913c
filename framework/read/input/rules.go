package input

import (
	"fmt"

	"rvf/framework/read/names"
	"rvf/framework/read/textfile"
	"rvf/framework/result"
	"rvf/framework/sdk"
	"rvf/internal/english"
)

// Rules are the settings that shape one network. The words are those of a
// configuration, and the zero value gives the defaults.
type Rules struct {
	Match       string // folded or exact
	Loops       string // drop or keep
	Components  string // all or largest
	NodeWeights string // strength or uniform
	Cast        Cast
	// Options are the reader's, which include those of ReaderOptions.
	Options   sdk.Options
	NodeTable *NodeTable    // or nil
	Aliases   []*AliasTable // in the order in which they apply
}

// Cast restricts the nodes of a network.
type Cast struct {
	Exclude []string
	Top     int
	// Shared leaves the network unfinished until ShareCast has seen the others.
	Shared bool
}

// The options that every reader has, because the rules apply them.
const (
	negativeOption   = "negative"
	minWeightOption  = "min_weight"
	numberFromOption = "number_from"
	// KeepNAOption makes names of the missing-value marks, in a network and in its tables.
	KeepNAOption = "keep_na"
)

// ReaderOptions returns the options that every reader has, because the rules apply them.
func ReaderOptions() []sdk.Option {
	return []sdk.Option{
		{Name: "weight", Type: sdk.Text,
			Help: "the column or attribute that holds the edge weights, or none to count rows"},
		{Name: "directed", Type: sdk.Boolean,
			Help: "whether edges have a direction; by default what the file declares"},
		{Name: negativeOption, Type: sdk.Text, Choices: []string{"drop", "absolute"},
			Help: "drop the negative weights, or take their size; by default they are an error"},
		{Name: minWeightOption, Type: sdk.Number, Positive: true,
			Help: "drop the edges that are weaker than this, after repeats are summed"},
		{Name: KeepNAOption, Type: sdk.Boolean,
			Help: "read NA, nan, null and the like as names; by default they are missing values"},
		{Name: numberFromOption, Type: sdk.Integer,
			Help: "renumber nodes that are named by row numbers, so that the first has this number"},
	}
}

func (r Rules) exact() bool { return r.Match == "exact" }

func (r Rules) key() func(string) string {
	if r.exact() {
		return asWritten
	}
	return names.Fold
}

func asWritten(name string) string { return name }

// Build applies the rules to what a reader reported, and uses up its nodes and edges.
// Messages about its lines start with source, which is usually the file's path.
func Build(name, source string, raw *sdk.Network, r Rules) (*Network, error) {
	n := &Network{path: source, Record: result.Network{Name: name}}
	if err := n.build(raw, r); err != nil {
		return nil, err
	}
	if r.Cast.Shared {
		return n, nil
	}
	if err := n.finish(); err != nil {
		return nil, err
	}
	return n, nil
}

// build applies every rule but the shared cast, which needs the other networks.
func (n *Network) build(raw *sdk.Network, r Rules) error {
	n.largest = r.Components == "largest"
	dropTotals(raw, r.Options)
	n.Record.Notes = append(n.Record.Notes, raw.Notes...)
	n.Record.Assumptions = append(n.Record.Assumptions, raw.Assumptions...)
	nodes, err := n.name(raw, r)
	if err != nil {
		return err
	}
	if err := n.join(raw, n.merge(nodes, len(raw.Nodes)), r); err != nil {
		return textfile.Locate(n.path, err)
	}
	n.rowNumbers = !r.exact() && names.AreRowNumbers(n.Graph.Names, len(nodes))
	if err := n.setGivenWeights(nodes, raw.NodeWeights, r); err != nil {
		return err
	}
	included := includedNodes(nodes, n.Graph.Len())
	hasWeight := n.hasWeight()
	for i := range hasWeight {
		hasWeight[i] = hasWeight[i] || !included[i] // an excluded node may have been given no weight
	}
	n.Record.Absent = n.keep(hasWeight)
	n.exclude(where(included, hasWeight, true))
	n.keepTop(r.Cast.Top)
	return nil
}

// ShareCast keeps the nodes that all the networks have, and finishes each. It
// returns an error or nil for each. unread counts the networks that could not be read.
func ShareCast(networks []*Network, unread int) []error {
	keepShared(networks)
	errs := make([]error, len(networks))
	for i, n := range networks {
		if unread > 0 {
			n.warnf("cast", "cast.shared ignores %s that could not be read; the cast may shrink once that is fixed",
				english.Count(unread, "network"))
		}
		if len(n.Keys) < 2 {
			errs[i] = fmt.Errorf("%s: cast.shared leaves nothing, since no two joined nodes are in every network; "+
				"see rvf match, or remove the filter", n.path)
		} else {
			errs[i] = n.finish()
		}
	}
	return errs
}
