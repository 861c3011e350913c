package conclude

import (
	"encoding/json"
	"fmt"
	"slices"

	"rvf/framework/result"
)

// refuseIgnoredSweeps turns a sweep into a failure where a swept option changes
// nothing at all. A script declares no options, so a misspelt one is not caught
// earlier, and the sweep would report that the result does not depend on it.
func refuseIgnoredSweeps(r *result.Result) {
	if len(r.Sweeps) == 0 {
		return
	}
	spectra := map[string]string{}
	for _, e := range r.Embeddings {
		spectra[e.Label] += fmt.Sprint(e.Network, e.Inertia, e.LogScale, e.Eigenvalues)
	}
	r.Sweeps = slices.DeleteFunc(r.Sweeps, func(sweep result.Sweep) bool {
		var members []*result.Distance
		for i := range r.Distances {
			if d := &r.Distances[i]; slices.Contains(sweep.Labels, d.Label) && spectra[d.Label] != "" {
				members = append(members, d)
			}
		}
		ignored := slices.IndexFunc(sweep.Swept, func(option string) bool {
			return isIgnored(option, members, spectra)
		})
		if ignored < 0 || isBuiltin(r, members[0].Plugin) {
			return false
		}
		for _, d := range members {
			d.Sweep, d.Swept = 0, nil
		}
		r.Failures = append(r.Failures, result.Notice{Kind: "sweep", Message: fmt.Sprintf(
			"every value of %q gave exactly the same distances, so the plugin %q does not seem to read that option; "+
				"check how the plugin spells it", sweep.Swept[ignored], members[0].Plugin)})
		return true
	})
}

// isIgnored reports whether distances that differ in this option alone always have the same spectra.
func isIgnored(option string, distances []*result.Distance, spectra map[string]string) bool {
	byOtherOptions := map[string]string{}
	for _, d := range distances {
		var others map[string]any
		_ = json.Unmarshal(d.Options, &others) // the run encoded them
		delete(others, option)
		key := fmt.Sprint(others)
		if earlier, seen := byOtherOptions[key]; seen && earlier != spectra[d.Label] {
			return false
		}
		byOtherOptions[key] = spectra[d.Label]
	}
	return len(byOtherOptions) < len(distances)
}

func isBuiltin(r *result.Result, distance string) bool {
	return slices.ContainsFunc(r.Plugins, func(p result.Plugin) bool {
		return p.Kind == "distance" && p.Name == distance && p.Builtin
	})
}
