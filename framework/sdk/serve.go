package sdk

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"sync"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"rvf/framework/internal/child"
	"rvf/framework/internal/wire"
	"rvf/framework/linalg"
)

// Serve runs a Reader, a Distance or a Reporter until rvf ends the process.
// What the plugin prints is harmless, and rvf --verbose shows it.
func Serve(p Plugin) {
	if Kind(p) == "" {
		_, _ = fmt.Fprintf(os.Stderr, "%T has no Read, Extract or Report method "+
			"with the signature that the SDK asks for.\n", p)
		os.Exit(1)
	}
	if os.Getenv(wire.CookieVariable) == "" {
		_, _ = fmt.Fprintf(os.Stderr, "This is a plugin, which rvf starts itself. Try: rvf plugin describe %s\n",
			os.Args[0])
		os.Exit(2)
	}
	wire.FollowHost()
	linalg.Install()
	stderr := os.Stderr
	wire.Serve(&server{plugin: p, restoreOutput: sync.OnceFunc(func() { os.Stdout, os.Stderr = stderr, stderr })})
}

// Kind returns "reader", "distance" or "reporter", or "" for none of them.
func Kind(p Plugin) string {
	switch p.(type) {
	case Reader:
		return wire.Reader
	case Distance:
		return wire.Distance
	case Reporter:
		return wire.Reporter
	}
	return ""
}

type server struct {
	wire.UnimplementedPluginServer
	plugin Plugin
	// restoreOutput undoes go-plugin's forwarding of prints through gRPC, which
	// loses a plugin's last words.
	restoreOutput func()
}

func (s *server) Describe(context.Context, *wire.DescribeRequest) (*wire.Description, error) {
	s.restoreOutput()
	_, estimates := s.plugin.(Estimator)
	info, err := json.Marshal(s.plugin.Info())
	return &wire.Description{Kind: Kind(s.plugin), Info: info, Estimates: estimates}, err
}

// answer runs one call, and turns its error or panic into a status.
func answer[P any](s *server, transport wire.Transport, handle func(P, *wire.Stream) error) (err error) {
	s.restoreOutput()
	plugin, ok := s.plugin.(P)
	if !ok {
		return status.Errorf(codes.Unimplemented, "this %s does not answer that call", Kind(s.plugin))
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = status.Error(codes.Internal, child.Clean(fmt.Sprintf("panic: %v\n%s", cause, debug.Stack())))
		}
	}()
	stream := wire.NewStream(transport)
	if err := handle(plugin, stream); err != nil {
		return statusOf(err)
	}
	return stream.Flush()
}

func statusOf(err error) error {
	code := codes.Unknown
	if errors.Is(err, context.DeadlineExceeded) {
		code = codes.DeadlineExceeded
	}
	plain := status.New(code, child.Clean(err.Error()))
	if located, ok := errors.AsType[*Error](err); ok {
		if detailed, err := plain.WithDetails(&wire.Position{Line: int64(located.Line)}); err == nil {
			return detailed.Err()
		}
	}
	return plain.Err()
}

func decodeOptions(encoded []byte) (Options, error) {
	options := Options{}
	return options, json.Unmarshal(encoded, &options)
}
