package figure

import (
	"context"
	"fmt"
	"io"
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
	return sdk.Option{Name: "details", Type: sdk.Integer, Positive: true, Default: 40.0,
		Help: "the most comparisons to show node by node"}
}

// Format is a kind of file that holds one figure.
type Format struct {
	Extension string
	NewCanvas func(Figure) Canvas
}

// WriteFiles writes each figure as EXTENSION/NAME.EXTENSION, and their captions as EXTENSION/captions.txt.
func (format Format) WriteFiles(ctx context.Context, r *sdk.Result, options sdk.Options, files sdk.Files) error {
	study, folder := narrative.New(r), format.Extension+"/"
	gallery := NewGallery(study)
	detailed := gallery.Detailed(options.Int(DetailsOption().Name))
	var captions strings.Builder
	taken := narrative.FileNames{}
	for _, f := range gallery.All(detailed) {
		if err := ctx.Err(); err != nil {
			return err
		}
		name, c := f.FileStem(taken)+"."+format.Extension, format.NewCanvas(f)
		f.Draw(c)
		if _, err := c.WriteTo(files.Create(folder + name)); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		fmt.Fprintf(&captions, "%s\n%s. %s\n\n", name, english.Printable(f.Title), english.Printable(f.Caption))
	}
	if more := len(study.Detailed()) - len(detailed); more > 0 {
		fmt.Fprintf(&captions, "Not drawn: %s. Raise this reporter's option `details` to have them.\n",
			english.Count(more, "more comparison"))
	}
	_, err := io.WriteString(files.Create(folder+"captions.txt"), captions.String())
	return err
}
