package config

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func load(t *testing.T, name, text string) (*Config, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	c, err := Load(path)
	if c != nil {
		c.Dir = ""
	}
	return c, err
}

func everyKey() (text string, document map[string]any) {
	data := must(os.ReadFile("testdata/every-key.yaml"))
	must(0, yaml.Unmarshal(data, &document))
	return string(data), document
}

func TestEveryKeyInEveryFormat(t *testing.T) {
	want := &Config{
		Networks: []Network{{
			Path: "book.csv", Name: "007", Reader: "csv",
			Options:   map[string]any{"weight": "Duration", "directed": true},
			NodeFile:  NodeFile{TableFile{"cast.xlsx", "cp932", "2019"}, "Id", "Label", "Mentions"},
			AliasFile: TableFile{Path: "book-names.csv"},
		}, {Path: "film.graphml", Name: "film"}},
		AliasFile: TableFile{"names.xlsx", "latin-1", "Names"},
		Match:     "exact", Loops: "keep", Components: "largest", NodeWeights: "uniform",
		Cast: Cast{[]string{"Narrator"}, 30, true},
		Distances: []Distance{{Plugin: "diffusive", Options: map[string]any{"t": 2.0}}, {
			Plugin: "chi2", Options: map[string]any{"Mixed.Case": map[string]any{"Inner": []any{1.0, "two"}}},
			Sweep: map[string][]any{"t": {0.5, 1.0}}, Correction: "lingoes",
		}},
		Plugins: []Plugin{{
			Name: "chi2", Script: []string{"python3", "chi2.py"}, Timeout: 30 * time.Second, Version: "1.10",
			SHA256: "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
			Needs:  []string{"connected", "direction"}, Returns: "coordinates", Exchange: "npy",
			Depends: []string{"helper.py"}, KeepFailed: "failed",
		}, {Name: "mine", Command: []string{"./rvf-plugin-mine"}}},
		PluginFolders: []string{"plugins"}, Dimensions: 3, Permutations: new(0), Replicates: new(20), Seed: 42,
		Versions: TableFile{Path: "traits.csv"}, Tests: []Test{{"group", []string{"age"}, "family"}}, Parts: true,
		Details: "all", Matrices: true,
		Reports: []Report{{Plugin: "html"}, {"figures", map[string]any{"format": "pdf"}}},
		Output:  "out", Cache: "kernels", Jobs: 2, Memory: 2 << 30,
	}
	text, document := everyKey()
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for name, text := range map[string]string{
		"c.YAML": text,
		"c.json": string(must(json.Marshal(document))),
		"c.toml": string(must(toml.Marshal(document))),
	} {
		windows := "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
		for _, saved := range []string{text, windows, must(utf16.String(text))} {
			if got, err := load(t, name, saved); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s: got %+v, %v", name, got, err)
			}
		}
	}
}

