package figure

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"rvf/framework/report/narrative"
	"rvf/framework/sdk"
	"rvf/internal/english"
)

// Canvas is a back end that writes one figure's file.
type Canvas interface {
	vg.Canvas
	io.WriterTo
}

// DetailsOption bounds the comparisons that a report shows node by node.
func DetailsOption() sdk.Option {
	return sdk.Option{Name: "details", Type: sdk.Integer, Positive: true, Default: 40.0, Help: "the most comparisons to show node by node"}
}

// WriteFiles writes each figure as FORMAT/NAME.FORMAT, and their captions as FORMAT/captions.txt.
func WriteFiles(ctx context.Context, r *sdk.Result, options sdk.Options, files sdk.Files, format string, newCanvas func(Figure) Canvas) error {
	study := narrative.New(r)
	detailed := study.Detailed()
	limit := min(len(detailed), options.Int(DetailsOption().Name))
	var captions strings.Builder
	taken := narrative.FileNames{}
	for _, f := range NewGallery(study).All(detailed[:limit]) {
		if err := ctx.Err(); err != nil {
			return err
		}
		name, c := taken.Stem(append(slices.Clone(f.About), f.Kind)...)+"."+format, newCanvas(f)
		f.Draw(c)
		if _, err := c.WriteTo(files.Create(format + "/" + name)); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		fmt.Fprintf(&captions, "%s\n%s. %s\n\n", name, english.Printable(f.Title), english.Printable(f.Caption))
	}
	if limit < len(detailed) {
		fmt.Fprintf(&captions, "Not drawn: %s. Raise this reporter's option `details` to have them.\n", english.Count(len(detailed)-limit, "more comparison"))
	}
	_, err := io.WriteString(files.Create(format+"/captions.txt"), captions.String())
	return err
}
