package sdk

import (
	"errors"
	"fmt"
	"slices"

	"rvf/framework/internal/bulk"
	"rvf/framework/internal/wire"
)

func (s *server) Read(call wire.Plugin_ReadServer) error {
	return answer(s, call, func(reader Reader, stream *wire.Stream) error {
		var request wire.ReadRequest
		options, err := receiveRequest(stream, &request)
		if err != nil {
			return err
		}
		network, err := reader.Read(call.Context(), request.Path, options)
		if err != nil {
			return err
		}
		if network == nil {
			return errors.New("it returned neither a network nor an error")
		}
		sent := *network // a copy may let go of its columns
		sent.index, sent.Attributes = nodeIndex{}, slices.Clone(sent.Attributes)
		defer forget(len(sent.From))
		return sendNetwork(stream, &sent)
	})
}

// forget gives back the memory of a large network that is no longer in use. An
// idle plugin would otherwise hold it while the host needs as much.
func forget(edges int) { bulk.Collect(16 * int64(edges)) }

// hugeColumn is the length from which a collection between columns costs little beside the memory that it frees.
const hugeColumn = 1 << 21

// nodesInBatch keeps the garbage of encoding small, however large the network.
const nodesInBatch = 8192

// sendNetwork empties n as it goes, so that the host and the reader do not both hold a large network.
func sendNetwork(stream *wire.Stream, n *Network) error {
	nodes, edges := len(n.Nodes), len(n.From)
	header := &wire.NetworkHeader{
		Edges: uint64(edges), Directed: n.Directed, Notes: n.Notes, Assumptions: n.Assumptions, Parts: n.Parts,
		HasLines: len(n.Lines) > 0, HasArrows: len(n.Arrows) > 0, HasNodeWeights: len(n.NodeWeights) > 0,
	}
	batches := slices.Collect(slices.Chunk(n.Nodes, nodesInBatch))
	if len(batches) > 0 {
		header.Nodes, batches = wireNodes(batches[0]), batches[1:]
	}
	header.NodeBatches = uint64(len(batches))
	for _, a := range n.Attributes {
		header.Attributes = append(header.Attributes, &wire.NetworkHeader_Attribute{
			Name: a.Name, HasValues: len(a.Values) > 0, Invalid: a.Invalid, InvalidLine: int64(a.InvalidLine),
		})
	}
	if edges > 0 && len(n.To) == 0 {
		return errors.New("it returned a network with From but no To")
	}
	if header.HasNodeWeights && len(n.NodeWeights) != nodes {
		return fmt.Errorf("it returned %d nodes, but %d entries in NodeWeights", nodes, len(n.NodeWeights))
	}
	stream.Send(header)
	for _, batch := range batches {
		stream.Send(&wire.NetworkHeader{Nodes: wireNodes(batch)})
	}
	n.Nodes = nil
	err := errors.Join(sendColumn(stream, "From", &n.From, edges), sendColumn(stream, "To", &n.To, edges),
		sendColumn(stream, "Lines", &n.Lines, edges), sendColumn(stream, "Arrows", &n.Arrows, edges))
	for i := range n.Attributes {
		a := &n.Attributes[i]
		err = errors.Join(err, sendColumn(stream, "attribute "+a.Name, &a.Values, edges))
	}
	return errors.Join(err, sendColumn(stream, "Part", &n.Part, edges), wire.WriteArray(stream, n.NodeWeights))
}

func wireNodes(nodes []Node) []*wire.NetworkHeader_Node {
	messages, pointers := make([]wire.NetworkHeader_Node, len(nodes)), make([]*wire.NetworkHeader_Node, len(nodes))
	for i, node := range nodes {
		m := &messages[i]
		m.Id, m.Name, m.Declared, m.Line = node.ID, node.Name, node.Declared, int64(node.Line)
		pointers[i] = m
	}
	return pointers
}

func sendColumn[T wire.Element](stream *wire.Stream, name string, column *[]T, edges int) error {
	values := *column
	*column = nil
	if len(values) >= hugeColumn {
		forget(edges) // the columns before this one
	}
	if len(values) != 0 && len(values) != edges {
		return fmt.Errorf("it returned %d edges, but %d entries in %s", edges, len(values), name)
	}
	return wire.WriteArray(stream, values)
}
