package main

import (
	"rvf/framework/host/script"
	"rvf/framework/sdk"
	"rvf/plugins/commute"
	"rvf/plugins/diffusive"
	"rvf/plugins/forest"
	"rvf/plugins/hellinger"
	iocsv "rvf/plugins/io-csv"
	iogexf "rvf/plugins/io-gexf"
	iogml "rvf/plugins/io-gml"
	iographml "rvf/plugins/io-graphml"
	iojson "rvf/plugins/io-json"
	ionpy "rvf/plugins/io-npy"
	iopajek "rvf/plugins/io-pajek"
	ioscreenplay "rvf/plugins/io-screenplay"
	iotei "rvf/plugins/io-tei"
	iotext "rvf/plugins/io-text"
	ioxlsx "rvf/plugins/io-xlsx"
	reportcsv "rvf/plugins/report-csv"
	reporthtml "rvf/plugins/report-html"
	reportlatex "rvf/plugins/report-latex"
	reportpdf "rvf/plugins/report-pdf"
	reportsvg "rvf/plugins/report-svg"
	shortestpath "rvf/plugins/shortest-path"
)

// builtins are linked into rvf, which runs itself again to serve each.
func builtins() []sdk.Plugin {
	return []sdk.Plugin{
		// Readers
		iocsv.Plugin{},
		ioxlsx.Plugin{},
		iographml.Plugin{},
		iogexf.Plugin{},
		iogml.Plugin{},
		iopajek.Plugin{},
		iojson.Plugin{},
		ionpy.Plugin{},
		iotext.Plugin{},
		ioscreenplay.Plugin{},
		iotei.Plugin{},

		// Distances
		commute.Plugin{},
		diffusive.Plugin{},
		forest.Plugin{},
		hellinger.Plugin{},
		shortestpath.Plugin{},
		script.Bridge{},

		// Reporters
		reporthtml.Reporter{},
		reportcsv.Reporter{},
		reportsvg.Reporter{},
		reportpdf.Reporter{},
		reportlatex.Reporter{},
	}
}
