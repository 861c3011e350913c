package reporthtml

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
	"rvf/internal/english"
)

// settings is what a reader needs to repeat the run.
type settings struct {
	Blocks        []block
	Configuration string
	Citation      string
}

func (b *builder) settings() settings {
	type network = result.Network
	type plugin = result.Plugin
	type input = result.Input
	networks := b.Networks[:min(mostRows, len(b.Networks))]
	var inputs []input
	for _, n := range networks {
		for _, in := range n.Inputs {
			if !slices.Contains(inputs, in) {
				inputs = append(inputs, in)
			}
		}
	}
	caption := ""
	if len(networks) < len(b.Networks) {
		caption = "The csv report has the remaining rows."
	}
	var configuration bytes.Buffer
	_ = json.Indent(&configuration, b.Configuration, "", "  ") // it was read as JSON
	return settings{Configuration: configuration.String(), Citation: narrative.Citation, Blocks: slices.Concat(
		b.table("Networks", caption, narrative.Tabulate(networks,
			narrative.Words("network", func(n network) string { return n.Name }),
			narrative.Counts("nodes", func(n network) int { return n.Nodes }),
			narrative.Counts("edges", func(n network) int { return n.Edges }),
			narrative.Counts("components", func(n network) int { return n.Components }),
			narrative.Words("as it was read", howRead)), nil),
		b.table("Changes before comparing", "", b.changes(), nil),
		b.table("Files", caption, narrative.Tabulate(inputs,
			narrative.Words("file", func(in input) string { return in.Path }),
			narrative.Words("SHA-256", func(in input) string { return in.SHA256 })), nil),
		b.table("Plugins", "", narrative.Tabulate(b.Plugins,
			narrative.Words("plugin", func(p plugin) string { return p.Name }),
			narrative.Words("kind", func(p plugin) string { return p.Kind }),
			narrative.Words("version", func(p plugin) string { return p.Version }),
			narrative.Words("SHA-256", func(p plugin) string { return p.SHA256 })), nil))}
}

func howRead(n result.Network) string {
	direction := "undirected"
	if n.Directed {
		direction = "directed"
	}
	return strings.Join(append([]string{n.Reader + ", " + direction}, n.Notes...), "; ")
}

// changes lists the nodes that a distance left out, and the corrections that it needed.
func (b *builder) changes() narrative.Table {
	var rows [][3]string
	for _, e := range b.Embeddings {
		if n := len(e.LeftOut); n > 0 {
			names := strings.Join(e.LeftOut[:min(n, 12)], ", ")
			if n > 12 {
				names += ", …"
			}
			rows = append(rows, [3]string{e.Network, e.Label, fmt.Sprintf("left out %s outside the largest component: %s", english.Count(n, "node"), names)})
		}
		if c := e.Correction; c != nil {
			rows = append(rows, [3]string{e.Network, e.Label, fmt.Sprintf("the %s correction changed the kernel by %s", c.Method, english.Percent(c.Size))})
		}
	}
	var fields []narrative.Field[[3]string]
	for i, title := range []string{"network", "distance", "change"} {
		fields = append(fields, narrative.Words(title, func(row [3]string) string { return row[i] }))
	}
	return narrative.Tabulate(rows[:min(mostRows, len(rows))], fields...)
}
