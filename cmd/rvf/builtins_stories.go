package main

import (
	"rvf/framework/sdk"
	ioscreenplay "rvf/plugins/io-screenplay"
	iotei "rvf/plugins/io-tei"
	iotext "rvf/plugins/io-text"
)

func storyReaders() []sdk.Plugin {
	return []sdk.Plugin{
		iotext.Plugin{},
		ioscreenplay.Plugin{},
		iotei.Plugin{},
	}
}
