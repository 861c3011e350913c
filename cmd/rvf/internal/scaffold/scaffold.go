// Package scaffold writes the start of a new plugin: its code, a test, and an
// experiment that uses it.
package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"rvf/framework/host/config"
)

// Go files among the templates end in .txt, since they are no part of this module.
//
//go:embed templates
var templates embed.FS

// Plugin says what to write.
type Plugin struct {
	Name     string
	Kind     string // distance, reader or reporter
	Language string // go, python or r
	// Checkout is rvf's source, which a Go plugin builds against.
	Checkout string
}

// Validate checks all but the checkout.
func (p Plugin) Validate() error {
	switch {
	case !regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_-]{0,63}$`).MatchString(p.Name):
		return fmt.Errorf("%q cannot be a plugin's name: start with a letter, "+
			"then use letters, digits, - and _", p.Name)
	case !exists("go-" + p.Kind):
		return fmt.Errorf("unknown kind %q: choose distance, reader or reporter", p.Kind)
	case !exists(p.Language + "-distance"):
		return fmt.Errorf("unknown language %q: choose go, python or r", p.Language)
	case !exists(p.Language + "-" + p.Kind):
		return fmt.Errorf("a script can only be a distance; write a %s with --lang go", p.Kind)
	}
	return nil
}

func exists(template string) bool {
	_, err := fs.Stat(templates, "templates/"+template)
	return err == nil
}

// Write fills a new or empty folder, and returns the commands to run in it.
func (p Plugin) Write(dir string) (next string, err error) {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return "", fmt.Errorf("%s is not empty; choose another name, or another folder with --out", dir)
	}
	files := map[string]string{}
	if p.Language == "go" {
		files["go.mod"], files["go.sum"], err = p.module()
		if err != nil {
			return "", err
		}
	}
	blanks := strings.NewReplacer("@NAME@", p.Name, "@PYTHON@", config.Interpreter("distance.py"))
	for _, folder := range []string{"templates/common", "templates/" + p.Language + "-" + p.Kind} {
		entries, err := templates.ReadDir(folder)
		if err != nil {
			return "", err
		}
		for _, entry := range entries {
			content, err := templates.ReadFile(path.Join(folder, entry.Name()))
			if err != nil {
				return "", err
			}
			files[strings.TrimSuffix(entry.Name(), ".txt")] = blanks.Replace(string(content))
		}
	}
	next = files["next"]
	delete(files, "next")
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	for name, content := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	}
	return next, err
}
