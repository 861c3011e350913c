package pluginhost

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rvf/internal/digest"
)

// maxEntries bounds the search for a script's modules.
const maxEntries = 100_000

var errTooManyFiles = errors.New("there are too many files below the script and the configuration " +
	"to notice a change in one; put the two in a folder of their own")

// fingerprint covers the declaration, the program, and every file that it may read as code.
func (e external) fingerprint() (string, error) {
	executable, err := e.executable()
	if err != nil {
		return "", err
	}
	files, err := e.sources(executable)
	if err != nil {
		return "", err
	}
	declaration, err := json.Marshal(e.declaration)
	parts := []string{string(declaration)}
	for _, file := range append(files, executable) {
		hash, fileErr := digest.File(file)
		parts, err = append(parts, filepath.Base(file), hash), errors.Join(err, fileErr)
	}
	return hashText(parts...), err
}

func hashText(parts ...string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(parts, "\x00"))))
}

// sources lists the files that the declaration names. For an interpreted plugin it adds
// the source files below the script and the configuration, which the script may import.
func (e external) sources(executable string) ([]string, error) {
	named := e.arguments()
	if code := e.code(executable); len(e.declaration.Script) > 0 || isSource(code) {
		named = append(named, e.cfg.Dir)
		if isSource(code) || code != executable { // not the folder of an interpreter
			named = append(named, filepath.Dir(code))
		}
	}
	search := sourceSearch{visited: map[string]bool{}}
	for _, path := range named {
		if isFile(path) {
			search.files = append(search.files, path)
		}
		search.below(path)
	}
	if search.entries > maxEntries {
		return nil, errTooManyFiles
	}
	for _, dependency := range e.declaration.Depends {
		search.files = append(search.files, e.cfg.Resolve(dependency))
	}
	return search.files, nil
}

type sourceSearch struct {
	files   []string
	visited map[string]bool
	entries int
}

// below follows links, and skips hidden folders and installed packages.
func (s *sourceSearch) below(folder string) {
	folder, err := filepath.EvalSymlinks(folder)
	if err != nil || s.visited[folder] || s.entries > maxEntries {
		return
	}
	s.visited[folder] = true
	entries, _ := os.ReadDir(folder) // it may be no folder
	s.entries += len(entries)
	for _, entry := range entries {
		name := entry.Name()
		path := filepath.Join(folder, name)
		switch {
		case name[0] == '.' || slices.Contains([]string{"site-packages", "node_modules", "renv"}, name):
		case isSource(name) && isFile(path):
			s.files = append(s.files, path)
		case !entry.Type().IsRegular():
			s.below(path)
		}
	}
}
