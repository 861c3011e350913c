package reporthtml

import (
	"context"
	"html/template"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"rvf/framework/report/figure"
	"rvf/framework/report/figure/canvas"
)

// picture is one panel of a figure.
type picture struct {
	SVG template.HTML
	// Spots and Rows hold four numbers for each name in it: its own, then x, y and radius in tenths of a point.
	Spots, Rows string

	drawn []figure.Spot
}

type placedFigure struct {
	figure.Figure
	block *block
}

// place returns the blocks that drawFigures will fill. A figure that is shown twice has one block.
func (b *builder) place(figures []figure.Figure) (blocks []*block) {
	for _, f := range figures {
		i := slices.IndexFunc(b.figures, func(placed placedFigure) bool { return placed.Same(f) })
		if i < 0 {
			i = len(b.figures)
			b.figures = append(b.figures, placedFigure{f, &block{
				File: f.FileStem(b.files), Caption: f.Caption, Wide: f.Width > figure.Column}})
		}
		blocks = append(blocks, b.figures[i].block)
	}
	return blocks
}

// drawFigures draws on all cores, and then numbers the names in order, so that the page is always the same.
func (b *builder) drawFigures(ctx context.Context) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, f := range b.figures {
		panels := f.Panels()
		f.block.Pictures = make([]picture, len(panels))
		for i, panel := range panels {
			group.Go(func() error { return f.block.Pictures[i].draw(ctx, panel) })
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, f := range b.figures {
		for i := range f.block.Pictures {
			p := &f.block.Pictures[i]
			p.Spots, p.Rows = b.encode(p.drawn, f.OfVersions, false), b.encode(p.drawn, f.OfVersions, true)
		}
	}
	return nil
}

func (p *picture) draw(ctx context.Context, f figure.Figure) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	c := canvas.NewSVG(f.Width, f.Height, f.Title)
	p.drawn = f.Draw(c)
	var svg strings.Builder
	_, err := c.WriteTo(&svg)
	p.SVG = template.HTML(svg.String())
	return err
}

// encode lists either the rows or the other spots.
func (b *builder) encode(spots []figure.Spot, ofVersions, rows bool) string {
	var text []byte
	for _, spot := range spots {
		if spot.Row != rows {
			continue
		}
		var number int
		if ofVersions {
			number = b.names.version(b.study.Name(spot.Name))
		} else {
			number = b.names.node(spot.Name)
		}
		for _, value := range [4]int{number, int(10 * spot.At.X), int(10 * spot.At.Y), int(10 * spot.Radius)} {
			text = append(strconv.AppendInt(text, int64(value), 10), ' ')
		}
	}
	return strings.TrimSpace(string(text))
}
