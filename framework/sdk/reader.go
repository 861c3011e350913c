package sdk

import (
	"context"

	"rvf/framework/read/fault"
)

// Reader reports what a file says. The host then applies the rules that hold
// for every format: the choice of the weight, direction, repeats, loops, names.
type Reader interface {
	Plugin
	// Read gets an absolute path. Beside the reader's own options it sees those
	// of the host, such as "weight" and "directed", which it may ignore.
	Read(ctx context.Context, path string, options Options) (*Network, error)
}

// Network is a file's content, before any rule. Its edges are held by column:
// From, To, Lines, Arrows and each attribute's Values run in parallel. Start
// from the zero value and call AddEdge, then SetText or SetNumber, for each edge.
type Network struct {
	Nodes    []Node
	From, To []int32 // indices into Nodes
	// Lines gives each edge's line in the file, for messages. It may be nil.
	Lines []int32
	// Directed is what the file declares for its edges.
	Directed bool
	// Arrows replaces Directed edge by edge in a mixed graph. Otherwise it is nil.
	Arrows []bool
	// Attributes are the edges' columns, among which the host finds the weight.
	Attributes []Attribute
	// Notes tell the user how the file was understood, as "separator: semicolon".
	Notes []string
	// Assumptions are guesses that change the numbers, each with the way to overrule it. A run's summary shows them.
	Assumptions []string
	// Parts names the chapters, scenes or episodes, in the story's order, and
	// Part gives each edge's index among them. Both may be nil. See StartPart.
	Parts []string
	Part  []int32
	// NodeWeights is nil, or runs in parallel with Nodes where the file says how much each node counts in
	// a comparison, with NaN where it does not. A node table's weights and node_weights: uniform override it.
	NodeWeights []float64

	index nodeIndex // for the methods that build a network
}

// Node is a node as a file gives it.
type Node struct {
	ID string
	// Name is the label that the file gives beside the id, if any.
	Name string
	// Declared is set where the file lists the node, and does not merely name it in an edge.
	Declared bool
	Line     int
}

// Attribute is one column of the edges.
type Attribute struct {
	// Name is empty for the third column of a file without a header.
	Name string
	// Values holds NaN where an edge has no value or an invalid one. It is nil
	// if no edge has a number.
	Values []float64
	// Invalid is the first text that is not a finite number, on line InvalidLine.
	Invalid     string
	InvalidLine int
}

// Error is a fault on a line of the file being read. The host adds the file's name.
type Error = fault.Error
