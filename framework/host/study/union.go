package study

import (
	"cmp"
	"slices"

	"rvf/framework/internal/steps"
	"rvf/framework/read/input"
)

// union is the nodes of all the networks. A node's place in it is its id in every version.
type union struct {
	steps.Index
	// names are spelled as in the first network that has the node.
	names []string
}

// newUnion skips the networks that are nil.
func newUnion(networks []*input.Network) *union {
	u := &union{Index: steps.NewIndex(networks)}
	u.names = make([]string, len(u.Index))
	for _, network := range slices.Backward(networks) {
		if network == nil {
			continue
		}
		for i, id := range u.IDs(network.Keys) {
			u.names[id] = network.Graph.Names[i]
		}
	}
	return u
}

// falling returns the indices that are kept, by falling value. Ties stay in order.
func falling(values []float64, keep func(i int) bool) (order []int) {
	for i := range values {
		if keep(i) {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(values[j], values[i]) })
	return order
}
