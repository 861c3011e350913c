// Package export writes networks, as they are compared, for other programs.
package export

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/graph"
	"rvf/framework/host/config"
	"rvf/framework/host/output"
	"rvf/framework/read/input"
	"rvf/framework/read/names"
	"rvf/internal/advice"
	"rvf/internal/english"
)

// Formats lists the formats, which are also the files' endings.
func Formats() []string { return []string{"graphml", "gexf", "csv"} }

// Plan is the files to write.
type Plan struct {
	cfg      *config.Config
	format   string
	files    []file
	taken    map[string]bool // the files' names, as a file system without letter case sees them
	warnings []string
	readBack readBack
}

type file struct {
	name, holds string
	write       func(*bufio.Writer)
}

// NewPlan starts a plan for one of the Formats.
func NewPlan(cfg *config.Config, format string) *Plan {
	return &Plan{cfg: cfg, format: format, taken: map[string]bool{}}
}

// Add plans a network's files.
func (p *Plan) Add(n *input.Network) error {
	g := &n.Graph
	if p.cfg.Components == "largest" {
		g = largestComponent(n)
	}
	if i := slices.IndexFunc(g.Names, hasControlCharacter); i >= 0 {
		return fmt.Errorf("%s: the name %.60q holds a control character, which other programs refuse; "+
			"remove it, or give the node an alias", n.Record.Name, g.Names[i])
	}
	write := map[string]func(*bufio.Writer, *graph.Graph){"graphml": writeGraphML, "gexf": writeGEXF, "csv": writeEdges}
	entry := entry{Name: n.Record.Name, Path: p.freeName(n.Record.Name, "."+p.format)}
	holds := english.Count(g.Len(), "node") + ", " + english.Count(len(g.Edges), "edge")
	p.files = append(p.files, file{entry.Path, holds, func(w *bufio.Writer) { write[p.format](w, g) }})

	if p.format == "csv" {
		name := p.freeName(n.Record.Name, "-nodes.csv")
		p.files = append(p.files, file{name, "node weights", func(w *bufio.Writer) { writeNodes(w, g) }})
		if !weightsAreStrengths(g) {
			entry.Nodes = &nodeTable{Path: name, Weight: "Weight"}
		}
	}
	p.readBack.add(entry, g, p.cfg)
	for _, warning := range n.Warnings {
		p.warnings = append(p.warnings, warning.Message)
	}
	for _, assumption := range n.Record.Assumptions {
		p.warnings = append(p.warnings, n.Record.Name+": "+assumption)
	}
	return nil
}

func largestComponent(n *input.Network) *graph.Graph {
	keep := n.LargestComponent(false)
	g := n.Graph.Induced(keep)
	g.Weights = nil
	for i, weight := range n.Graph.Weights {
		if keep[i] {
			g.Weights = append(g.Weights, weight)
		}
	}
	floats.Scale(1/floats.Sum(g.Weights), g.Weights)
	return g
}

func weightsAreStrengths(g *graph.Graph) bool {
	strengths := g.Strengths()
	total := floats.Sum(strengths)
	return slices.EqualFunc(g.Weights, strengths, func(weight, strength float64) bool {
		return math.Abs(weight-strength/total) <= 1e-12*weight
	})
}

// hasControlCharacter finds what XML cannot hold, even escaped.
func hasControlCharacter(name string) bool {
	return strings.ContainsFunc(name, func(r rune) bool {
		return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF
	})
}

// freeName makes of a network's name one that is safe for a file, and that no other file of the plan has.
func (p *Plan) freeName(network, ending string) string {
	stem := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|[]`, r) {
			return '_'
		}
		return r
	}, fmt.Sprintf("%.60s", network))
	stem = strings.Trim(stem, ". -")
	if stem == "" {
		stem = "network"
	}
	name := stem + ending
	for number := 2; p.taken[names.Fold(name)]; number++ {
		name = fmt.Sprintf("%s-%d%s", stem, number, ending)
	}
	p.taken[names.Fold(name)] = true
	return name
}

// Write writes nothing if a file of the plan exists with other content. It returns what to tell the user.
func (p *Plan) Write(ctx context.Context, folder string) (string, error) {
	files := p.files
	if len(files) == 0 {
		return "", nil
	}
	settings := file{"read-" + p.format + ".yaml", "settings", p.readBack.write}
	if p.readBack.needed {
		files = append(files, settings)
	}
	missing, err := missingFiles(files, folder)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return "", advice.With(err, "name a folder that can be written with --out")
	}
	for _, f := range missing {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		if err := output.CreateNew(filepath.Join(folder, f.name), f.writeTo); err != nil {
			return "", err
		}
	}
	var lines []string
	for _, f := range files {
		lines = append(lines, fmt.Sprintf("Wrote %s (%s)", filepath.Join(folder, f.name), f.holds))
	}
	if p.readBack.needed {
		lines = append(lines, fmt.Sprintf("To read these networks in rvf again, use %s. "+
			"Without its settings, rvf reads no node table, drops loops and ignores letter case in names.",
			filepath.Join(folder, settings.name)))
	}
	var report strings.Builder
	for _, line := range slices.Concat(lines, p.warnings) {
		report.WriteString(english.Printable(line) + "\n")
	}
	return report.String(), nil
}

// missingFiles passes over those that an earlier export wrote just as this one would.
func missingFiles(files []file, folder string) (missing []file, err error) {
	for _, f := range files {
		path := filepath.Join(folder, f.name)
		info, err := os.Lstat(path)
		if err != nil {
			missing = append(missing, f)
		} else if !f.isStoredAt(path, info) {
			return nil, advice.With(fmt.Errorf("%s exists already, so nothing was written", path),
				"name another folder with --out, or delete the file first")
		}
	}
	return missing, nil
}

func (f file) isStoredAt(path string, info os.FileInfo) bool {
	var content bytes.Buffer
	if f.writeTo(&content) != nil || !info.Mode().IsRegular() || info.Size() != int64(content.Len()) {
		return false
	}
	stored, err := os.ReadFile(path)
	return err == nil && bytes.Equal(stored, content.Bytes())
}

func (f file) writeTo(destination io.Writer) error {
	w := bufio.NewWriterSize(destination, 64<<10)
	f.write(w)
	return w.Flush() // which reports the first fault of any write
}
