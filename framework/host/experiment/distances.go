package experiment

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"rvf/framework/host/config"
	"rvf/framework/host/pluginhost"
	"rvf/framework/internal/steps"
	"rvf/framework/result"
	"rvf/framework/sdk"
)

// distance is one plugin with one value for each option.
type distance struct {
	*steps.Distance
	// plugin is nil if it could not be started.
	plugin *pluginhost.Plugin
	// script is set for a plugin that starts anew for each network.
	script bool
	// recipe identifies the computation in the cache.
	recipe string
}

// resolveDistances expands the sweeps and validates the options.
func (r *run) resolveDistances(ctx context.Context) error {
	var entries []config.Distance
	entries, r.byDefault = r.cfg.ChosenDistances()
	for _, entry := range entries {
		plugin, err := r.host.Distance(ctx, entry.Plugin)
		switch {
		case errors.Is(err, pluginhost.ErrUnknown):
			return err
		case err != nil:
			r.fail(result.Notice{Kind: kindPlugin, Message: err.Error()})
		default:
			plugin.Warm()
			r.result.Plugins = append(r.result.Plugins, plugin.Record())
		}
		if err := r.addDistances(entry, plugin); err != nil {
			return err
		}
	}
	return nil
}

// addDistances adds the distances of one entry. One that is asked for twice is computed once.
func (r *run) addDistances(entry config.Distance, plugin *pluginhost.Plugin) error {
	sweep := result.Sweep{Swept: slices.Sorted(maps.Keys(entry.Sweep))}
	for _, given := range combinations(entry, sweep.Swept) {
		d, err := r.newDistance(entry, plugin, given)
		if err != nil {
			return err
		}
		label := d.Record.Label
		if at := slices.IndexFunc(r.distances, func(e *distance) bool { return e.Record.Label == label }); at >= 0 {
			d = r.distances[at]
		} else {
			r.distances = append(r.distances, d)
		}
		if !slices.Contains(sweep.Labels, label) {
			sweep.Labels = append(sweep.Labels, label)
		}
		if len(sweep.Swept) > 0 && d.Record.Sweep == 0 {
			d.Record.Sweep, d.Record.Swept = len(r.result.Sweeps)+1, sweep.Swept
		}
	}
	if len(sweep.Swept) > 0 {
		r.result.Sweeps = append(r.result.Sweeps, sweep)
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

func (r *run) newDistance(entry config.Distance, plugin *pluginhost.Plugin, given map[string]any) (*distance, error) {
	if plugin == nil {
		options := sdk.Options{}
		maps.Copy(options, given)
		unusable, err := steps.NewDistance(sdk.Info{Name: entry.Plugin}, nil, options, entry.Correction)
		return &distance{Distance: unusable}, err
	}
	options, err := plugin.Options(given)
	if err != nil {
		return nil, err
	}
	d := &distance{plugin: plugin}
	d.script = slices.ContainsFunc(r.cfg.Plugins, func(p config.Plugin) bool {
		return p.Name == plugin.Name() && len(p.Script) > 0
	})
	if d.Distance, err = steps.NewDistance(plugin.Info(), plugin, options, entry.Correction); err != nil {
		return nil, err
	}
	if linked := plugin.Linked(); linked != nil {
		// For hundreds of small replicates, the calls to a subprocess would take as long as the arithmetic.
		d.Resampler = steps.InProcess(linked)
	}
	d.Record.Inputs = plugin.Inputs(options)
	if r.cache != nil {
		d.recipe, err = r.recipe(d)
	}
	return d, err
}

// recipe covers all that a kernel depends on beside its network.
func (r *run) recipe(d *distance) (string, error) {
	fingerprint, err := d.plugin.Fingerprint()
	if err != nil {
		return "", err
	}
	parts := []string{sdk.Version, fingerprint, string(d.Record.Options), d.Record.Correction}
	for _, option := range d.plugin.Info().Options {
		path := d.Options.String(option.Name)
		if option.Type != sdk.File || path == "" {
			continue
		}
		content, err := os.ReadFile(r.cfg.Resolve(path))
		if err != nil {
			return "", err
		}
		parts = append(parts, string(content))
	}
	return fmt.Sprintf("%q", parts), nil
}
