package sdk

import (
	"errors"

	"rvf/framework/internal/wire"
	"rvf/framework/linalg"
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
		switch matrix := geometry.Matrix.(type) {
		case *linalg.Symmetric:
			defer matrix.Release()
		case *linalg.Sparse:
			defer matrix.Release()
		}
		header := wire.HeaderOf(geometry.Matrix, geometry.Form == Coordinates)
		header.Form = string(geometry.Form)
		header.LogScale, header.CastWeights = geometry.LogScale, geometry.CastWeights
		stream.Send(header)
		return wire.WriteMatrix(stream, header, geometry.Matrix)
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
