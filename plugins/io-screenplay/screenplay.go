// Package ioscreenplay reads a screenplay or a stage play, in Fountain or as typed, as a network of its speakers.
package ioscreenplay

import (
	"context"
	"errors"

	"rvf/framework/read/story"
	"rvf/framework/sdk"
	"rvf/internal/advice"
)

// Plugin is the reader "screenplay".
type Plugin struct{}

// Info describes the reader.
func (Plugin) Info() sdk.Info {
	return sdk.Info{
		Name:       "screenplay",
		Version:    sdk.Version,
		Summary:    "Who speaks in a scene with whom, in a screenplay or a stage play",
		Extensions: []string{".fountain", ".txt"},
		Reads:      "a screenplay or a play",
		Concurrent: true,
		Options:    append(story.CastOptions(false), story.PartsOption(), sdk.EncodingOption()),
	}
}

// Read counts the scenes in which two characters both speak.
func (Plugin) Read(ctx context.Context, path string, options sdk.Options) (*sdk.Network, error) {
	cast, err := story.ReadCastOption(options)
	if err != nil {
		return nil, err
	}
	text, notes, err := story.Read(path, options.String("encoding"))
	if err != nil {
		return nil, err
	}
	text, err = text.WithoutNotes()
	if err != nil {
		return nil, err
	}
	headings, err := text.MarkParts(options, 1)
	if err != nil {
		return nil, err
	}
	script := text.Script(path)
	switch {
	case len(script.Speakers) == 0:
		return nil, advice.With(errors.New(`no speech starts with a speaker's name, such as "ADA" or "Ada:"`),
			"if the file is prose, read it with the reader text and a cast list, which rvf cast drafts")
	case headings == 0:
		return nil, advice.With(errors.New(`no line is a scene heading, such as "INT. HALL" or "SCENE 2"`),
			"set the option parts to a regular expression for the lines that start a scene")
	}
	script.Notes = append(script.Notes, notes...)
	return script.Network(ctx, cast)
}
