// Package config reads and validates an experiment's configuration.
package config

import (
	"slices"
	"time"
)

// Config is a validated configuration, with defaults set and globs expanded.
// Paths stay as the user wrote them, relative to Dir. Marshalled to JSON it is
// a valid configuration again, less the settings that do not bear on the numbers.
type Config struct {
	// Dir is the absolute folder that relative paths start from.
	Dir string `json:"-"`

	Networks    []Network `json:"networks"`
	AliasFile   TableFile `json:"aliases,omitzero"`
	Match       string    `json:"match"`        // folded or exact
	Loops       string    `json:"loops"`        // drop or keep
	Components  string    `json:"components"`   // all or largest
	NodeWeights string    `json:"node_weights"` // strength or uniform
	Cast        Cast      `json:"cast,omitzero"`
	// Distances is nil where the user names none. See ChosenDistances.
	Distances []Distance `json:"distances,omitempty"`
	Plugins   []Plugin   `json:"plugins,omitempty"`
	// PluginFolders are searched for rvf-plugin-NAME before PATH.
	PluginFolders []string `json:"plugin_folders,omitempty"`
	Compare       Compare  `json:"compare"`
	Dimensions    int      `json:"dimensions"`
	// Permutations is nil where the run is to decide.
	Permutations *int `json:"permutations,omitempty"`
	// Replicates, for the intervals, is nil where the run is to decide.
	Replicates *int   `json:"replicates,omitempty"`
	Seed       uint64 `json:"seed"`
	Details    string `json:"details"` // auto, all or none
	// Matrices keeps the squared distances in the result.
	Matrices bool `json:"matrices,omitempty"`

	// Versions names a table with a row of traits for each network.
	Versions TableFile `json:"versions,omitzero"`
	Tests    []Test    `json:"tests,omitempty"`
	// Parts compares each part of one version with each part of another, for every pair.
	Parts bool `json:"parts,omitempty"`

	Reports []Report `json:"-"`
	Output  string   `json:"-"`
	Cache   string   `json:"-"` // a folder; empty for no cache
	Jobs    int      `json:"-"` // 0 for every core
	Memory  int64    `json:"-"` // bytes; 0 for what the machine has
}

// Network is one file. Its name is unique.
type Network struct {
	Path      string         `json:"path"`
	Name      string         `json:"name"`
	Reader    string         `json:"reader,omitempty"`
	Options   map[string]any `json:"options,omitempty"`
	NodeFile  NodeFile       `json:"nodes,omitzero"`
	AliasFile TableFile      `json:"aliases,omitzero"`
}

// TableFile names a table, and how to open it. Path is empty where there is none.
type TableFile struct {
	Path     string `json:"path"`
	Encoding string `json:"encoding,omitempty"`
	Sheet    string `json:"sheet,omitempty"` // of a workbook
}

// NodeFile names a table of nodes, and its columns.
type NodeFile struct {
	TableFile
	ID     string `json:"id,omitempty"`
	Name   string `json:"name,omitempty"`
	Weight string `json:"weight,omitempty"`
}

// Cast restricts the nodes of every network, before distances are computed.
type Cast struct {
	Exclude []string `json:"exclude,omitempty"`
	Top     int      `json:"top,omitempty"`
	Shared  bool     `json:"shared,omitempty"`
}

// Distance is a plugin with its options. Sweep gives one distance for each
// combination of its values.
type Distance struct {
	Plugin     string           `json:"plugin"`
	Options    map[string]any   `json:"options,omitempty"`
	Sweep      map[string][]any `json:"sweep,omitempty"`
	Correction string           `json:"correction,omitempty"` // empty, lingoes or clip
}

// Plugin declares a plugin by its Script or its Command.
type Plugin struct {
	Name    string   `json:"name"`
	Script  []string `json:"script,omitempty"`
	Command []string `json:"command,omitempty"`
	SHA256  string   `json:"sha256,omitempty"`
	// Timeout bounds each call; 0 for the default.
	Timeout time.Duration `json:"-"`

	// The rest describes a script, which cannot describe itself.
	Version  string   `json:"version,omitempty"`
	Needs    []string `json:"needs,omitempty"`    // connected, direction
	Returns  string   `json:"returns,omitempty"`  // an sdk.Form; empty for any
	Exchange string   `json:"exchange,omitempty"` // csv (default), npy or mtx
	// Depends lists further files whose content bears on the script's results.
	Depends []string `json:"depends,omitempty"`
	// KeepFailed is a folder in which failed exchanges are kept.
	KeepFailed string `json:"-"`
}

// Words returns the program and its arguments.
func (p Plugin) Words() []string { return slices.Concat(p.Script, p.Command) }

// ChosenDistances returns the user's distances, or else the defaults. A default
// distance that does not apply to a network is left out, and is no failure.
func (c *Config) ChosenDistances() (distances []Distance, byDefault bool) {
	if c.Distances != nil {
		return c.Distances, false
	}
	return []Distance{{Plugin: "hellinger"}, {Plugin: "commute"}, {Plugin: "diffusive"}}, true
}

// Test asks whether a trait of the versions explains their differences.
type Test struct {
	By     string   `json:"by"`
	Adjust []string `json:"adjust,omitempty"`
	Within string   `json:"within,omitempty"`
}

// Compare chooses the pairs: all, consecutive, or each version against one.
type Compare struct {
	Consecutive bool
	Against     string
}

// Report is a reporter with its options.
type Report struct {
	Plugin  string
	Options map[string]any
}
