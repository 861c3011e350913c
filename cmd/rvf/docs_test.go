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

// TestTheDocsCommands runs each page's sh blocks that hold only rvf commands. They run in
// order, beside the examples, with Gospels for the user's own files. The tutorial has its own test.
func TestTheDocsCommands(t *testing.T) {
	t.Parallel()
	onlyRVF := regexp.MustCompile(`^((rvf |#)(.*\\\n)*.*\n|\n)+$`).MatchString
	runnable := func(block codeBlock) bool { return block.language == "sh" && onlyRVF(block.content) }
	found := 0
	for path, text := range pages(t) {
		if filepath.Base(path) == "tutorial.md" || !slices.ContainsFunc(codeBlocks(text), runnable) {
			continue
		}
		found++
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			w := newWorkshop(t, "go")
			for _, folder := range []string{"config", "testdata"} {
				if err := os.CopyFS(filepath.Join(w.dir, folder), os.DirFS("../../"+folder)); err != nil {
					t.Fatal(err)
				}
			}
			w.run(`cd testdata/gospels
				cp matthew.csv ../../book.csv; cp mark.graphml ../../film.graphml
				cp luke.txt ../../novel.txt; cp john.txt ../../screenplay.txt`)
			w.carryOut(text, onlyRVF)
		})
	}
	if found == 0 {
		t.Error("no page has a command")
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
			hasAnchor := link[2] == "" || strings.Contains(anchors, "#-"+link[2]+"\n")
			if _, err := os.Stat(target); err != nil || !hasAnchor {
				t.Errorf("%s: %s leads nowhere", path, link[0])
			}
		}
	}
}

func TestTheDocsConfigurations(t *testing.T) {
	for path, text := range pages(t) {
		for _, block := range regexp.MustCompile("(?s)```yaml.*?\n(.*?)```").FindAllStringSubmatch(text, -1) {
			content := strings.ReplaceAll(block[1], "*", "1")
			if !strings.Contains("\n"+content, "\nnetworks:") {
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
