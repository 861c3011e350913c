package pluginhost

import "rvf/framework/internal/wire"

// The kinds of plugins.
const (
	Reader   = wire.Reader
	Distance = wire.Distance
	Reporter = wire.Reporter
)
