// Package readertest holds what the tests of the built-in readers share.
package readertest

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"rvf/framework/read/textfile"
	"rvf/framework/sdk"
)

// File writes a temporary file and returns its path.
func File(t testing.TB, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// Read reads a file with the reader's defaults under the given options.
func Read(t testing.TB, r sdk.Reader, path string, given sdk.Options) (*sdk.Network, error) {
	options := sdk.Options{}
	for _, o := range r.Info().Options {
		if o.Default != nil {
			options[o.Name] = o.Default
		}
	}
	maps.Copy(options, given)
	return r.Read(t.Context(), path, options)
}

// Edges writes each edge as "a-b=2" or, if directed, "a>b=2", with the value
// that the host will take for its weight, if it has one.
func Edges(n *sdk.Network, options sdk.Options) string {
	name := func(i int32) string { return cmp.Or(n.Nodes[i].Name, n.Nodes[i].ID) }
	var values []float64
	var invalid string
	if weight := n.LikelyWeight(options); weight >= 0 {
		a := n.Attributes[weight]
		values = a.Values
		if a.Invalid != "" {
			invalid = fmt.Sprintf(" invalid %s on line %d", a.Invalid, a.InvalidLine)
		}
	}
	edges := make([]string, len(n.From))
	for i := range edges {
		link := "-"
		if n.Arrows == nil && n.Directed || n.Arrows != nil && n.Arrows[i] {
			link = ">"
		}
		edges[i] = name(n.From[i]) + link + name(n.To[i])
		if values != nil && !math.IsNaN(values[i]) {
			edges[i] += fmt.Sprintf("=%v", values[i])
		}
	}
	return strings.Join(edges, " ") + invalid
}

// Case is a file with either its Edges or the parts of the error that it
// gives, separated by "…". The error starts "file:LINE:".
type Case struct {
	Name, Content string
	Options       sdk.Options
	Edges, Error  string
}

// Run checks each case.
func Run(t *testing.T, r sdk.Reader, cases []Case) {
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			n, err := Read(t, r, File(t, c.Content), c.Options)
			if err == nil {
				if got := Edges(n, c.Options); got != c.Edges || c.Error != "" {
					t.Fatalf("got %s\nwant %s%s", got, c.Edges, c.Error)
				}
				checkShape(t, n)
				return
			}
			message := textfile.Locate("file", err).Error()
			for part := range strings.SplitSeq(c.Error, "…") {
				if part == "" || !strings.Contains(message, part) {
					t.Fatalf("got %s\nwant %s%s", message, c.Edges, c.Error)
				}
			}
		})
	}
}

// Fuzz checks that any content gives an error or a well-formed network. The cases are the seeds.
func Fuzz(f *testing.F, r sdk.Reader, cases []Case, options sdk.Options) {
	for _, c := range cases {
		if len(c.Content) < 2000 {
			f.Add(c.Content)
		}
	}
	path := File(f, "")
	f.Fuzz(func(t *testing.T, content string) {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if n, err := Read(t, r, path, options); err == nil {
			checkShape(t, n)
		}
	})
}

func checkShape(t *testing.T, n *sdk.Network) {
	edges, ids := len(n.From), map[string]bool{}
	if len(n.To) != edges || n.Lines != nil && len(n.Lines) != edges || n.Arrows != nil && len(n.Arrows) != edges {
		t.Fatalf("columns differ in length: %+v", n)
	}
	for _, node := range n.Nodes {
		if node.ID == "" || ids[node.ID] || !utf8.ValidString(node.ID+node.Name) {
			t.Fatalf("node %+v is empty, repeated or not UTF-8", node)
		}
		ids[node.ID] = true
	}
	for i := range edges {
		if min(n.From[i], n.To[i]) < 0 || int(max(n.From[i], n.To[i])) >= len(n.Nodes) {
			t.Fatalf("edge %d joins no node: %+v", i, n)
		}
	}
	for _, a := range n.Attributes {
		if a.Values != nil && len(a.Values) != edges {
			t.Fatalf("attribute %q has %d values for %d edges", a.Name, len(a.Values), edges)
		}
	}
}

// Format writes a complete network on the nodes p0, p1, … Edge takes the
// source's and the target's number and a weight.
type Format struct{ Start, Node, Middle, Edge, End string }

// Write writes the network of so many nodes.
func (f Format) Write(w io.Writer, nodes int) {
	_, _ = io.WriteString(w, f.Start)
	for i := 0; i < nodes && f.Node != ""; i++ {
		_, _ = fmt.Fprintf(w, f.Node, i)
	}
	_, _ = io.WriteString(w, f.Middle)
	for i := range nodes {
		for j := range i {
			_, _ = fmt.Fprintf(w, f.Edge, i, j, 1+(i*j)%23)
		}
	}
	_, _ = io.WriteString(w, f.End)
}

// Benchmark reads complete networks of 10⁵ and 10⁶ edges. options may be nil.
func Benchmark(b *testing.B, r sdk.Reader, write func(w io.Writer, nodes int), options func(nodes int) sdk.Options) {
	for _, size := range []struct {
		name  string
		nodes int
	}{{"1e5", 448}, {"1e6", 1415}} {
		b.Run(size.name, func(b *testing.B) {
			var content strings.Builder
			write(&content, size.nodes)
			path, given := File(b, content.String()), sdk.Options{}
			if options != nil {
				given = options(size.nodes)
			}
			b.SetBytes(int64(content.Len()))
			b.ReportAllocs()
			for b.Loop() {
				if n, err := Read(b, r, path, given); err != nil || len(n.From) != size.nodes*(size.nodes-1)/2 {
					b.Fatalf("wrong network; error: %v", err)
				}
			}
		})
	}
}
