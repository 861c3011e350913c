// Package wire is the gRPC protocol between the host and its plugins, which
// plugin.proto defines. Plugins' authors use the sdk package instead.
package wire

//go:generate go run -C ../../../tools/proto . ../../framework/internal/wire/plugin.proto

import (
	"context"
	"slices"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
)

// Version is the version of the protocol.
const Version = 1

// The kinds of plugins.
const (
	Reader   = "reader"
	Distance = "distance"
	Reporter = "reporter"
)

// The environment that the host gives a plugin.
const (
	// CookieVariable tells a plugin that rvf started it.
	CookieVariable = "RVF_PLUGIN"
	// LifelineVariable holds a file descriptor that reaches its end when the host dies.
	LifelineVariable = "RVF_LIFELINE"
	// ScratchVariable names a private folder, which the host removes with the process.
	ScratchVariable = "RVF_SCRATCH"
)

const (
	maxMessage = 1<<20 + 16 // a full Chunk
	// window lets the sender run ahead without holding much of a matrix twice.
	window = 2 << 20
	// socketBuffer is near what a Unix socket holds.
	socketBuffer = 128 << 10
)

// Handshake identifies the protocol to go-plugin.
func Handshake() plugin.HandshakeConfig {
	return plugin.HandshakeConfig{
		ProtocolVersion: Version, MagicCookieKey: CookieVariable, MagicCookieValue: "weighted-rv",
	}
}

// Serve runs a plugin's side until the host ends it.
func Serve(server PluginServer) {
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: Handshake(),
		Plugins:         plugin.PluginSet{"rvf": service{server: server}},
		Logger:          hclog.New(&hclog.LoggerOptions{Level: hclog.Error, DisableTime: true}),
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(slices.Concat(options, []grpc.ServerOption{
				grpc.ForceServerCodecV2(codec{}),
				grpc.StaticStreamWindowSize(window), grpc.StaticConnWindowSize(4 * window),
				grpc.ReadBufferSize(socketBuffer), grpc.WriteBufferSize(socketBuffer),
			})...)
		},
	})
}

// ClientConfig returns the host's side of the protocol, without a process.
func ClientConfig() *plugin.ClientConfig {
	return &plugin.ClientConfig{
		HandshakeConfig:  Handshake(),
		Plugins:          plugin.PluginSet{"rvf": service{}},
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		// At any other level go-plugin parses standard error, and panics on some JSON.
		Logger: hclog.New(&hclog.LoggerOptions{Level: hclog.Off}),
		GRPCDialOptions: []grpc.DialOption{
			grpc.WithDefaultCallOptions(grpc.ForceCodecV2(codec{}), grpc.MaxCallRecvMsgSize(maxMessage)),
			grpc.WithMaxHeaderListSize(maxMessage), // an error travels in a header, and may quote a traceback
			grpc.WithStaticStreamWindowSize(window), grpc.WithStaticConnWindowSize(4 * window),
			grpc.WithReadBufferSize(socketBuffer), grpc.WithWriteBufferSize(socketBuffer),
			// The socket is local, and a large job may leave it quiet for hours.
			grpc.WithNoProxy(), grpc.WithIdleTimeout(0),
		},
	}
}

// Connect starts a client that ClientConfig configured.
func Connect(client *plugin.Client) (PluginClient, error) {
	connection, err := client.Client()
	if err != nil {
		return nil, err
	}
	dispensed, err := connection.Dispense("rvf")
	if err != nil {
		return nil, err
	}
	return dispensed.(PluginClient), nil
}

type service struct {
	plugin.NetRPCUnsupportedPlugin
	server PluginServer
}

func (s service) GRPCServer(_ *plugin.GRPCBroker, server *grpc.Server) error {
	RegisterPluginServer(server, s.server)
	return nil
}

func (service) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, connection *grpc.ClientConn) (any, error) {
	return NewPluginClient(connection), nil
}
