//go:build unix

package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rvf/framework/result"
	"rvf/internal/testtool"
)

// chiSquareRV is the RV of the tutorial's networks, by the literal formulas in NumPy.
const chiSquareRV = 0.5948444527508486

// workshop is an empty folder, and a shell in which the language's tools work.
type workshop struct {
	*testing.T
	dir, path string
}

func newWorkshop(t *testing.T, language string) workshop {
	var tool string
	switch strings.ToLower(language) {
	case "python":
		tool = testtool.Find(t, "Python with NumPy", []string{"python3", "/usr/bin/python3"}, "-c", "import numpy")
	case "r":
		tool = testtool.Find(t, "R", []string{"Rscript"}, "--version")
	default:
		tool = testtool.Find(t, "Go", []string{"go"}, "version")
	}
	// The first folder on PATH holds the rvf under test.
	own, rest, _ := strings.Cut(os.Getenv("PATH"), ":")
	return workshop{t, t.TempDir(), own + ":" + filepath.Dir(tool) + ":" + rest}
}

func (w workshop) write(name, content string) {
	if err := os.WriteFile(filepath.Join(w.dir, name), []byte(content), 0o666); err != nil {
		w.Fatal(err)
	}
}

func (w workshop) run(commands string) string {
	w.Helper()
	cmd := exec.Command("sh", "-ec", commands)
	cmd.Dir = w.dir
	cmd.Env = append(cmd.Environ(), "PATH="+w.path, "GOPROXY=off")
	output, err := cmd.CombinedOutput()
	if err != nil {
		w.Fatalf("%s: %v\n%s", commands, err, output)
	}
	return string(output)
}

// follow saves the named code blocks of a page's section, runs its sh blocks, and
// looks for the lines of a text block in the last output.
func (w workshop) follow(page, heading string) {
	text, err := os.ReadFile("../../docs/" + page)
	_, section, found := strings.Cut(string(text), "# "+heading+"\n")
	if !found {
		w.Fatalf("%s has no section %q (%v)", page, heading, err)
	}
	section, _, _ = strings.Cut(section, "\n##")
	var output string
	for _, block := range regexp.MustCompile("(?s)```(\\w+)(?: file=(\\S+))?\n(.*?)```").FindAllStringSubmatch(section, -1) {
		switch language, file, content := block[1], block[2], block[3]; {
		case file != "":
			w.write(file, content)
		case language == "sh":
			output = w.run(content)
		case language == "text":
			for line := range strings.Lines(content) {
				if line != "…\n" && !strings.Contains(output, line) {
					w.Errorf("the output lacks %q:\n%s", line, output)
				}
			}
		}
	}
}

// wantChiSquare checks the comparison of book and film under the distance of that name.
func (w workshop) wantChiSquare(folder, name string) {
	file, err := os.Open(filepath.Join(w.dir, folder, "results", "result.json"))
	if err != nil {
		w.Fatal(err)
	}
	defer file.Close()
	r, err := result.Read(file)
	if err != nil {
		w.Fatal(err)
	}
	if c := r.Comparisons[len(r.Comparisons)-1]; c.Plugin != name || !(math.Abs(float64(c.RV)-chiSquareRV) < 1e-10) {
		w.Errorf("%s gives an RV of %v, want %v from %s", c.Plugin, c.RV, chiSquareRV, name)
	}
}

func TestTutorial(t *testing.T) {
	t.Parallel()
	if text, _ := os.ReadFile("../../docs/tutorial.md"); !strings.Contains(string(text), fmt.Sprintf("an RV of %.3f", chiSquareRV)) {
		t.Error("the tutorial gives another RV")
	}
	for language, large := range map[string]string{"Python": "[python3, large.py]", "R": "[Rscript, large.R]", "Go": ""} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			w := newWorkshop(t, language)
			w.follow("tutorial.md", "Two networks")
			w.follow("tutorial.md", language)
			w.wantChiSquare(".", "chi2")
			if large != "" {
				w.follow("plugins.md", "Large networks")
				w.write("rvf.yaml", "networks: [book.csv, film.csv]\ndistances: [{plugin: large}]\nplugins: [{name: large, exchange: npy, script: "+large+"}]")
				w.run("rvf run rvf.yaml")
				w.wantChiSquare(".", "large")
			}
		})
	}
}

// TestScaffolds runs the commands that `rvf plugin new` prints.
func TestScaffolds(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ language, kind, proof string }{
		{"python", "distance", ""}, {"r", "distance", ""}, {"go", "distance", ""},
		{"go", "reader", `grep -q '"b": *"play"' results/result.json`},
		{"go", "reporter", "grep -q '^book and film, commute: RV 0' results/mine.txt"},
	} {
		t.Run(c.language+"-"+c.kind, func(t *testing.T) {
			t.Parallel()
			w := newWorkshop(t, c.language)
			_, next, _ := strings.Cut(w.run("rvf plugin new mine --lang "+c.language+" --kind "+c.kind), "\n\n")
			quick := strings.NewReplacer("plugin check", "plugin check --nodes 30", "go test", "go test -short")
			w.run("cd mine\n" + quick.Replace(next) + c.proof)
			if c.kind == "distance" {
				w.wantChiSquare("mine", "mine")
			}
		})
	}
}
