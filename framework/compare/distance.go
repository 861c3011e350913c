package compare

import (
	"errors"
	"fmt"

	"rvf/framework/internal/options"
	"rvf/framework/internal/steps"
	"rvf/framework/sdk"
)

// inProcess validates a distance's options and adds their defaults.
func inProcess(distance sdk.Distance, o Options) (*steps.Distance, error) {
	if distance == nil {
		return nil, errors.New("a comparison needs a distance, such as hellinger.Plugin{}")
	}
	info := distance.Info()
	resolved, err := options.Resolve(info.Options, o.Distance)
	if err != nil {
		return nil, fmt.Errorf("distance %q: %w", info.Name, err)
	}
	return steps.NewDistance(info, steps.InProcess(distance), resolved, o.Correction)
}
