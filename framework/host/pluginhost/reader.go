package pluginhost

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"rvf/framework/internal/bulk"
	"rvf/framework/internal/wire"
	"rvf/framework/sdk"
)

// maxNetworkBytes holds every pair of 20,000 nodes, with a line and a weight.
const maxNetworkBytes = 8 << 30

// Read calls a reader. In the network, columns are of one length and edges join
// nodes that exist. A fault on a line of the file is an *sdk.Error.
func (p *Plugin) Read(ctx context.Context, path string, o sdk.Options) (*sdk.Network, error) {
	encoded, err := p.encode(o)
	if err != nil {
		return nil, err
	}
	path = p.host.cfg.Resolve(path)
	var allowance time.Duration
	if stat, err := os.Stat(path); err == nil {
		allowance = time.Duration(stat.Size()) * time.Microsecond
	}
	var network *sdk.Network
	err = p.do(ctx, call{allowance: allowance, exchange: streamed(wire.PluginClient.Read,
		func(stream *wire.Stream) error {
			stream.Send(&wire.ReadRequest{Path: path, Options: encoded})
			return nil
		},
		func(stream *wire.Stream) (err error) {
			network, err = receiveNetwork(stream)
			return err
		})})
	if err != nil {
		return nil, err
	}
	return network, nil
}

func receiveNetwork(stream *wire.Stream) (*sdk.Network, error) {
	var header wire.NetworkHeader
	if err := stream.Receive(&header); err != nil {
		return nil, err
	}
	edgeBytes := uint64(4 + 4 + 4 + 4 + 1)
	for _, a := range header.Attributes {
		if a.HasValues {
			edgeBytes += 8
		}
	}
	if header.Edges > maxNetworkBytes/edgeBytes {
		return nil, fmt.Errorf("%d edges with %d attributes are over the limit of 8 GiB",
			header.Edges, len(header.Attributes))
	}
	nodes, err := receiveNodes(stream, &header)
	if err != nil {
		return nil, err
	}
	n := &sdk.Network{
		Nodes: nodes, Directed: header.Directed, Notes: header.Notes, Assumptions: header.Assumptions,
		Parts: header.Parts,
	}
	c := &columns{stream: stream, length: header.Edges}
	n.From, n.To = column[int32](c, true), column[int32](c, true)
	n.Lines, n.Arrows = column[int32](c, header.HasLines), column[bool](c, header.HasArrows)
	for _, a := range header.Attributes {
		n.Attributes = append(n.Attributes, sdk.Attribute{
			Name: a.Name, Values: column[float64](c, a.HasValues), Invalid: a.Invalid, InvalidLine: int(a.InvalidLine),
		})
	}
	n.Part = column[int32](c, len(n.Parts) > 0)
	c.length = uint64(len(nodes))
	n.NodeWeights = column[float64](c, header.HasNodeWeights)
	if c.err != nil {
		return nil, c.err
	}
	for edge, part := range n.Part {
		if uint(part) >= uint(len(n.Parts)) {
			return nil, fmt.Errorf("edge %d is in no part: its index is %d, and there are %d parts",
				edge+1, part, len(n.Parts))
		}
	}
	for _, ends := range [][]int32{n.From, n.To} {
		for edge, node := range ends {
			if uint(node) >= uint(len(n.Nodes)) {
				return nil, fmt.Errorf("edge %d leads to no node: its index is %d, and there are %d nodes",
					edge+1, node, len(n.Nodes))
			}
		}
	}
	return n, nil
}

// receiveNodes reads the nodes of the header and of the batches that follow it.
func receiveNodes(stream *wire.Stream, header *wire.NetworkHeader) ([]sdk.Node, error) {
	const mostNodes = 1 << 24
	if header.NodeBatches > mostNodes/uint64(max(1, len(header.Nodes))) {
		return nil, fmt.Errorf("the nodes are over the limit of %d", mostNodes)
	}
	nodes := make([]sdk.Node, 0, len(header.Nodes)*int(1+header.NodeBatches))
	batch := header
	for left := header.NodeBatches; ; left-- {
		for _, node := range batch.Nodes {
			nodes = append(nodes, sdk.Node{ID: node.Id, Name: node.Name, Declared: node.Declared, Line: int(node.Line)})
		}
		if left == 0 {
			return nodes, nil
		}
		batch = &wire.NetworkHeader{}
		if err := stream.Receive(batch); err != nil {
			return nil, fmt.Errorf("a batch of nodes is missing: %w", err)
		}
		if len(batch.Nodes) > len(header.Nodes) {
			return nil, errors.New("a batch holds more nodes than the first")
		}
	}
}

// columns reads one column after another, up to the first error.
type columns struct {
	stream *wire.Stream
	length uint64
	err    error
}

func column[T wire.Element](c *columns, present bool) []T {
	if !present || c.err != nil {
		return nil
	}
	values := bulk.Make[T](int(c.length))
	c.err = wire.ReadArray(c.stream, values)
	return values
}
