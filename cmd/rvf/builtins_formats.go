package main

import (
	"rvf/framework/sdk"
	iocsv "rvf/plugins/io-csv"
	iogexf "rvf/plugins/io-gexf"
	iogml "rvf/plugins/io-gml"
	iographml "rvf/plugins/io-graphml"
	iojson "rvf/plugins/io-json"
	ionpy "rvf/plugins/io-npy"
	iopajek "rvf/plugins/io-pajek"
	ioxlsx "rvf/plugins/io-xlsx"
)

func networkReaders() []sdk.Plugin {
	return []sdk.Plugin{
		iocsv.Plugin{},
		ioxlsx.Plugin{},
		iographml.Plugin{},
		iogexf.Plugin{},
		iogml.Plugin{},
		iopajek.Plugin{},
		iojson.Plugin{},
		ionpy.Plugin{},
	}
}
