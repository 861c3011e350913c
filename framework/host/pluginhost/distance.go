package pluginhost

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
	"google.golang.org/grpc"

	"rvf/framework/internal/wire"
	"rvf/framework/sdk"
)

type chunkStream = grpc.BidiStreamingClient[wire.Chunk, wire.Chunk]

type method func(wire.PluginClient, context.Context, ...grpc.CallOption) (chunkStream, error)

// streamed makes an exchange of a request and the reading of its whole reply.
func streamed(open method, send, receive func(*wire.Stream) error) func(context.Context, wire.PluginClient) error {
	return func(ctx context.Context, client wire.PluginClient) error {
		transport, err := open(client, ctx)
		if err != nil {
			return err
		}
		stream := wire.NewStream(transport)
		err = send(stream)
		if err == nil {
			err = stream.Flush()
		}
		// io.EOF means that the plugin has ended the call; its status follows.
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if err := transport.CloseSend(); err != nil {
			return err
		}
		if err := receive(stream); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return errors.New("there is less data than was announced")
		} else if err != nil {
			return err
		}
		return stream.End()
	}
}

func (p *Plugin) onGraph(
	ctx context.Context, open method, g *sdk.Graph, o sdk.Options, receive func(*wire.Stream) error,
) error {
	encoded, err := p.encode(o)
	if err != nil {
		return err
	}
	send := func(stream *wire.Stream) error { return stream.SendGraph(g, encoded) }
	// Ten nanoseconds for each of n³ steps is generous for any compiled algorithm.
	allowance := time.Duration(min(10*math.Pow(float64(g.Len()), 3), 1e18))
	return p.do(ctx, call{allowance: allowance, exchange: streamed(open, send, receive)})
}

// Extract calls a distance. The matrix is a *linalg.Symmetric, a *linalg.Sparse or a *mat.Dense of
// the right shape; its entries are not checked.
func (p *Plugin) Extract(ctx context.Context, g *sdk.Graph, o sdk.Options) (sdk.Geometry, error) {
	var geometry sdk.Geometry
	err := p.onGraph(ctx, wire.PluginClient.Extract, g, o, func(stream *wire.Stream) error {
		var header wire.GeometryHeader
		if err := stream.Receive(&header); err != nil {
			return err
		}
		if err := checkGeometry(&header, uint64(g.Len())); err != nil {
			return err
		}
		matrix, err := wire.ReadMatrix(stream, &header)
		geometry = sdk.Geometry{
			Form: sdk.Form(header.Form), Matrix: matrix, LogScale: header.LogScale, CastWeights: header.CastWeights,
		}
		return err
	})
	if err != nil {
		return sdk.Geometry{}, err
	}
	return geometry, nil
}

func checkGeometry(header *wire.GeometryHeader, n uint64) error {
	form := sdk.Form(header.Form)
	coordinates := form == sdk.Coordinates
	square := slices.Contains([]sdk.Form{sdk.SquaredDistances, sdk.Distances, sdk.ScalarProducts}, form)
	switch {
	case !coordinates && !square:
		return fmt.Errorf("the form %q is none of squared_distances, distances, scalar_products and coordinates", form)
	case header.Rows != n || header.Columns == 0 || square && header.Columns != n:
		return fmt.Errorf("the matrix is %d×%d for a network of %d nodes", header.Rows, header.Columns, n)
	case coordinates && header.Triangle:
		return errors.New("coordinates cannot be a triangle")
	case square && header.Sparse:
		return errors.New("only coordinates can be sparse")
	case math.IsNaN(header.LogScale) || math.IsInf(header.LogScale, 0):
		return fmt.Errorf("the logarithm of the scale is %v", header.LogScale)
	case len(header.CastWeights) != 0 && uint64(len(header.CastWeights)) != n:
		return fmt.Errorf("there are %d cast weights for %d nodes", len(header.CastWeights), n)
	case slices.ContainsFunc(header.CastWeights, func(w float64) bool { return !(w > 0) || math.IsInf(w, 0) }):
		return errors.New("a cast weight is not positive and finite")
	}
	if err := wire.CheckSize(header); err != nil {
		return err
	}
	// Reserving more than the machine has would end the whole run.
	if machine, err := memlimit.FromSystem(); err == nil && wire.Bytes(header) > machine {
		return fmt.Errorf("the matrix takes %s, which is over the limit of this machine's %s",
			humanize.Bytes(wire.Bytes(header)), humanize.Bytes(machine))
	}
	return nil
}

// Linked returns the code of a built-in distance, which this executable holds too. It is nil for any other.
func (p *Plugin) Linked() sdk.Distance { return p.linked }

// Memory returns the bytes that a distance expects to hold at its peak.
func (p *Plugin) Memory(ctx context.Context, g *sdk.Graph, o sdk.Options) (int64, error) {
	if !p.estimates {
		return 3 * 8 * int64(g.Len()) * int64(g.Len()), nil
	}
	if estimator, ok := p.linked.(sdk.Estimator); ok {
		return estimator.Memory(g, o), nil // sending a large graph would take longer than the answer
	}
	var estimate wire.MemoryEstimate
	err := p.onGraph(ctx, wire.PluginClient.Estimate, g, o, func(stream *wire.Stream) error {
		return stream.Receive(&estimate)
	})
	return min(max(estimate.Bytes, 0), 1<<56), err
}
