package canvas

import (
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"github.com/go-text/typesetting/di"
	typeface "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// needsShaping reports whether the embedded font cannot simply set a text from left to right.
func needsShaping(face font.Face, text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool {
		if r < unicode.MaxASCII {
			return false
		}
		glyph, _ := face.Face.GlyphIndex(nil, r)
		return glyph == 0 || r > 0xffff || unicode.In(r, unicode.Hebrew, unicode.Mn)
	})
}

// basicPlane replaces the characters that fpdf cannot encode.
func basicPlane(text string) string {
	return strings.Map(func(r rune) rune {
		if r > 0xffff {
			return '?'
		}
		return r
	}, text)
}

// fillShaped draws a text as outlines from the machine's fonts, under an
// invisible copy that can be searched and copied.
func (c *PDF) fillShaped(face font.Face, at vg.Point, text string) {
	outline, advance := outlines(text, at, face.Font.Size)
	c.Fill(outline)
	var actual strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		fmt.Fprintf(&actual, "%04X", unit)
	}
	c.doc.RawWriteStr("/Span <</ActualText <FEFF" + actual.String() + ">>> BDC q 3 Tr")
	x, y := c.xy(at)
	c.doc.Text(x, y, strings.Repeat("n", max(1, int(advance/face.Width("n")))))
	c.doc.RawWriteStr("Q EMC")
}

type typesetter struct {
	sync.Mutex
	fonts     *fontscan.FontMap
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
}

var systemTypesetter = sync.OnceValue(func() *typesetter {
	fonts := fontscan.NewFontMap(log.New(io.Discard, "", 0))
	// Without the machine's fonts, a character that Liberation lacks is an empty box.
	_ = fonts.AddFont(strings.NewReader(string(liberationsansregular.TTF)), "embedded", "Liberation Sans")
	if cache, err := os.UserCacheDir(); err == nil {
		_ = fonts.UseSystemFonts(filepath.Join(cache, "rvf", "fonts"))
	}
	fonts.SetQuery(fontscan.Query{Families: []string{"Liberation Sans", fontscan.SansSerif}})
	return &typesetter{fonts: fonts}
})

// outlines shapes one line of text, in any script and direction.
func outlines(text string, at vg.Point, size vg.Length) (path vg.Path, advance vg.Length) {
	const em = 1024 // shaping rounds to whole units, so shape large and scale down
	t := systemTypesetter()
	t.Lock()
	defer t.Unlock()
	runes := []rune(text)
	line := shaping.Input{Text: runes, RunEnd: len(runes), Direction: di.DirectionLTR, Size: fixed.I(em)}
	runs := t.segmenter.Split(line, t.fonts)
	for start, end := 0, 0; start < len(runs); start = end {
		for end < len(runs) && runs[end].Direction == runs[start].Direction {
			end++
		}
		if runs[start].Direction == di.DirectionRTL {
			slices.Reverse(runs[start:end])
		}
	}
	length := func(v fixed.Int26_6) vg.Length { return vg.Length(v) / 64 / em * size }
	for _, run := range runs {
		for _, glyph := range t.shaper.Shape(run).Glyphs {
			origin := at.Add(vg.Point{X: advance + length(glyph.XOffset), Y: length(glyph.YOffset)})
			if outline, ok := run.Face.GlyphDataOutline(glyph.GlyphID); ok {
				trace(&path, outline, origin, size/vg.Length(run.Face.Upem()))
			}
			advance += length(glyph.Advance)
		}
	}
	return path, advance
}

func trace(path *vg.Path, outline typeface.GlyphOutline, origin vg.Point, scale vg.Length) {
	for _, segment := range outline.Segments {
		var p [3]vg.Point
		for i, arg := range segment.Args {
			p[i] = origin.Add(vg.Point{X: vg.Length(arg.X), Y: vg.Length(arg.Y)}.Scale(scale))
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			path.Move(p[0])
		case opentype.SegmentOpLineTo:
			path.Line(p[0])
		case opentype.SegmentOpQuadTo:
			path.QuadTo(p[0], p[1])
		case opentype.SegmentOpCubeTo:
			path.CubeTo(p[0], p[1], p[2])
		}
	}
}
