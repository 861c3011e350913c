package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestPatternsAndNames(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "odd [1]")
	for _, name := range strings.Fields("s1.csv s10.csv s9.csv ._s9.csv ~$s9.csv s9.gexf " +
		"x/net.csv y/net.csv d.csv/in.txt [a].tsv a.tsv") {
		path := filepath.Join(dir, name)
		must(0, os.MkdirAll(filepath.Dir(path), 0o700))
		must(0, os.WriteFile(path, nil, 0o600))
	}
	for patterns, want := range map[string]string{
		"*.csv":                "s1 s9 s10",
		"*/net.csv s1.csv":     "x-net y-net s1",
		"s9.*":                 "s9.csv s9.gexf",
		"[a].tsv":              "[a]",
		"s1.csv s1.csv s1-2.x": "s1 s1-3 s1-2",
		"w.xlsx:sheet=A w.xlsx:weight=n,sheet=2019 v.xlsx:sheet=A": "A 2019 v",
	} {
		c := &Config{Dir: dir}
		must(0, c.AddFiles(strings.Fields(patterns)...))
		var names []string
		for _, w := range c.Networks {
			names = append(names, w.Name)
		}
		if !slices.Equal(names, strings.Fields(want)) {
			t.Errorf("%s: got %v, want %s", patterns, names, want)
		}
	}
	c := &Config{Dir: filepath.Join(dir, "x")}
	nodes := NodeFile{TableFile: TableFile{Path: "nodes/*.csv"}}
	group := must(c.expand(Network{Path: "../s*.csv", NodeFile: nodes}))
	if got := group[2]; got.Path != "../s10.csv" || got.NodeFile.Path != "nodes/10.csv" {
		t.Errorf("got %s with %s", got.Path, got.NodeFile.Path)
	}
}
