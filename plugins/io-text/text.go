// Package iotext reads a novel or a script as a network of the characters of a cast list.
package iotext

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"rvf/framework/read/story"
	"rvf/framework/read/textfile"
	"rvf/framework/sdk"
)

// Plugin is the reader "text".
type Plugin struct{}

// Info describes the reader.
func (Plugin) Info() sdk.Info {
	return sdk.Info{
		Name:       "text",
		Version:    sdk.Version,
		Summary:    "Co-occurrences of a cast's characters in a plain text or a script",
		Extensions: []string{".txt", ".text", ".md", ".fountain"},
		Concurrent: true,
		Options: []sdk.Option{
			{Name: "cast", Type: sdk.File, Required: true, Help: "the cast list: one character a row, its name and then its aliases; rvf cast drafts one"},
			{Name: "window", Type: sdk.Integer, Default: 5.0, Positive: true, Help: "characters meet where they are named within so many units in a row"},
			{Name: "unit", Type: sdk.Text, Default: "paragraphs", Choices: []string{"paragraphs", "lines", "sentences"}, Help: "what the window counts"},
			{
				Name: "paragraph_break", Type: sdk.Text, Choices: []string{string(story.LineBreak), string(story.BlankLine), string(story.Indent)},
				Help: "what ends a paragraph; by default told from the text",
			},
			{
				Name: "parts", Type: sdk.Text,
				Help: "a regular expression for the lines that start a part, or none; by default chapter headings",
			},
			textfile.EncodingOption(),
			{Name: "cast_encoding", Type: sdk.Text, Help: "as encoding, for the cast list"},
		},
	}
}

// Read counts co-occurrences as story.Counter defines them.
func (Plugin) Read(ctx context.Context, path string, options sdk.Options) (*sdk.Network, error) {
	cast, err := readCast(options)
	if err != nil {
		return nil, err
	}
	text, err := story.Read(path, options.String("encoding"))
	if err != nil {
		return nil, err
	}
	unit, window := options.String("unit"), options.Int("window")
	by, err := paragraphBreak(text, unit, story.Break(options.String("paragraph_break")))
	if err != nil {
		return nil, err
	}
	if err := markParts(text, options.String("parts")); err != nil {
		return nil, err
	}
	counter, err := story.Count(ctx, cast, text.Paragraphs(by), unit == "sentences", window)
	if err != nil {
		return nil, err
	}
	n, absent := counter.Network()
	if len(n.From) == 0 {
		return nil, sdk.Errorf(0, "the text names %d of the %d characters of the cast list, and no two within %d %s; check that the list spells and capitalises names as the text does, or widen the window",
			len(n.Nodes), len(cast.Names), window, unit)
	}
	n.Notes = cast.Notes
	n.Notef("%d %s, in windows of %d", counter.Units, unit, window)
	if unit != "lines" {
		n.Notef("a paragraph ends at %s", map[story.Break]string{story.LineBreak: "each line break", story.BlankLine: "a blank line", story.Indent: "a blank line or an indent"}[by])
	}
	if len(absent) > 0 {
		n.Notef("characters of the cast list that the text never names: %d of %d, among them %q", len(absent), len(cast.Names), absent[:min(len(absent), 8)])
	}
	return n, nil
}

func markParts(text story.Text, given string) error {
	switch given {
	case "":
		text.MarkHeadings()
		return nil
	case "none":
		return nil
	}
	pattern, err := regexp.Compile(given)
	if err != nil {
		return sdk.Errorf(0, "the option parts is not a regular expression such as ^Letter: %v", err)
	}
	if text.MarkPattern(pattern) == 0 {
		return sdk.Errorf(0, "no line matches the option parts, %q; check its spelling and its capitals", given)
	}
	return nil
}

// readCast names the cast list in its errors, which would else be laid on the text.
func readCast(options sdk.Options) (*story.Cast, error) {
	path := options.String("cast")
	cast, err := story.ReadCast(path, options.String("cast_encoding"))
	if err != nil {
		return nil, fmt.Errorf("cast list %s", strings.Replace(textfile.Locate(filepath.Base(path), err).Error(), "{encoding:", "{cast_encoding:", 1))
	}
	return cast, nil
}

func paragraphBreak(text story.Text, unit string, given story.Break) (story.Break, error) {
	switch {
	case unit == "lines":
		return story.LineBreak, nil
	case given != "":
		return given, nil
	}
	by, err := text.DetectBreak()
	if err != nil && unit == "sentences" { // they end by their punctuation
		return story.BlankLine, nil
	}
	return by, err
}
