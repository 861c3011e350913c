package pluginhost_test

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/encoding/protodelim"

	"rvf/framework/internal/wire"
	"rvf/framework/sdk"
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
	case "tcp":
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			panic(err)
		}
		fmt.Printf("1|1|tcp|%s|grpc|\n", listener.Addr())
		time.Sleep(time.Hour)
	case "bare":
		serveBare()
	case "no-kind":
		sdk.Serve(kindless{})
	default:
		wire.Serve(liar{role: role})
	}
}

// serveBare follows docs/protocol.md with plain gRPC, as a plugin in another language would.
func serveBare() {
	socket := filepath.Join(os.Getenv("PLUGIN_UNIX_SOCKET_DIR"), "socket")
	listener, err := net.Listen("unix", socket)
	if err != nil {
		panic(err)
	}
	server := grpc.NewServer()
	wire.RegisterPluginServer(server, bare{})
	fmt.Printf("1|1|unix|%s|grpc|\n", socket)
	panic(server.Serve(listener))
}

// bare returns the edges' weights as coordinates.
type bare struct{ liar }

func (bare) Extract(call wire.Plugin_ExtractServer) error {
	var request, reply bytes.Buffer
	for chunk, err := call.Recv(); err == nil; chunk, err = call.Recv() {
		request.Write(chunk.Data)
	}
	var header wire.GraphHeader
	if err := protodelim.UnmarshalFrom(&request, &header); err != nil {
		return err
	}
	_, _ = protodelim.MarshalTo(&reply,
		&wire.GeometryHeader{Form: "coordinates", Rows: uint64(len(header.Names)), Columns: 1})
	reply.Write(make([]byte, 8))
	for range header.Edges {
		reply.Write(request.Next(16)[8:])
	}
	for data := range slices.Chunk(reply.Bytes(), 3) {
		if err := call.Send(&wire.Chunk{Data: data}); err != nil {
			return err
		}
	}
	return nil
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
	case "dies":
		stream.Send(header)
		_ = stream.Flush()
		time.Sleep(50 * time.Millisecond)
		os.Exit(9)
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
