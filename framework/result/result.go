// Package result defines result.json: all that a run found, and all that a
// report needs. Nothing in it depends on the time, the machine or the number
// of cores.
package result

import "encoding/json"

// Format is the version of result.json that this release writes.
const Format = 1

// Result is the content of result.json.
type Result struct {
	Format   int      `json:"format"`
	Software Software `json:"software"`
	// Shard is set on a part of an experiment, which has no corpora, rankings or adjusted p-values.
	Shard *Shard `json:"shard,omitempty"`
	// Configuration is the resolved configuration: itself a valid one, with paths as the user wrote them.
	Configuration json.RawMessage `json:"configuration"`
	// Settings are read from Configuration.
	Settings Settings `json:"-"`
	Plugins  []Plugin `json:"plugins"`
	// Networks and Distances are in the configuration's order. A network that could not be read is under Failures only.
	Networks   []Network   `json:"networks"`
	Distances  []Distance  `json:"distances"`
	Sweeps     []Sweep     `json:"sweeps,omitempty"`
	Corpora    []Corpus    `json:"corpora,omitempty"`
	Agreements []Agreement `json:"agreements,omitempty"`
	Rankings   []Ranking   `json:"rankings,omitempty"`
	// Differences are ordered by distance, then by the falling RV of Closer, then of Farther.
	Differences []Difference `json:"differences,omitempty"`
	Studies
	// Skipped says which default distances do not apply to which networks. These are not failures.
	Skipped  []Notice `json:"skipped,omitempty"`
	Warnings []Notice `json:"warnings"`
	Failures []Notice `json:"failures"`
	// Embeddings are ordered by distance, then network.
	Embeddings []Embedding `json:"embeddings"`
	// Comparisons are ordered by distance, then A, then B.
	Comparisons []Comparison `json:"comparisons"`
}

// Software identifies the rvf that made a result.
type Software struct {
	Version string `json:"version"`
}

// Shard places a partial result in its experiment.
type Shard struct {
	Index int `json:"index"` // from 1
	Count int `json:"count"`
	// Reports are those that the configuration asks for, which the merge writes.
	Reports []Report `json:"reports"`
}

// Report is a reporter with its options.
type Report struct {
	Plugin  string         `json:"plugin"`
	Options map[string]any `json:"options,omitempty"`
}

// Plugin identifies a reader or a distance that a run used.
type Plugin struct {
	Name    string `json:"name"`
	Kind    string `json:"kind"`
	Version string `json:"version"`
	Builtin bool   `json:"builtin"`
	// SHA256 is the hash of the executable or the script. For a built-in plugin
	// it covers the head of the rvf executable, which holds Go's build ID.
	SHA256 string `json:"sha256"`
}

// Distance is one distance with one value for each option.
type Distance struct {
	Measure
	Correction string `json:"correction,omitempty"`
	// Sweep numbers, from 1, the first sweep that gives this distance; Swept names the options that it varies.
	Sweep int      `json:"sweep,omitempty"`
	Swept []string `json:"swept,omitempty"`
	// Replicates is the number behind the intervals under this distance; 0 where there are none.
	Replicates int `json:"replicates,omitempty"`
	// Inputs are the files that the plugin depends on, or that its options name.
	Inputs []Input `json:"inputs,omitempty"`
}

// Sweep lists the distances that one entry of the configuration gives.
type Sweep struct {
	// Swept names the options that vary.
	Swept []string `json:"swept"`
	// Labels are in the order of the swept values. A distance may be in several sweeps.
	Labels []string `json:"labels"`
}

// Measure says which distance a comparison or an embedding rests on.
type Measure struct {
	Plugin  string          `json:"distance"`
	Options json.RawMessage `json:"options"`
	// Label is unique within a result, as "commute" or "diffusive t=5".
	Label string `json:"label"`
}

// ReadFailure is the kind of the failure of a network that could not be read.
const ReadFailure = "read"

// Notice is a warning, a failure or a skipped distance. Its message stands alone and says what to do.
type Notice struct {
	Kind string `json:"kind"`
	// Network, Other and Label say which network, pair or distance it concerns, if any.
	Network string `json:"network,omitempty"`
	Other   string `json:"other,omitempty"`
	Label   string `json:"label,omitempty"`
	Message string `json:"message"`
	// Problem and Advice are parts of the message, for a report that joins several notices.
	// The problem of a skipped distance completes "the network is …", as "not connected".
	Problem string `json:"problem,omitempty"`
	Advice  string `json:"advice,omitempty"`
}
