package steps

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/core/kernel"
	"rvf/framework/core/rv"
	"rvf/framework/read/input"
	"rvf/framework/result"
)

// Version is one network under one distance.
type Version struct {
	Network  *input.Network
	Distance *Distance
	*input.Prepared
	// IDs identify the graph's nodes across versions.
	IDs []int32
	// Held is set while the kernel is in memory.
	Held *rv.Version
	// Embedding is set by Embed.
	Embedding *result.Embedding

	// leftOut has the ids of the nodes that a filter or "components: largest" removed.
	leftOut []int32
	// unit turns the kernel's squared distances into those of the result.
	unit float64
}

// NewVersion prepares a network as a distance needs it.
func NewVersion(network *input.Network, d *Distance, index Index) (*Version, error) {
	prepared, err := network.Prepare(d.Needs)
	if err != nil {
		return nil, err
	}
	return &Version{
		Network:  network,
		Distance: d,
		Prepared: prepared,
		IDs:      index.IDs(prepared.Keys),
		leftOut:  index.IDs(slices.Sorted(slices.Values(prepared.LeftOutKeys))),
	}, nil
}

// Under returns a new version for another distance with the same needs. The two share their graph.
func (v *Version) Under(d *Distance) *Version {
	return &Version{Network: v.Network, Distance: d, Prepared: v.Prepared, IDs: v.IDs, leftOut: v.leftOut}
}

// Name is the network's name.
func (v *Version) Name() string { return v.Network.Record.Name }

// Notice returns a notice about this version, with the message as its last words.
func (v *Version) Notice(kind, message string) result.Notice {
	return NoticeAbout(v.Name(), v.Distance, kind, message)
}

// NoticeAbout returns a notice about a network under a distance.
func NoticeAbout(network string, d *Distance, kind, message string) result.Notice {
	label := d.Record.Label
	message = fmt.Sprintf("%s under %s: %s", network, label, message)
	return result.Notice{Kind: kind, Network: network, Label: label, Message: message}
}

// Hold takes over the kernel of the version's graph.
func (v *Version) Hold(k *kernel.Kernel) { v.Held = rv.NewVersion(k, v.IDs, v.Strengths) }

// Release gives back the kernel's memory, if it is held.
func (v *Version) Release() {
	if v.Held != nil {
		v.Held.Release()
		v.Held = nil
	}
}

// maxLogScale keeps stated values, and their squares, within a float64.
const maxLogScale = 300

// Embed sets the Embedding from the held kernel, in true units where a float64
// can hold them. It returns what a reader should be warned of.
func (v *Version) Embed(dimensions int) []result.Notice {
	k := v.Held.Kernel
	axes := k.Embed(dimensions)
	e := &result.Embedding{
		Network:     v.Name(),
		Measure:     v.Distance.Record.Measure,
		Nodes:       v.Graph.Names,
		Weights:     k.Weights,
		LeftOut:     v.LeftOut,
		Eigenvalues: axes.Eigenvalues,
		Coordinates: axes.Coordinates,
		Dominance:   dominance(k, v.Graph),
	}
	v.Embedding = e
	warnings := v.warnings(axes)

	v.unit = math.Exp(k.LogScale)
	if math.Abs(k.LogScale) > maxLogScale {
		v.unit, e.LogScale = 1, k.LogScale
	}
	e.Inertia = v.unit * axes.Inertia
	floats.Scale(v.unit, e.Eigenvalues)
	for _, point := range e.Coordinates {
		floats.Scale(math.Sqrt(v.unit), point)
	}
	if c := k.Correction; c != nil {
		e.Correction = &result.Correction{Method: c.Method, Constant: v.unit * c.Constant, Size: c.Size}
	}
	return warnings
}

// KeepMatrix adds the squared distances to the Embedding.
func (v *Version) KeepMatrix() {
	for i := range v.Held.Len() {
		row := make([]float64, i+1)
		for j := range i {
			row[j] = v.unit * v.Held.SquaredDistance(i, j)
		}
		v.Embedding.SquaredDistances = append(v.Embedding.SquaredDistances, row)
	}
}
