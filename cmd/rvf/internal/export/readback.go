package export

import (
	"bufio"
	"slices"

	"go.yaml.in/yaml/v3"

	"rvf/framework/graph"
	"rvf/framework/host/config"
)

// readBack is the configuration under which rvf reads the files as it read their sources.
type readBack struct {
	Networks   []entry `yaml:"networks"`
	Loops      string  `yaml:"loops,omitempty"`
	Match      string  `yaml:"match,omitempty"`
	Components string  `yaml:"components,omitempty"`

	needed bool // the defaults would give other networks
}

type entry struct {
	Name  string     `yaml:"name"`
	Path  string     `yaml:"path"`
	Nodes *nodeTable `yaml:"nodes,omitempty"`
}

type nodeTable struct {
	Path   string `yaml:"path"`
	Weight string `yaml:"weight"`
}

func (r *readBack) add(e entry, g *graph.Graph, cfg *config.Config) {
	r.Networks = append(r.Networks, e)
	if slices.ContainsFunc(g.Edges, func(e graph.Edge) bool { return e.From == e.To }) {
		r.Loops = "keep"
	}
	if cfg.Match == "exact" {
		r.Match = cfg.Match
	}
	if cfg.Components == "largest" {
		r.Components = cfg.Components
	}
	r.needed = r.needed || e.Nodes != nil || r.Loops != "" || r.Match != ""
}

func (r *readBack) write(w *bufio.Writer) {
	text, _ := yaml.Marshal(r) // which cannot fail on texts
	put(w, "# Reads the exported networks as rvf read their sources.\n", string(text))
}
