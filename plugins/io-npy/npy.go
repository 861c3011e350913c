// Package ionpy reads an adjacency matrix that NumPy saved.
package ionpy

import (
	"context"
	"strconv"

	"rvf/framework/read/builder"
	"rvf/framework/read/npy"
	"rvf/framework/read/textfile"
	"rvf/framework/sdk"
	"rvf/internal/english"
)

// maxNodes makes a matrix of 3.2 GB.
const maxNodes = 20_000

// Plugin is the reader "npy".
type Plugin struct{}

// Info describes the reader.
func (Plugin) Info() sdk.Info {
	return sdk.Info{
		Name:       "npy",
		Version:    sdk.Version,
		Summary:    "Square adjacency matrices, as numpy.save writes them",
		Extensions: []string{".npy"},
		Concurrent: true,
	}
}

// Read numbers the nodes from 1, as in any matrix without names.
func (Plugin) Read(_ context.Context, path string, options sdk.Options) (*sdk.Network, error) {
	file, err := textfile.OpenBytes(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	header, err := npy.ReadHeader(file)
	if err != nil {
		return nil, sdk.Errorf(0, "%v", err)
	}
	size, err := squareSize(header.Shape)
	if err != nil {
		return nil, err
	}
	if int64(size*size) > file.Size {
		return nil, sdk.Errorf(0, "the file is too small for its %d×%[1]d values, so it is cut short; "+
			"copy it again", size)
	}
	matrix := builder.Matrix{Size: size, Values: make([]float64, size*size)}
	if err := header.ReadValues(file, matrix.Values); err != nil {
		return nil, sdk.Errorf(0, "%v", err)
	}
	if header.ByColumn {
		transpose(matrix.Values, size)
	}
	n := &sdk.Network{Nodes: make([]sdk.Node, size)}
	for i := range n.Nodes {
		n.Nodes[i] = sdk.Node{ID: strconv.Itoa(i + 1), Declared: true}
	}
	n.Notef("matrix of %d rows and %[1]d columns", size)
	return n, matrix.AddTo(n, options)
}

func squareSize(shape []int) (int, error) {
	switch {
	case len(shape) != 2 || shape[0] != shape[1]:
		return 0, sdk.Errorf(0, "the array has the shape %v, which is not a square matrix; "+
			"save each network's matrix in a file of its own, or an edge list as CSV", shape)
	case shape[0] > maxNodes:
		return 0, sdk.Errorf(0, "the matrix has more than the limit of %s rows; save its edges as a CSV edge list",
			english.Integer(maxNodes))
	}
	return shape[0], nil
}

func transpose(values []float64, size int) {
	for i := range size {
		for j := range i {
			values[i*size+j], values[j*size+i] = values[j*size+i], values[i*size+j]
		}
	}
}
