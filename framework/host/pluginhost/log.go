package pluginhost

import (
	"context"

	"github.com/rs/zerolog"
)

// ForNetwork names the network in the log of the calls that are made with the returned context.
func ForNetwork(ctx context.Context, name string) context.Context {
	return zerolog.Ctx(ctx).With().Str("network", name).Logger().WithContext(ctx)
}
