package narrative

import (
	"fmt"
	"slices"
	"strings"

	"rvf/framework/result"
	"rvf/internal/english"
)

// Citation is the source of the method.
const Citation = "Bavaud, F. and Métrailler, C. (2022). A (Dis)similarity Index for Comparing Two Character " +
	"Networks Based on the Same Story. In Proceedings of the Workshop on Computational Methods in the " +
	"Humanities 2022 (COMHUM 2022), CEUR Workshop Proceedings 3602. https://ceur-ws.org/Vol-3602/paper3.pdf"

// listedNodes is how many nodes a table's cell names.
const listedNodes = 12

// Provenance gives what a reader needs to repeat and cite the run. It is not among the Sections.
func (s *Study) Provenance() Section {
	type plugin = result.Plugin
	plugins := Tabulate(s.Plugins,
		Words("plugin", func(p plugin) string { return p.Name }),
		Words("kind", func(p plugin) string { return p.Kind }),
		Words("version", func(p plugin) string { return p.Version }),
		Words("SHA-256", func(p plugin) string { return p.SHA256 }))
	return Section{Key: "provenance", Title: "To repeat and cite this run", Folded: true,
		Sentences: []string{
			"This was computed by rvf " + s.Software.Version + ".",
			"The RV coefficient, its five terms, and the commute time and diffusive distances " +
				"are Bavaud and Métrailler's.",
			"The Hellinger distance, the cast-only value, r and its test, the intervals " +
				"and the nodes' shares are rvf's own additions.",
		},
		Tables: filled(s.networkTable(), s.alterationTable(), s.fileTable(), plugins.Titled("plugins", "Plugins", ""))}
}

func (s *Study) networkTable() Table {
	type network = result.Network
	return Tabulate(atMost(mostRows, s.Networks),
		VersionNames(s, "network", func(n network) string { return n.Name }),
		Counts("nodes", func(n network) int { return n.Nodes }),
		Counts("edges", func(n network) int { return n.Edges }),
		Counts("components", func(n network) int { return n.Components }),
		Words("as it was read", howRead),
	).Titled("networks", "Networks", remainder(len(s.Networks)))
}

// remainder says where to find the rows that a table has no room for.
func remainder(rows int) string {
	if rows <= mostRows {
		return ""
	}
	return "The csv report has the remaining rows."
}

func howRead(n result.Network) string {
	notes := []string{n.Reader + ", undirected"}
	if n.Directed {
		notes[0] = n.Reader + ", directed"
	}
	if n.Resampled != "" {
		notes = append(notes, "the intervals resample its "+n.Resampled)
	}
	return strings.Join(slices.Concat(notes, n.Notes), "; ")
}

// alterationTable lists the nodes that a distance left out, and the corrections that it needed.
func (s *Study) alterationTable() Table {
	type alteration struct{ network, label, what string }
	var rows []alteration
	for _, e := range s.Embeddings {
		if n := len(e.LeftOut); n > 0 {
			what := fmt.Sprintf("left out %s outside the largest component: %s",
				english.Count(n, "node"), english.Some(e.LeftOut, n, listedNodes))
			rows = append(rows, alteration{e.Network, e.Label, what})
		}
		if c := e.Correction; c != nil {
			what := fmt.Sprintf("the %s correction changed what RV compares by %s", c.Method, english.Percent(c.Size))
			rows = append(rows, alteration{e.Network, e.Label, what})
		}
	}
	return Tabulate(atMost(mostRows, rows),
		VersionNames(s, "network", func(a alteration) string { return a.network }),
		Words("distance", func(a alteration) string { return s.DistanceTitle(a.label) }),
		Words("change", func(a alteration) string { return a.what }),
	).Titled("alterations", "Changes before comparing", "")
}

func (s *Study) fileTable() Table {
	type input = result.Input
	var inputs []input
	listed := map[input]bool{}
	for _, n := range atMost(mostRows, s.Networks) {
		for _, in := range n.Inputs {
			if !listed[in] {
				inputs, listed[in] = append(inputs, in), true
			}
		}
	}
	if s.Versions != nil {
		inputs = append(inputs, s.Versions.Input)
	}
	return Tabulate(inputs,
		Words("file", func(in input) string { return in.Path }),
		Words("SHA-256", func(in input) string { return in.SHA256 }),
	).Titled("files", "Files", remainder(len(s.Networks)))
}
