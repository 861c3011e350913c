package config

import (
	"cmp"
	"encoding/hex"
	"maps"
	"slices"
	"strings"

	"rvf/internal/suggest"
)

// The limits of a configuration.
const (
	maxBytes        = 16 << 20
	maxValues       = 1_000_000
	maxDepth        = 32
	maxNetworks     = 20_000
	maxDistances    = 1_000
	maxDimensions   = 1_000
	maxPermutations = 10_000_000
	minReplicates   = 10 // fewer give no usable standard deviation
	maxReplicates   = 10_000
	maxJobs         = 4_096
)

// Validate checks all that can be checked without plugins or the networks'
// files. It puts choices such as "Largest" in lower case.
func (c *Config) Validate() error {
	return cmp.Or(c.validateNetworks(), c.validateSettings(), c.validateTests())
}

func (c *Config) validateSettings() error {
	err := cmp.Or(
		c.validateDistances(), c.validatePlugins(), c.validateReplicates(),
		choose("match", &c.Match, "folded", "exact"),
		choose("loops", &c.Loops, "drop", "keep"),
		choose("components", &c.Components, "all", "largest"),
		choose("node_weights", &c.NodeWeights, "strength", "uniform"),
		choose("details", &c.Details, "auto", "all", "none"),
		within("dimensions", c.Dimensions, 1, maxDimensions),
		within("jobs", c.Jobs, 0, maxJobs),
	)
	switch {
	case err != nil:
		return err
	case c.Cast.Top < 0 || c.Cast.Top == 1:
		return faultf("cast.top", "a network needs at least 2 nodes, not %d", c.Cast.Top)
	case c.Output == "":
		return faultf("output", "name a folder")
	case slices.ContainsFunc(c.Reports, func(r Report) bool { return r.Plugin == "" }):
		return faultf("reports", `each report needs a "plugin", such as html`)
	case c.Permutations != nil:
		return within("permutations", *c.Permutations, 0, maxPermutations)
	}
	return nil
}

func (c *Config) validateReplicates() error {
	if c.Replicates == nil || *c.Replicates == 0 || minReplicates <= *c.Replicates && *c.Replicates <= maxReplicates {
		return nil
	}
	return faultf("replicates", "expected 0 for no intervals, or a number from %d to %d; found %d",
		minReplicates, maxReplicates, *c.Replicates)
}

func (c *Config) validateTests() error {
	for i, test := range c.Tests {
		key := item("tests", i)
		switch {
		case test.By == "":
			return faultf(key, `a test needs "by", the trait that it tests, as {by: group}`)
		case slices.Contains(test.Adjust, test.By) || test.Within == test.By:
			return faultf(key, `%q is the tested trait, so it cannot also be under "adjust" or "within"`, test.By)
		case c.Versions.Path == "":
			return faultf(key, `a test needs the traits of the networks; give their table as "versions"`)
		case c.Compare != Compare{}:
			return faultf(key, `a test needs every pair of networks; set "compare: all"`)
		}
	}
	return nil
}

func choose(key string, value *string, choices ...string) error {
	if lower := strings.ToLower(strings.TrimSpace(*value)); slices.Contains(choices, lower) {
		*value = lower
		return nil
	}
	return faultf(key, "unknown value %q; %s", *value, suggest.Hint(*value, choices))
}

func within(key string, value, low, high int) error {
	if value < low || value > high {
		return faultf(key, "expected a number from %d to %d, found %d", low, high, value)
	}
	return nil
}

