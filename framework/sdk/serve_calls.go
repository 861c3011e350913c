package sdk

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"gonum.org/v1/gonum/mat"

	"rvf/framework/internal/bulk"
	"rvf/framework/internal/wire"
	"rvf/framework/linalg"
	"rvf/framework/result"
)

func (s *server) Extract(call wire.Plugin_ExtractServer) error {
	return answer(s, call, func(distance Distance, stream *wire.Stream) error {
		g, options, err := receiveGraph(stream)
		if err != nil {
			return err
		}
		edges := len(g.Edges)
		geometry, err := distance.Extract(call.Context(), g, options)
		if err != nil {
			return err
		}
		forget(edges)
		if geometry.Matrix == nil {
			return errors.New("it returned a Geometry without a Matrix")
		}
		if matrix, ok := geometry.Matrix.(*linalg.Symmetric); ok {
			defer matrix.Release()
		}
		_, symmetric := geometry.Matrix.(mat.Symmetric)
		return stream.SendMatrix(&wire.GeometryHeader{
			Form:        string(geometry.Form),
			Triangle:    symmetric && geometry.Form != Coordinates,
			LogScale:    geometry.LogScale,
			CastWeights: geometry.CastWeights,
		}, geometry.Matrix)
	})
}

func (s *server) Estimate(call wire.Plugin_EstimateServer) error {
	return answer(s, call, func(estimator Estimator, stream *wire.Stream) error {
		g, options, err := receiveGraph(stream)
		if err == nil {
			stream.Send(&wire.MemoryEstimate{Bytes: estimator.Memory(g, options)})
		}
		return err
	})
}

func receiveGraph(stream *wire.Stream) (*Graph, Options, error) {
	g, encoded, err := stream.ReceiveGraph()
	if err != nil {
		return nil, nil, err
	}
	options, err := decodeOptions(encoded)
	return g, options, err
}

func receiveRequest(stream *wire.Stream, request wire.Request) (Options, error) {
	if err := stream.Receive(request); err != nil {
		return nil, err
	}
	return decodeOptions(request.GetOptions())
}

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
		} else if network == nil {
			return errors.New("it returned neither a network nor an error")
		}
		defer forget(len(network.From))
		return sendNetwork(stream, network)
	})
}

// forget gives back the memory of a large network that is no longer in use. An
// idle plugin would otherwise hold it while the host needs as much.
func forget(edges int) { bulk.Collect(16 * int64(edges)) }

func sendNetwork(stream *wire.Stream, n *Network) error {
	edges := len(n.From)
	header := &wire.NetworkHeader{
		Edges: uint64(edges), Directed: n.Directed, Notes: n.Notes, Assumptions: n.Assumptions, Parts: n.Parts,
		HasLines: len(n.Lines) > 0, HasArrows: len(n.Arrows) > 0,
	}
	for _, node := range n.Nodes {
		header.Nodes = append(header.Nodes, &wire.NetworkHeader_Node{Id: node.ID, Name: node.Name, Declared: node.Declared, Line: int64(node.Line)})
	}
	for _, a := range n.Attributes {
		header.Attributes = append(header.Attributes, &wire.NetworkHeader_Attribute{
			Name: a.Name, HasValues: len(a.Values) > 0, Invalid: a.Invalid, InvalidLine: int64(a.InvalidLine),
		})
	}
	if edges > 0 && len(n.To) == 0 {
		return errors.New("it returned a network with From but no To")
	}
	stream.Send(header)
	err := errors.Join(sendColumn(stream, "From", n.From, edges), sendColumn(stream, "To", n.To, edges),
		sendColumn(stream, "Lines", n.Lines, edges), sendColumn(stream, "Arrows", n.Arrows, edges))
	for _, a := range n.Attributes {
		err = errors.Join(err, sendColumn(stream, "attribute "+a.Name, a.Values, edges))
	}
	return errors.Join(err, sendColumn(stream, "Part", n.Part, edges))
}

func sendColumn[T wire.Element](stream *wire.Stream, name string, values []T, edges int) error {
	if len(values) != 0 && len(values) != edges {
		return fmt.Errorf("it returned %d edges, but %d entries in %s", edges, len(values), name)
	}
	return wire.WriteArray(stream, values)
}

func (s *server) Report(call wire.Plugin_ReportServer) error {
	return answer(s, call, func(reporter Reporter, stream *wire.Stream) error {
		options, err := receiveRequest(stream, &wire.ReportRequest{})
		if err != nil {
			return err
		}
		r, err := result.Read(stream)
		if err != nil {
			return err
		}
		if _, err := io.Copy(io.Discard, stream); err != nil {
			return err
		}
		out := &files{stream: stream, buffer: bufio.NewWriterSize(fileParts{stream}, 64<<10)}
		if err := reporter.Report(call.Context(), r, options, out); err != nil {
			return err
		}
		return errors.Join(out.err, out.buffer.Flush())
	})
}

type files struct {
	stream *wire.Stream
	buffer *bufio.Writer
	err    error
}

func (f *files) Create(name string) io.Writer {
	if name == "" {
		f.err = errors.New("it created a file without a name")
	}
	_ = f.buffer.Flush() // an error stays in the buffer
	f.stream.Send(&wire.FilePart{Name: name})
	return f.buffer
}

// fileParts continues the last file.
type fileParts struct{ stream *wire.Stream }

func (p fileParts) Write(data []byte) (int, error) {
	p.stream.Send(&wire.FilePart{Size: uint64(len(data))})
	return p.stream.Write(data)
}
