package main

import (
	"slices"

	"rvf/framework/host/script"
	"rvf/framework/sdk"
	reportcsv "rvf/plugins/report-csv"
	reporthtml "rvf/plugins/report-html"
	reportlatex "rvf/plugins/report-latex"
	reportpdf "rvf/plugins/report-pdf"
	reportsvg "rvf/plugins/report-svg"
)

// builtins are linked into rvf, which runs itself again to serve each.
func builtins() []sdk.Plugin {
	return slices.Concat(networkReaders(), storyReaders(), distances(), []sdk.Plugin{
		script.Bridge{},
		reporthtml.Reporter{},
		reportcsv.Reporter{},
		reportsvg.Reporter{},
		reportpdf.Reporter{},
		reportlatex.Reporter{},
	})
}