func TestValuesStayAsTyped(t *testing.T) {
	c := must(load(t, "c.yaml", `
Networks:
  - &first
    path: a.csv
    name: 007
    options: {a: 010, b: "5", c: 1e-3, d: no, e: 12345678901234567891, f: 0x1F, g: 2019-01-02}
  - {<<: *first, name: 1.10}
  - {path: c.csv, name: 2019}
cast: {exclude: [007, true, 1e3]}
components: Largest
aliases:
seed: 18446744073709551615
permutations: 1e4
cache: true
plugins: {name: s, script: python3 s.py}
`))
	got := []any{
		c.Networks[0].Name, c.Networks[1].Name, c.Networks[2].Name, c.Networks[1].Options,
		c.Cast.Exclude, c.Components, c.Seed, *c.Permutations, c.Cache, c.Plugins[0].Script,
	}
	want := []any{
		"007", "1.10", "2019", map[string]any{
			"a": "010", "b": "5", "c": 0.001, "d": "no", "e": "12345678901234567891", "f": "0x1F", "g": "2019-01-02",
		},
		[]string{"007", "true", "1e3"}, "largest", uint64(1<<64 - 1), 10000, ".rvf-cache", []string{"python3", "s.py"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestYAMLMergesInOrder(t *testing.T) {
	c := must(load(t, "c.yaml", `%YAML 1.2
---
networks:
  - {path: a.csv, options: &a {x: 1, y: 1}}
  - {path: b.csv, options: &b {y: 2, z: 2, w: 2}}
  - {path: c.csv, options: {<<: [*a, *b], w: 3}}
`))
	want := map[string]any{"x": 1.0, "y": 1.0, "z": 2.0, "w": 3.0}
	if got := c.Networks[2].Options; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMistakes(t *testing.T) {
	const two = "networks: [a.csv, b.csv]\n"
	for _, c := range []struct{ file, text, want string }{
		{"c.yaml", two + "dimensoins: 3", `c.yaml:2: unknown key "dimensoins"; did you mean "dimensions"?`},
		{"c.yaml", two + "colour:", `c.yaml:2: unknown key "colour"`},
		{"c.yaml", two + "cast.top: 3", `unknown key "cast.top"`},
		{"c.yaml", "networks:\n- a.csv\n- name: b\n  pth: b.csv",
			`c.yaml:4: networks[2]: unknown key "pth"; did you mean "path"?`},
		{"c.yaml", "networks:\n- path: a.csv\n  components: largest", "top level"},
		{"c.yaml", "networks:\n- path: a.csv\n  directed: true", `goes under "options"`},
		{"c.yaml", two + "dimensions: 2.7", "c.yaml:2: dimensions: expected a whole number"},
		{"c.yaml", two + "dimensions: 0", "c.yaml:2: dimensions: expected a number from 1"},
		{"c.yaml", two + "seed: -1", "found -1"},
		{"c.yaml", two + "seed: 1\nSeed: 2", `c.yaml:3: the key "Seed" is given twice`},
		{"c.yaml", two + "\ncomponents: larggest",
			`c.yaml:3: components: unknown value "larggest"; did you mean "largest"?`},
		{"c.yaml", two + "compare: {against: bb}", `c.yaml:2: compare.against: no network is named "bb"`},
		{"c.yaml", two + "compare: against", "{against: NAME}"},
		{"c.yaml", two + "replicates: 3", "c.yaml:2: replicates: expected 0 for no intervals"},
		{"c.yaml", two + "tests: group", "c.yaml:2: tests[1]: a test needs the traits"},
		{"c.yaml", two + "tests: group\nversions: v.csv\ncompare: consecutive", "compare: all"},
		{"c.yaml", two + "tests: {by: a, adjust: [a]}", "cannot also be"},
		{"c.yaml", two + "aliases: {sheet: Names}", `c.yaml:2: aliases: a table needs a "path"`},
		{"c.yaml", two + "cast: {<<: [1]}", "c.yaml:2: << merges"},
		{"c.yaml", two + "distances: []", "at least one"},
		{"c.yaml", two + "distances:\n- commute\n- {plugin: d, options: {t: 1}, sweep: {t: [1]}}",
			"c.yaml:4: distances[2].sweep:"},
		{"c.yaml", two + "distances: {plugin: d, sweep: {t: 1}}", "a list of values"},
		{"c.yaml", two + "distances: {plugin: d, sweep: {a: &v [1,2,3,4,5,6], b: *v, c: *v, d: *v}}",
			"the limit is 1000"},
		{"c.yaml", two + "distances: diffusive:t=0,5", `"5" is not NAME=VALUE`},
		{"c.yaml", two + "plugins: [{name: p}]", `either "script"`},
		{"c.yaml", two + "plugins: [{name: p, script: s, timeout: 30}]", "with its unit"},
		{"c.yaml", two + "memory: 1,5GB", "with its unit"},
		{"c.yaml", two + "memory: 8", "with its unit"},
		{"c.yaml", two + "---\nseed: 2", "second document"},
		{"c.yaml", "networks:\n\t- a.csv", "c.yaml:2: not valid YAML"},
		{"c.yaml", "networks: &a [*a]", "nested 32 deep"},
		{"c.yaml", "networks: [{path: a.csv, name: x}, {path: b.csv, name: x}]", `both named "x"`},
		{"c.yaml", "networks: none-*.csv", `c.yaml:1: networks[1]: no file matches`},
		{"c.yaml", "networks: [caf\xe9.csv]", "not UTF-8"},
		{"c.yaml", "", "list the files"},
		{"c.json", "{\n\"networks\": [\"a.csv\"],\n\"sed\": null}", `c.json:3: unknown key "sed"`},
		{"c.json", "{\n\"networks\": [\"a.csv\",]}", "c.json:2: not valid JSON"},
		{"c.toml", "[[networks]]\npath = 'a.csv'\nname = 1.10",
			"c.toml: networks[1].name: expected a text, found 1.1; put it in quotes"},
		{"c.toml", "networks = 'a.csv'\nseed = = 1", "c.toml:2: not valid TOML"},
		{"a.csv", "source,target", "rvf compare"},
	} {
		if _, err := load(t, c.file, c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %s", c.text, err, c.want)
		}
	}
}

// FuzzLoad checks that whatever loads gives a record that loads to itself.
func FuzzLoad(f *testing.F) {
	text, document := everyKey()
	f.Add(text, uint8(0))
	f.Add(string(must(json.Marshal(document))), uint8(1))
	f.Add(string(must(toml.Marshal(document))), uint8(2))
	f.Add("networks: a.csv\ncompare: consecutive\ndistances: d:a=1e20,b=-0.0", uint8(0))
	read := func(format string, data []byte) (*Config, error) {
		d, layers := newDecoder("."), defaultLayers()
		if err := layers.addFile(format, data); err != nil {
			return nil, err
		}
		if err := d.root(layers.root()); err != nil {
			return nil, err
		}
		return d.config, d.config.Validate()
	}
	f.Fuzz(func(t *testing.T, text string, format uint8) {
		if strings.ContainsAny(text, "*?") && strings.Contains(text, "/") {
			t.Skip("a pattern could walk the whole disk")
		}
		c, err := read([]string{"yaml", "json", "toml"}[format%3], []byte(strings.ToValidUTF8(text, "")))
		if err != nil {
			return
		}
		record := must(json.Marshal(c))
		again, err := read("json", record)
		if err != nil || string(must(json.Marshal(again))) != string(record) {
			t.Errorf("%s loads as %+v, %v", record, again, err)
		}
	})
}
