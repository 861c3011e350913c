// Package reportcsv writes the data of every table and figure as tidy CSV.
package reportcsv

import (
	"context"

	"rvf/framework/report/narrative"
	"rvf/framework/sdk"
)

// Reporter is the csv reporter.
type Reporter struct{}

// Info implements sdk.Plugin.
func (Reporter) Info() sdk.Info {
	return sdk.Info{Name: "csv", Version: sdk.Version, Summary: "tidy tables with the data of every table and figure"}
}

// Report implements sdk.Reporter.
func (Reporter) Report(ctx context.Context, r *sdk.Result, _ sdk.Options, files sdk.Files) error {
	study := narrative.New(r)
	out := &tables{files: files, marked: hasNonASCII(study)}
	for _, write := range []func(*tables, *narrative.Study){
		declared, distances, networks, notices, coordinates, eigenvalues, squaredDistances,
		nodes, nodePairs, centroids, draws, drawings, corpora, agreements,
	} {
		if err := ctx.Err(); err != nil {
			return err
		}
		write(out, study)
	}
	if err := out.flush(); err != nil {
		return err
	}
	return writeGuide(files.Create("tables/README.txt"), study.Data())
}
