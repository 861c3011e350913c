package pluginhost

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rvf/internal/digest"
	"rvf/internal/suggest"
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

// sourceText returns "" unless the plugin's own code is among its source files.
func (e external) sourceText() string {
	executable, err := e.executable()
	if err != nil || !isSource(e.code(executable)) {
		return ""
	}
	files, _ := e.sources(executable)
	var text strings.Builder
	for _, file := range append(files, e.code(executable)) {
		if isSource(file) {
			content, _ := os.ReadFile(file) // the script's own run reports what cannot be read
			text.Write(content)
		}
	}
	return text.String()
}

// checkScriptOptions looks for each option's name in the script, which declares none.
// A script may hand its options on unread, so only a near miss is an error.
func (p *Plugin) checkScriptOptions(given map[string]any) error {
	if len(given) == 0 || p.sourceText() == "" {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if strings.Contains(p.sourceText(), name) {
			continue
		}
		unused := slices.DeleteFunc(quotedWords(p.sourceText()), func(word string) bool { return given[word] != nil })
		if nearest := suggest.Nearest(name, unused); nearest != "" {
			return fmt.Errorf("the script never mentions the option %q; did you mean %q? "+
				"If the name is right, mention it in a comment in the script", name, nearest)
		}
		if _, warned := p.doubted.LoadOrStore(name, nil); !warned {
			p.host.log.Warn().Str("plugin", p.name).Str("option", name).Msg("the script never mentions this option")
		}
	}
	return nil
}

// quotedWords finds the names by which scripts read options: "t", 't', RVF_OPTION_t and R's options$t.
func quotedWords(source string) (words []string) {
	pattern := regexp.MustCompile(`RVF_OPTION_(\w+)|["'](\w+)["']|\w\$(\w+)`)
	for _, match := range pattern.FindAllStringSubmatch(source, -1) {
		words = append(words, match[1]+match[2]+match[3])
	}
	return words
}
