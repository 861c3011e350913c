package main

import (
	"rvf/framework/sdk"
	"rvf/plugins/commute"
	"rvf/plugins/diffusive"
	"rvf/plugins/forest"
	"rvf/plugins/hellinger"
	shortestpath "rvf/plugins/shortest-path"
)

func distances() []sdk.Plugin {
	return []sdk.Plugin{
		commute.Plugin{},
		diffusive.Plugin{},
		forest.Plugin{},
		hellinger.Plugin{},
		shortestpath.Plugin{},
	}
}
