// Package steps holds the steps from networks to comparisons: a distance gives a
// checked kernel, a kernel gives a map, two kernels give a comparison, and
// replicates give its intervals. The library takes them one after another, and
// a run schedules them.
package steps

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rvf/framework/core/kernel"
	"rvf/framework/graph"
	"rvf/framework/result"
	"rvf/framework/sdk"
)

// Extractor is a distance plugin, in this process or in another.
type Extractor interface {
	Extract(ctx context.Context, g *graph.Graph, options sdk.Options) (sdk.Geometry, error)
}

// Distance is one plugin with one value for each option.
type Distance struct {
	Record  result.Distance
	Options sdk.Options
	Needs   sdk.Needs

	// Resampler extracts the replicates. It starts as the extractor of the networks themselves.
	Resampler Extractor

	extractor Extractor
}

// NewDistance takes options that were validated, with their defaults.
func NewDistance(info sdk.Info, extractor Extractor, options sdk.Options, correction string) (*Distance, error) {
	encoded, err := json.Marshal(options)
	if err != nil {
		return nil, fmt.Errorf("the options of %s: %w", info.Name, err)
	}
	measure := result.Measure{Plugin: info.Name, Options: encoded, Label: label(info, options, correction)}
	return &Distance{
		Record:    result.Distance{Measure: measure, Correction: correction},
		Options:   options,
		Needs:     info.Needs,
		Resampler: extractor,
		extractor: extractor,
	}, nil
}

// label names the numeric options, and the others where they are not at their defaults.
func label(info sdk.Info, options sdk.Options, correction string) string {
	defaults := map[string]string{}
	for _, option := range info.Options {
		defaults[option.Name] = fmt.Sprint(option.Default)
	}
	words := []string{info.Name}
	for _, name := range slices.Sorted(maps.Keys(options)) {
		value := fmt.Sprint(options[name])
		_, numeric := options[name].(float64)
		usual, declared := defaults[name]
		if numeric || !declared || value != usual {
			words = append(words, name+"="+value)
		}
	}
	if correction != "" {
		words = append(words, "("+correction+")")
	}
	return strings.Join(words, " ")
}

// ExtractError is an error of the plugin's, and not of the check of its matrix.
type ExtractError struct{ error }

func (e ExtractError) Unwrap() error { return e.error }

// Kernel asks the plugin for a graph's distances, and checks that they are squared Euclidean.
func (d *Distance) Kernel(ctx context.Context, g *graph.Graph) (*kernel.Kernel, error) {
	return d.kernelBy(ctx, d.extractor, g)
}

func (d *Distance) kernelBy(ctx context.Context, extractor Extractor, g *graph.Graph) (*kernel.Kernel, error) {
	geometry, err := extractor.Extract(ctx, g, d.Options)
	if err != nil {
		return nil, ExtractError{err}
	}
	return kernel.New(geometry, g, d.Record.Correction)
}
