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
	checkout, _ := filepath.Abs("../..") // a build with -trimpath does not know it
	commands = strings.ReplaceAll(commands, "rvf plugin new ", "rvf plugin new --checkout '"+checkout+"' ")
	cmd := exec.Command("sh", "-ec", commands)
	cmd.Dir = w.dir
	cmd.Env = append(cmd.Environ(), "PATH="+w.path, "GOPROXY=off")
	output, err := cmd.CombinedOutput()
	if err != nil {
		w.Fatalf("%s: %v\n%s", commands, err, output)
	}
	return string(output)
}

// follow carries out all the code blocks of a page's section.
func (w workshop) follow(page, heading string) {
	text, err := os.ReadFile("../../docs/" + page)
	_, section, found := strings.Cut(string(text), "# "+heading+"\n")
	if !found {
		w.Fatalf("%s has no section %q (%v)", page, heading, err)
	}
	section, _, _ = strings.Cut(section, "\n##")
	w.carryOut(section, func(string) bool { return true })
}

// carryOut saves the named code blocks of a text, and runs those sh blocks that are wanted.
// The lines of a text block must be in the output of the commands right before it.
func (w workshop) carryOut(text string, wanted func(commands string) bool) {
	var output string
	for _, block := range codeBlocks(text) {
		if block.language == "text" && block.file == "" && output != "" {
			for line := range strings.Lines(block.content) {
				if line != "…\n" && !strings.Contains(output, line) {
					w.Errorf("the output lacks %q:\n%s", line, output)
				}
			}
		}
		output = ""
		if block.file != "" {
			w.write(block.file, block.content)
		} else if block.language == "sh" && wanted(block.content) {
			output = w.run(block.content)
		}
	}
}

type codeBlock struct{ language, file, content string }

func codeBlocks(text string) (blocks []codeBlock) {
	fenced := regexp.MustCompile("(?ms)^```(\\w*)(?: file=(\\S+))?\n(.*?)^```")
	for _, match := range fenced.FindAllStringSubmatch(text, -1) {
		blocks = append(blocks, codeBlock{match[1], match[2], strings.ReplaceAll(match[3], "go run ./cmd/rvf", "rvf")})
	}
	return blocks
}
