package pluginhost

import (
	"cmp"
	"context"
	"maps"

	"rvf/framework/sdk"
)

// The options by which the host tells the bridge that it has rejected a script's matrix.
const (
	RejectionOption  = "rvf:rejection"
	CorrectionOption = "rvf:correction"
)

// Rejected tells a distance that its matrix for g has failed the host's check, and returns the error to show.
// A script with keep_failed is run once more, so that its exchange can be kept.
func (p *Plugin) Rejected(ctx context.Context, g *sdk.Graph, o sdk.Options, correction string, cause error) error {
	if p.declaration.KeepFailed == "" {
		return cause
	}
	marked := sdk.Options{RejectionOption: cause.Error(), CorrectionOption: correction}
	maps.Copy(marked, o)
	_, err := p.Extract(ctx, g, marked)
	return cmp.Or(err, cause)
}
