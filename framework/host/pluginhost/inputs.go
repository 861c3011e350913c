package pluginhost

import (
	"slices"

	"rvf/framework/result"
	"rvf/framework/sdk"
	"rvf/internal/digest"
)

// Inputs identifies the files that the plugin is declared to depend on, and
// those that its options name. One that cannot be read is left to the plugin to report.
func (p *Plugin) Inputs(o sdk.Options) (inputs []result.Input) {
	paths := slices.Clone(p.declaration.Depends)
	for _, option := range p.info.Options {
		if path := o.String(option.Name); option.Type == sdk.File && path != "" {
			paths = append(paths, path)
		}
	}
	for _, path := range paths {
		if hash, err := digest.File(p.host.cfg.Resolve(path)); err == nil {
			inputs = append(inputs, result.Input{Path: path, SHA256: hash})
		}
	}
	return inputs
}
