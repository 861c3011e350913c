package sdk

import (
	"errors"

	"gonum.org/v1/gonum/mat"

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
