package main

import (
	"rvf/framework/sdk"
	iocsv "rvf/plugins/io-csv"
	iogexf "rvf/plugins/io-gexf"
	iographml "rvf/plugins/io-graphml"
	ioxlsx "rvf/plugins/io-xlsx"
)

func networkReaders() []sdk.Plugin {
	return []sdk.Plugin{
		iocsv.Plugin{},
		ioxlsx.Plugin{},
		iographml.Plugin{},
		iogexf.Plugin{},
	}
}
