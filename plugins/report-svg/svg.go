// Package reportsvg writes every figure as an SVG file.
package reportsvg

import (
	"context"

	"rvf/framework/report/figure"
	"rvf/framework/report/figure/canvas"
	"rvf/framework/sdk"
)

// Reporter is the svg reporter.
type Reporter struct{}

// Info implements sdk.Plugin.
func (Reporter) Info() sdk.Info {
	return sdk.Info{Name: "svg", Version: sdk.Version, Options: []sdk.Option{figure.DetailsOption()},
		Summary: "every figure as SVG, sized for a journal's columns"}
}

// Report implements sdk.Reporter.
func (Reporter) Report(ctx context.Context, r *sdk.Result, options sdk.Options, files sdk.Files) error {
	newCanvas := func(f figure.Figure) figure.Canvas { return canvas.NewSVG(f.Width, f.Height, f.Title) }
	return figure.Format{Extension: "svg", NewCanvas: newCanvas}.WriteFiles(ctx, r, options, files)
}
