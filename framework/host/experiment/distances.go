package experiment

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"rvf/framework/host/config"
	"rvf/framework/host/pluginhost"
	"rvf/framework/result"
	"rvf/framework/sdk"
)

// distance is one plugin with one value for each option.
type distance struct {
	result.Distance
	// plugin is nil if it could not be started.
	plugin  *pluginhost.Plugin
	options sdk.Options
	// recipe identifies the computation in the cache.
	recipe string
}

// resolveDistances expands the sweeps and validates the options. A distance
// that is asked for twice is computed once.
func (r *run) resolveDistances(ctx context.Context) error {
	sweeps := 0
	entries, _ := r.cfg.ChosenDistances()
	for _, entry := range entries {
		plugin, err := r.host.Distance(ctx, entry.Plugin)
		if errors.Is(err, pluginhost.ErrUnknown) {
			return err
		} else if err != nil {
			r.fail(result.Notice{Kind: kindPlugin, Message: err.Error()})
		} else {
			plugin.Warm()
			r.result.Plugins = append(r.result.Plugins, plugin.Record())
		}
		swept := slices.Sorted(maps.Keys(entry.Sweep))
		if len(swept) > 0 {
			sweeps++
		}
		for _, given := range combinations(entry, swept) {
			d, err := r.newDistance(entry, plugin, given)
			if err != nil {
				return err
			}
			if at := slices.IndexFunc(r.distances, func(e *distance) bool { return e.Label == d.Label }); at >= 0 {
				d = r.distances[at]
			} else {
				r.distances = append(r.distances, d)
			}
			if len(swept) > 0 && d.Sweep == 0 {
				d.Sweep, d.Swept = sweeps, swept
			}
		}
	}
	for _, d := range r.distances {
		r.result.Distances = append(r.result.Distances, d.Distance)
	}
	return nil
}

// combinations returns the entry's options with each choice of the swept values.
func combinations(entry config.Distance, swept []string) []map[string]any {
	all := []map[string]any{entry.Options}
	for _, name := range swept {
		var next []map[string]any
		for _, options := range all {
			for _, value := range entry.Sweep[name] {
				combination := map[string]any{}
				maps.Copy(combination, options)
				combination[name] = value
				next = append(next, combination)
			}
		}
		all = next
	}
	return all
}

func (r *run) newDistance(entry config.Distance, plugin *pluginhost.Plugin, given map[string]any) (d *distance, err error) {
	d = &distance{plugin: plugin, options: sdk.Options{}}
	d.Plugin, d.Correction = entry.Plugin, entry.Correction
	maps.Copy(d.options, given)
	var declared []sdk.Option
	if plugin != nil {
		d.Plugin, declared = plugin.Name(), plugin.Info().Options
		if d.options, err = plugin.Options(given); err != nil {
			return nil, err
		}
		d.Inputs = plugin.Inputs(d.options)
	}
	if d.Options, err = json.Marshal(d.options); err != nil {
		return nil, fmt.Errorf("the options of %s: %w", d.Plugin, err)
	}
	d.Label = d.label(declared)
	if r.cache != nil && plugin != nil {
		d.recipe, err = r.recipe(d, declared)
	}
	return d, err
}

// label names the numeric options, and the others where they are not at their defaults.
func (d *distance) label(declared []sdk.Option) string {
	words := []string{d.Plugin}
	for _, name := range slices.Sorted(maps.Keys(d.options)) {
		value := fmt.Sprint(d.options[name])
		_, numeric := d.options[name].(float64)
		if numeric || !slices.ContainsFunc(declared, func(o sdk.Option) bool { return o.Name == name && fmt.Sprint(o.Default) == value }) {
			words = append(words, name+"="+value)
		}
	}
	if d.Correction != "" {
		words = append(words, "("+d.Correction+")")
	}
	return strings.Join(words, " ")
}

// recipe covers all that a kernel depends on beside its network.
func (r *run) recipe(d *distance, declared []sdk.Option) (string, error) {
	fingerprint, err := d.plugin.Fingerprint()
	parts := []string{sdk.Version, fingerprint, string(d.Options), d.Correction}
	for _, option := range declared {
		if path := d.options.String(option.Name); option.Type == sdk.File && path != "" {
			content, readErr := os.ReadFile(r.cfg.Resolve(path))
			parts, err = append(parts, string(content)), errors.Join(err, readErr)
		}
	}
	return fmt.Sprintf("%q", parts), err
}
