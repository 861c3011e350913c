package pluginhost_test

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/hashicorp/go-plugin"

	"rvf/framework/sdk"
	"rvf/framework/wire"
)

func act(role string) {
	switch role {
	case "well":
		sdk.Serve(line{})
	case "concurrent":
		sdk.Serve(line{concurrent: true})
	case "print-first":
		fmt.Print("loading the model\nplease wait...")
		sdk.Serve(line{})
	case "crash":
		fmt.Fprintln(os.Stderr, "no licence file")
		os.Exit(7)
	case "panic":
		panic("bad start")
	case "no-plugin":
		fmt.Println("usage: something else")
	case "chatter":
		for {
			fmt.Println("y")
		}
	case "sleep":
		time.Sleep(time.Hour)
	case "other-version":
		handshake := wire.Handshake()
		handshake.ProtocolVersion = 99
		plugin.Serve(&plugin.ServeConfig{HandshakeConfig: handshake, Plugins: plugin.PluginSet{}})
	case "no-socket":
		fmt.Printf("1|1|unix|%s/none|grpc|\n", os.Getenv(plugin.EnvUnixSocketDir))
		time.Sleep(time.Hour)
	case "no-kind":
		sdk.Serve(kindless{})
	default:
		wire.Serve(liar{role: role})
	}
}

type kindless struct{}

func (kindless) Info() sdk.Info { return sdk.Info{} }

// liar speaks the protocol without the SDK, and so can say what the SDK never would.
type liar struct {
	wire.UnimplementedPluginServer
	role string
}

func (l liar) Describe(context.Context, *wire.DescribeRequest) (*wire.Description, error) {
	switch l.role {
	case "bad-info":
		return &wire.Description{Kind: wire.Distance, Info: []byte("{")}, nil
	case "many-edges":
		return &wire.Description{Kind: wire.Reader, Info: []byte("{}")}, nil
	}
	return &wire.Description{Kind: wire.Distance, Info: []byte("{}")}, nil
}

func (liar) Read(call wire.Plugin_ReadServer) error {
	stream := wire.NewStream(call)
	stream.Send(&wire.NetworkHeader{Edges: 1 << 61})
	return stream.Flush()
}

func (l liar) Extract(call wire.Plugin_ExtractServer) error {
	stream := wire.NewStream(call)
	g, _, err := stream.ReceiveGraph()
	if err != nil {
		return err
	}
	n := uint64(g.Len())
	header, values := &wire.GeometryHeader{Form: string(sdk.SquaredDistances), Rows: n, Columns: n}, n*n
	switch l.role {
	case "huge":
		header.Rows, header.Columns = 1<<32, 1<<32
	case "wide":
		header.Form, header.Columns = string(sdk.Coordinates), 1<<40
	case "short":
		values--
	case "long":
		values++
	case "silent":
		return nil
	case "huge-header":
		return call.Send(&wire.Chunk{Data: []byte{0xff, 0xff, 0xff, 0xff, 0x7f}})
	case "huge-chunk":
		return call.Send(&wire.Chunk{Data: make([]byte, 8<<20)})
	case "unusual-chunks":
		if err := call.Send(&wire.Chunk{}); err != nil {
			return err
		}
	}
	stream.Send(header)
	_ = wire.WriteArray(stream, make([]float64, values))
	return stream.Flush()
}
