// Package reportpdf writes every figure as a PDF file.
package reportpdf

import (
	"context"

	"rvf/framework/report/figure"
	"rvf/framework/report/figure/canvas"
	"rvf/framework/sdk"
)

// Reporter is the pdf reporter.
type Reporter struct{}

// Info implements sdk.Plugin.
func (Reporter) Info() sdk.Info {
	return sdk.Info{Name: "pdf", Version: sdk.Version, Options: []sdk.Option{figure.DetailsOption()},
		Summary: "every figure as PDF, sized for a journal's columns"}
}

// Report implements sdk.Reporter.
func (Reporter) Report(ctx context.Context, r *sdk.Result, options sdk.Options, files sdk.Files) error {
	newCanvas := func(f figure.Figure) figure.Canvas { return canvas.NewPDF(f.Width, f.Height, f.Title) }
	return figure.Format{Extension: "pdf", NewCanvas: newCanvas}.WriteFiles(ctx, r, options, files)
}
