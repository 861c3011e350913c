package wire

import (
	"fmt"

	"rvf/framework/graph"
	"rvf/framework/internal/bulk"
)

// SendGraph writes the request of Extract or Estimate.
func (s *Stream) SendGraph(g *graph.Graph, options []byte) error {
	s.Send(&GraphHeader{
		Options: options, Names: g.Names, Weights: g.Weights, Directed: g.Directed, Edges: uint64(len(g.Edges)),
	})
	return WriteArray(s, g.Edges)
}

// ReceiveGraph reads what SendGraph wrote.
func (s *Stream) ReceiveGraph() (g *graph.Graph, options []byte, err error) {
	var header GraphHeader
	if err := s.Receive(&header); err != nil {
		return nil, nil, err
	}
	if n := uint64(len(header.Names)); header.Edges > n*n {
		return nil, nil, fmt.Errorf("%d nodes cannot have %d edges", n, header.Edges)
	}
	g = &graph.Graph{Names: header.Names, Weights: header.Weights, Directed: header.Directed}
	g.Edges = bulk.Make[graph.Edge](int(header.Edges))
	return g, header.Options, ReadArray(s, g.Edges)
}
