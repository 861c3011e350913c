//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rvf/framework/host/config"
)

// TestTheDocsCommands runs them beside the examples, with Gospels for the user's own files.
func TestTheDocsCommands(t *testing.T) {
	t.Parallel()
	for page, headings := range map[string][]string{
		"../README.md":   {"rvf", "Your own networks"},
		"input.md":       {"Input"},
		"formats.md":     {"Plain text"},
		"cluster.md":     {"Shards"},
		"reports.md":     {"Reports"},
		"experiments.md": {"Sweeps and several distances"},
	} {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			w := newWorkshop(t, "go")
			for _, folder := range []string{"config", "testdata"} {
				if err := os.CopyFS(filepath.Join(w.dir, folder), os.DirFS("../../"+folder)); err != nil {
					t.Fatal(err)
				}
			}
			w.run(`g=testdata/gospels; cp $g/matthew.csv book.csv; cp $g/mark.graphml film.graphml; cp $g/luke.txt novel.txt; cp $g/john.txt screenplay.txt`)
			for _, heading := range headings {
				if w.follow(page, heading) == 0 {
					t.Errorf("%q has no command", heading)
				}
			}
		})
	}
}

// pages returns the text of each Markdown file, by path.
func pages(t *testing.T) map[string]string {
	texts := map[string]string{}
	for _, pattern := range []string{"../../*.md", "../../docs/*.md", "../../testdata/*/*.md"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			texts[path] = string(text)
		}
	}
	return texts
}

func TestTheDocsLinks(t *testing.T) {
	texts, punctuation := pages(t), regexp.MustCompile(`[^\pL\pN#\n -]`)
	for path, text := range texts {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(text, -1) {
			target := path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			anchors := strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(texts[target]), ""), " ", "-")
			if _, err := os.Stat(target); err != nil || link[2] != "" && !strings.Contains(anchors, "#-"+link[2]+"\n") {
				t.Errorf("%s: %s leads nowhere", path, link[0])
			}
		}
	}
}

func TestTheDocsConfigurations(t *testing.T) {
	for path, text := range pages(t) {
		for _, block := range regexp.MustCompile("(?s)```yaml.*?\n(.*?)```").FindAllStringSubmatch(text, -1) {
			content := strings.ReplaceAll(block[1], "*", "1")
			if !slices.ContainsFunc(strings.Split(content, "\n"), func(line string) bool { return strings.HasPrefix(line, "networks:") }) {
				content += "networks: [book.csv, film.csv]\n"
			}
			file := filepath.Join(t.TempDir(), "rvf.yaml")
			if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
			if _, err := config.Load(file); err != nil {
				t.Errorf("%s: %v in\n%s", path, err, content)
			}
		}
	}
}
