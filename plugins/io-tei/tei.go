// Package iotei reads a play in TEI, as DraCor publishes them, as a network of its speakers.
package iotei

import (
	"context"
	"errors"

	"rvf/framework/read/story"
	"rvf/framework/sdk"
	"rvf/internal/advice"
)

// Plugin is the reader "tei".
type Plugin struct{}

// Info describes the reader.
func (Plugin) Info() sdk.Info {
	return sdk.Info{
		Name:       "tei",
		Version:    sdk.Version,
		Summary:    "Who speaks in a scene with whom, in a play in TEI",
		Extensions: []string{".xml", ".tei"},
		XMLRoot:    "TEI",
		Reads:      "a play",
		Concurrent: true,
		Options:    append(story.CastOptions(false), sdk.EncodingOption()),
	}
}

// Read counts the scenes in which two characters both speak.
func (Plugin) Read(ctx context.Context, path string, options sdk.Options) (*sdk.Network, error) {
	cast, err := story.ReadCastOption(options)
	if err != nil {
		return nil, err
	}
	script, err := story.ReadTEI(ctx, path, options.String("encoding"))
	if err != nil {
		return nil, err
	}
	if len(script.Speakers) == 0 {
		return nil, advice.With(errors.New("no speech (an sp element) has a speaker, so the file is not a play"),
			"save its text as a .txt file, and draft a cast list for it with rvf cast")
	}
	return script.Network(ctx, cast)
}
