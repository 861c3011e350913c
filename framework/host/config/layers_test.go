package config

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

// layered loads project/c.yaml from the folder above it.
func layered(t *testing.T, text string, args ...string) (*Config, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	must(0, os.Mkdir("project", 0o700))
	must(0, os.WriteFile("project/c.yaml", []byte("networks: [a.csv, b.csv]\n"+text), 0o600))
	must(0, os.WriteFile("my distance.py", nil, 0o600))
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	for _, name := range []string{"seed", "dimensions", "permutations", "aliases", "cache"} {
		flags.String(name, "", "")
	}
	for _, name := range []string{"distance", "nodes", "option"} {
		flags.StringArray(name, nil, "")
	}
	must(0, flags.Parse(args))
	return Source{File: "project/c.yaml", Flags: flags}.Load()
}

func TestEachLayerOverridesTheOneBefore(t *testing.T) {
	for _, c := range []struct {
		file, variable string
		flags          []string
		want           uint64
	}{
		{"", "", nil, 1},
		{"seed:", "", nil, 1},
		{"Seed: 2", "", nil, 2},
		{"seed: 2", "3", nil, 3},
		{"seed: 2", "3", []string{"--seed=010"}, 10},
		{"seed: 2", "", []string{"--seed=1"}, 1},
	} {
		t.Setenv("RVF_SEED", c.variable)
		got := must(layered(t, c.file, c.flags...))
		if got.Seed != c.want || got.Permutations != nil || got.Distances != nil {
			t.Errorf("%+v gave %+v", c, got)
		}
	}
}

func TestAMistakeNamesItsSource(t *testing.T) {
	for _, c := range []struct{ variable, flag, want string }{
		{"2.7", "--seed=1", "the environment variable RVF_DIMENSIONS: expected a whole number"},
		{"0", "--seed=1", "the environment variable RVF_DIMENSIONS: expected a number from 1"},
		{"2", "--dimensions=0", "--dimensions: expected a number from 1"},
		{"", "--distance=none.py", "--distance: there is no file"},
		{"", "--nodes=n.csv:wieght=x", `--nodes: unknown key "wieght"; did you mean "weight"?`},
	} {
		t.Setenv("RVF_DIMENSIONS", c.variable)
		_, err := layered(t, "dimensions: 3", c.flag)
		isFlag := errors.As(err, &FlagError{})
		if err == nil || !strings.HasPrefix(err.Error(), c.want) || isFlag != strings.HasPrefix(c.want, "--") {
			t.Errorf("%+v gave %v", c, err)
		}
	}
}

func TestAnOverriddenMistakeIsReported(t *testing.T) {
	t.Setenv("RVF_SEED", "2")
	for _, text := range []string{"seed: many", "dimensions: 0", "distances: []"} {
		_, err := layered(t, text, "--dimensions=2", "--distance=commute")
		if err == nil || !strings.HasPrefix(err.Error(), "project/c.yaml:2: ") {
			t.Errorf("%s gave %v", text, err)
		}
	}
	t.Setenv("RVF_VERSIONS", "v.csv")
	if _, err := layered(t, "tests: [{by: group}]"); err != nil {
		t.Errorf("a variable must be able to complete the file: %v", err)
	}
}

func TestFlagsNameFilesFromTheWorkingFolder(t *testing.T) {
	c := must(layered(t, "versions: v.csv", "--aliases=n.xlsx:sheet=2019", "--cache=kept",
		"--nodes=a.txt", "--nodes=b.txt:weight=Size", "--distance=my distance.py:t=1,u=2", "--distance=my distance.py"))
	got := []string{c.AliasFile.Path, c.Cache, c.Networks[1].NodeFile.Path, c.Plugins[0].Script[1], c.Versions.Path}
	for i, want := range []string{"n.xlsx", "kept", "b.txt", "my distance.py", "project/v.csv"} {
		if c.Resolve(got[i]) != filepath.Join(folder("."), want) {
			t.Errorf("%s became %s", want, got[i])
		}
	}
	got = []string{c.AliasFile.Sheet, c.Networks[0].NodeFile.Weight, c.Networks[1].NodeFile.Weight}
	if !slices.Equal(got, []string{"2019", "", "Size"}) || len(c.Plugins) != 1 || len(c.Distances[0].Options) != 2 {
		t.Errorf("got %+v", c)
	}
}
