package builder

import (
	"cmp"
	"sync"

	"rvf/framework/read/table"
	"rvf/framework/sdk"
)

// NameOf returns a node's label, or else its id.
func NameOf(node sdk.Node) string { return cmp.Or(node.Name, node.ID) }

// MissingNames returns the test for a label or an id that marks a missing value among these nodes.
func MissingNames(nodes []sdk.Node, options sdk.Options) func(string) bool {
	keep := options.Bool("keep_na")
	inCapitals := sync.OnceValue(func() bool {
		names := make([]string, len(nodes))
		for i, node := range nodes {
			names[i] = NameOf(node)
		}
		return table.AreInCapitals(names)
	})
	return func(text string) bool { return table.IsMissingName(text, inCapitals) && !keep }
}

// MissingName is the error for a missing-value mark where a name should be.
func MissingName(line int, what, mark string) error {
	return sdk.Errorf(line, "%s is %s, which marks a missing value; fill it in or delete it, "+
		"or set the option keep_na: true (--option keep_na=true) if it is a name", what, mark)
}

// checkIDs refuses the node that NetworkX makes of all the missing ends of a table.
func (b *Builder) checkIDs() error {
	n := &b.Network
	if n.NodeWeights != nil {
		return nil // rvf wrote these names
	}
	isMissing := MissingNames(n.Nodes, b.options)
	for _, node := range n.Nodes {
		if isMissing(node.ID) && isMissing(NameOf(node)) {
			return MissingName(node.Line, "the node", node.ID)
		}
	}
	return nil
}
