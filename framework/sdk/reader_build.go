package sdk

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"rvf/framework/internal/bulk"
	"rvf/framework/internal/number"
	"rvf/framework/read/fault"
)

// Errorf returns an *Error on a line of the file being read; 0 is no line.
func Errorf(line int, format string, args ...any) error {
	return fault.Errorf(line, format, args...)
}

// WeightNames returns the attribute names that the host takes for the weight,
// in any letter case and in this order of preference.
func WeightNames() []string {
	return []string{"weight", "value", "count", "freq", "frequency", "occurrences"}
}

// MaxAttributes is the most attributes that the built-in readers take for the edges.
const MaxAttributes = 250

// Node returns the index of the node with this id, which it adds if it is new.
func (n *Network) Node(id string, line int) int32 {
	if i, ok := findNode(&n.index, id); ok {
		return i
	}
	return n.addNode(strings.Clone(id), line)
}

func (n *Network) addNode(id string, line int) int32 {
	i := int32(len(n.Nodes))
	if len(n.Nodes) == cap(n.Nodes) {
		n.Nodes = slices.Grow(n.Nodes, len(n.Nodes)) // append would copy a large network five times over
	}
	n.index.add(id, i)
	n.Nodes = append(n.Nodes, Node{ID: id, Line: line})
	return i
}

// NodeBytes is Node without an allocation for an id that is already known.
func (n *Network) NodeBytes(id []byte, line int) int32 {
	if i, ok := findNode(&n.index, id); ok {
		return i
	}
	return n.addNode(string(id), line)
}

// Declare adds a node that the file lists, with its label if it has one, and
// returns its index. Listing an id twice is an error.
func (n *Network) Declare(id, name string, line int) (int32, error) {
	i := n.Node(id, line)
	node := &n.Nodes[i]
	if node.Declared {
		return i,
			Errorf(line, "the node %q is listed again (first on line %d); remove or rename one of the two", id,
				node.Line)
	}
	node.Name, node.Declared, node.Line = name, true, line
	return i, nil
}

// AddEdge adds an edge between two ids, and any node that is new.
func (n *Network) AddEdge(from, to string, line int) {
	n.Join(n.Node(from, line), n.Node(to, line), line)
}

// Join adds an edge between two nodes, given by their index. It has the
// direction that Directed gives, and no value in any attribute.
func (n *Network) Join(from, to int32, line int) {
	if len(n.From) == cap(n.From) {
		n.Reserve(max(len(n.From), 256)) // doubling copies a quarter of what append would
	}
	n.From = append(n.From, from)
	n.To = append(n.To, to)
	n.Lines = append(n.Lines, int32(line))
	if n.Arrows != nil {
		n.Arrows = append(n.Arrows, n.Directed)
	}
	if n.Parts != nil {
		n.Part = append(n.Part, int32(len(n.Parts)-1))
	}
	for i := range n.Attributes {
		if a := &n.Attributes[i]; a.Values != nil {
			a.Values = append(a.Values, math.NaN())
		}
	}
}

// StartPart begins a chapter, a scene or an episode, which holds the edges that
// are added next. Edges from before the first part belong to that part too.
func (n *Network) StartPart(name string) {
	if n.Parts == nil {
		n.Part = make([]int32, len(n.From))
	}
	n.Parts = append(n.Parts, name)
}

// Reserve makes room for so many more edges.
func (n *Network) Reserve(edges int) {
	n.From = grow(n.From, edges)
	n.To = grow(n.To, edges)
	n.Lines = grow(n.Lines, edges)
	for i := range n.Attributes {
		if a := &n.Attributes[i]; a.Values != nil {
			a.Values = grow(a.Values, edges)
		}
	}
}

// grow is slices.Grow without touching the new pages, which cost nothing until used.
func grow[T any](s []T, room int) []T { return append(bulk.Make[T](len(s) + room)[:0], s...) }

// SetDirected gives the last edge its direction. Call it for every edge or for
// none: Directed then follows the edges, and Arrows is kept only if they differ.
func (n *Network) SetDirected(directed bool) {
	if len(n.From) == 1 {
		n.Directed = directed
	}
	if n.Arrows == nil {
		if directed == n.Directed {
			return
		}
		n.Arrows = slices.Repeat([]bool{n.Directed}, len(n.From))
	}
	n.Arrows[len(n.From)-1] = directed
}

// Attribute returns the index of the attribute with this name, which it adds if it is new.
func (n *Network) Attribute(name string) int {
	i := slices.IndexFunc(n.Attributes, func(a Attribute) bool { return a.Name == name })
	if i < 0 {
		i = len(n.Attributes)
		n.Attributes = append(n.Attributes, Attribute{Name: name})
	}
	return i
}

// SetNumber gives the last edge a finite value in an attribute.
func (n *Network) SetNumber(attribute int, value float64) {
	a := &n.Attributes[attribute]
	if a.Values == nil {
		a.Values = make([]float64, len(n.From), cap(n.From))
		for i := range a.Values {
			a.Values[i] = math.NaN()
		}
	}
	a.Values[len(n.From)-1] = value
}

// SetText gives the last edge a value as the file writes it. An empty text is
// no value, and the first text that is not a finite number is kept as Invalid.
func (n *Network) SetText(attribute int, text string) {
	if value, ok := ParseNumber(text); ok {
		n.SetNumber(attribute, value)
	} else if a := &n.Attributes[attribute]; a.Invalid == "" {
		a.Invalid = strings.Clone(strings.TrimSpace(text))
		if a.Invalid != "" {
			a.InvalidLine = int(n.Lines[len(n.Lines)-1])
		}
	}
}

// ParseNumber reads a finite decimal or hexadecimal number, with a point.
func ParseNumber(text string) (float64, bool) { return number.Parse(text) }

// Notef adds to the Notes.
func (n *Network) Notef(format string, args ...any) {
	n.Notes = append(n.Notes, fmt.Sprintf(format, args...))
}

// Assumef adds to the Assumptions.
func (n *Network) Assumef(format string, args ...any) {
	n.Assumptions = append(n.Assumptions, fmt.Sprintf(format, args...))
}

// Values of the option "weight" that are no attribute's name.
const (
	NoWeight    = "none"  // each edge counts 1
	ThirdColumn = "third" // of a file without a header
)

// LikelyWeight returns the attribute that the host will take for the weight, or
// -1. It lets a reader refuse values that are in doubt only where they matter.
func (n *Network) LikelyWeight(options Options) int {
	names := append(WeightNames(), "")
	switch chosen := strings.TrimSpace(options.String("weight")); strings.ToLower(chosen) {
	case "":
	case NoWeight:
		return -1
	case ThirdColumn, "3":
		names = []string{chosen, ""}
	default:
		names = []string{chosen}
	}
	for _, name := range names {
		found := -1
		for i, a := range n.Attributes {
			filled := a.Values != nil || a.Invalid != ""
			if filled && (a.Name == name || found < 0 && strings.EqualFold(strings.TrimSpace(a.Name), name)) {
				found = i
			}
		}
		if found >= 0 {
			return found
		}
	}
	return -1
}
