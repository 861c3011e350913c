package main

import (
	"rvf/framework/host/script"
	"rvf/framework/sdk"
	"rvf/plugins/commute"
	"rvf/plugins/diffusive"
	"rvf/plugins/forest"
	iocsv "rvf/plugins/io-csv"
	iogexf "rvf/plugins/io-gexf"
	iographml "rvf/plugins/io-graphml"
	iotext "rvf/plugins/io-text"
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
		iocsv.Plugin{},
		iographml.Plugin{},
		iogexf.Plugin{},
		iotext.Plugin{},
		commute.Plugin{},
		diffusive.Plugin{},
		forest.Plugin{},
		shortestpath.Plugin{},
		script.Bridge{},
		reporthtml.Reporter{},
		reportcsv.Reporter{},
		reportsvg.Reporter{},
		reportpdf.Reporter{},
		reportlatex.Reporter{},
	}
}