func (c *Config) validateNetworks() error {
	if len(c.Networks) == 0 {
		return faultf("networks", `list the files to compare, as "networks: [a.csv, b.csv]"`)
	}
	if len(c.Networks) > maxNetworks {
		return faultf("networks", "there are %d, and the limit is %d; split the experiment", len(c.Networks),
			maxNetworks)
	}
	paths := make(map[string]string, len(c.Networks))
	names := make([]string, len(c.Networks))
	for i, w := range c.Networks {
		if other, twice := paths[w.Name]; twice {
			return faultf("networks", "%q and %q are both named %q; give each its own name", other, w.Path, w.Name)
		}
		paths[w.Name], names[i] = w.Path, w.Name
	}
	if against := c.Compare.Against; against != "" {
		if c.Compare.Consecutive {
			return faultf("compare", "choose either consecutive or against")
		}
		if !slices.Contains(names, against) {
			return faultf("compare.against", "no network is named %q; %s", against, suggest.Hint(against, names))
		}
	}
	return nil
}

func (c *Config) validateDistances() error {
	if c.Distances != nil && len(c.Distances) == 0 {
		return faultf("distances", "list at least one, or remove the key for the default ones")
	}
	total := 0
	for i := range c.Distances {
		if err := c.Distances[i].validate(item("distances", i)); err != nil {
			return err
		}
		count := 1
		for _, values := range c.Distances[i].Sweep {
			count = min(count*len(values), maxDistances+1)
		}
		total += count
		if total > maxDistances {
			return faultf(item("distances", i),
				"the limit is %d distances, with every combination of a sweep counted; sweep fewer values",
				maxDistances)
		}
	}
	return nil
}

func (d *Distance) validate(key string) error {
	if d.Plugin == "" {
		return faultf(key, `a distance needs a "plugin", such as commute`)
	}
	for _, name := range slices.Sorted(maps.Keys(d.Sweep)) {
		if _, fixed := d.Options[name]; fixed {
			return faultf(child(key, "sweep"), "%q is under both options and sweep; keep one", name)
		}
		if len(d.Sweep[name]) == 0 {
			return faultf(child(key, "sweep"), "list at least one value for %q", name)
		}
	}
	if d.Correction == "" {
		return nil
	}
	err := choose(child(key, "correction"), &d.Correction, "none", "lingoes", "clip")
	if d.Correction == "none" {
		d.Correction = ""
	}
	return err
}

func (c *Config) validatePlugins() error {
	seen := map[string]bool{}
	for i := range c.Plugins {
		p, key := &c.Plugins[i], item("plugins", i)
		if seen[p.Name] {
			return faultf(key, "two plugins are named %q; rename one", p.Name)
		}
		seen[p.Name] = true
		if err := p.validate(key); err != nil {
			return err
		}
	}
	return nil
}

func (p *Plugin) validate(key string) error {
	p.SHA256 = strings.ToLower(p.SHA256)
	sum, err := hex.DecodeString(p.SHA256)
	switch {
	case p.Name == "":
		return faultf(key, `a plugin needs a "name"`)
	case (len(p.Script) == 0) == (len(p.Command) == 0) || p.Words()[0] == "":
		return faultf(key, `give either "script", as [python3, chi2.py], or "command", as [./rvf-plugin-mine]`)
	case p.SHA256 != "" && (err != nil || len(sum) != 32):
		return faultf(child(key, "sha256"), "expected the 64 hexadecimal digits that sha256sum prints")
	case len(p.Command) > 0 && (p.Version+p.Returns+p.Exchange+p.KeepFailed != "" || len(p.Needs) > 0):
		return faultf(key, "version, needs, returns, exchange and keep_failed are for a script; "+
			"remove them, since a command describes itself")
	}
	err = nil
	for i := range p.Needs {
		err = cmp.Or(err, choose(child(key, "needs"), &p.Needs[i], "connected", "direction"))
	}
	if p.Returns != "" {
		forms := []string{"squared_distances", "distances", "scalar_products", "coordinates"}
		err = cmp.Or(err, choose(child(key, "returns"), &p.Returns, forms...))
	}
	if p.Exchange != "" {
		err = cmp.Or(err, choose(child(key, "exchange"), &p.Exchange, "csv", "npy", "mtx"))
	}
	return err
}
