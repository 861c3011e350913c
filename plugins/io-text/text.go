// Package iotext reads a novel or a script as a network of the characters of a cast list.
package iotext

import (
	"context"

	"rvf/framework/read/story"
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
		Reads:      "a story",
		Concurrent: true,
		Options: append(story.CastOptions(true),
			sdk.Option{
				Name: "window", Type: sdk.Integer, Default: 5.0, Positive: true,
				Help: "characters meet where they are named within so many units in a row",
			},
			sdk.Option{
				Name: "unit", Type: sdk.Text, Default: "paragraphs",
				Choices: []string{"paragraphs", "lines", "sentences"},
				Help:    "what the window counts",
			},
			sdk.Option{
				Name: "paragraph_break", Type: sdk.Text,
				Choices: []string{string(story.LineBreak), string(story.BlankLine), string(story.Indent)},
				Help:    "what ends a paragraph; by default told from the text",
			},
			story.PartsOption(),
			sdk.EncodingOption(),
		),
	}
}

// Read counts co-occurrences as story.Counter defines them.
func (Plugin) Read(ctx context.Context, path string, options sdk.Options) (*sdk.Network, error) {
	cast, err := story.ReadCastOption(options)
	if err != nil {
		return nil, err
	}
	text, notes, err := story.ReadStory(path, options.String("encoding"))
	if err != nil {
		return nil, err
	}
	unit, window := options.String("unit"), options.Int("window")
	by, err := paragraphBreak(text, unit, story.Break(options.String("paragraph_break")))
	if err != nil {
		return nil, err
	}
	const leastHeadings = 2
	if _, err := text.MarkParts(options, leastHeadings); err != nil {
		return nil, err
	}
	counter, err := story.Count(ctx, cast, text.Paragraphs(by), unit == "sentences", window)
	if err != nil {
		return nil, err
	}
	n, _ := counter.Network()
	if len(n.From) == 0 {
		return nil, sdk.Errorf(0, "the text names %d of the %d characters of the cast list, and no two within %d %s; "+
			"check that the list spells and capitalises names as the text does, or widen the window",
			len(n.Nodes), len(cast.Names), window, unit)
	}
	n.Notes = append(n.Notes, notes...)
	n.Notef("%d %s, in windows of %d", counter.Units, unit, window)
	if unit != "lines" {
		n.Notef("a paragraph ends at %s", describe(by))
	}
	return n, nil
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

func describe(by story.Break) string {
	switch by {
	case story.LineBreak:
		return "each line break"
	case story.BlankLine:
		return "a blank line"
	default:
		return "a blank line or an indent"
	}
}
