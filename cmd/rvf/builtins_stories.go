package main

import (
	"rvf/framework/sdk"
	iotext "rvf/plugins/io-text"
)

func storyReaders() []sdk.Plugin {
	return []sdk.Plugin{
		iotext.Plugin{},
	}
}
