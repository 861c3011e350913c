//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rvf/internal/testtool"
)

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
// looks for the lines of a text block in the last output. It counts the sh blocks.
func (w workshop) follow(page, heading string) (ran int) {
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
			output = w.run(strings.ReplaceAll(content, "go run ./cmd/rvf", "rvf"))
			ran++
		case language == "text":
			for line := range strings.Lines(content) {
				if line != "…\n" && !strings.Contains(output, line) {
					w.Errorf("the output lacks %q:\n%s", line, output)
				}
			}
		}
	}
	return ran
}
