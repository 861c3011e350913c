package pluginhost

import (
	"context"

	"github.com/rs/zerolog"
)

// ForNetwork names the network in the log of the calls that are made with the returned context.
func ForNetwork(ctx context.Context, name string) context.Context {
	return withField(ctx, "network", name)
}

func withField(ctx context.Context, key, value string) context.Context {
	return zerolog.Ctx(ctx).With().Str(key, value).Logger().WithContext(ctx)
}
