// Package catalog is what the `rvf plugin` commands show and try: the plugins
// that a host can find, as they describe themselves.
package catalog

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rvf/framework/host/config"
	"rvf/framework/host/pluginhost"
	"rvf/internal/suggest"
)

// Target reads a plugin as the command line gives it: a name or a file, with
// options after a colon. A file is declared in cfg, with the settings of
// template. A bare name takes the options of its first use in cfg.
func Target(cfg *config.Config, argument string, template config.Plugin) (config.Distance, error) {
	where, settings := argument, ""
	if i := strings.LastIndex(argument, ":"); i > 0 && strings.Contains(argument[i:], "=") {
		where, settings = argument[:i], argument[i:]
	}
	use, err := config.ParseDistance("plugin" + settings)
	if err != nil {
		return use, err
	}
	use.Plugin = where
	if config.Interpreter(where) == "" && (template.Needs != nil || template.Exchange != "") {
		return use, errors.New("--needs and --exchange are for a .py or .R file; " +
			"other plugins say these themselves, or in a configuration")
	}
	if config.IsProgram(where) {
		cfg.Plugins = nil
		use.Plugin, err = cfg.Declare(where, template)
		cfg.Distances = []config.Distance{use}
		return use, err
	}
	i := slices.IndexFunc(cfg.Distances, func(d config.Distance) bool { return d.Plugin == where })
	if i >= 0 && settings == "" {
		configured := cfg.Distances[i]
		use.Correction, use.Options = configured.Correction, map[string]any{}
		for name, values := range configured.Sweep {
			use.Options[name] = values[0]
		}
		maps.Copy(use.Options, configured.Options)
	}
	cfg.Distances = []config.Distance{use}
	return use, nil
}

// Find returns the plugins of one name that runs would use: at most one of each kind.
func Find(ctx context.Context, host *pluginhost.Host, name string) ([]*pluginhost.Plugin, error) {
	var found []*pluginhost.Plugin
	var names []string
	for p := range host.Plugins {
		if !slices.Contains(names, p.Name()) {
			names = append(names, p.Name())
		}
		if p.Name() != name || len(found) > 0 && found[0].Origin() != p.Origin() {
			continue
		}
		if err := p.Describe(ctx); err != nil {
			return nil, err
		}
		found = append(found, p)
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("unknown plugin %q: %s (give a file as ./FILE, and a declared plugin with --config)",
			name, suggest.Hint(name, names))
	}
	return found, nil
}
