package pluginhost

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"rvf/framework/host/config"
	"rvf/internal/digest"
)

// external is a script or an executable that a user has named.
type external struct {
	cfg         *config.Config
	declaration config.Plugin
	words       []string // the program and its arguments
}

func (h *Host) newCommand(declaration config.Plugin, origin string) *Plugin {
	e := external{h.cfg, declaration, declaration.Words()}
	p := h.newPlugin(declaration, origin)
	p.locate = e.locate
	p.hash = sync.OnceValues(e.hash)
	p.fingerprint = sync.OnceValues(func() (string, error) {
		fingerprint, err := e.fingerprint()
		if errors.Is(err, errTooManyFiles) {
			h.log.Warn().Str("plugin", p.name).Err(err).Msg("its results are not taken from the cache")
			return rand.Text(), nil
		}
		return fingerprint, err
	})
	p.code = e.newScriptCode()
	return p
}

// locate finds the program and checks its pin, before every start.
func (e external) locate() (program, error) {
	path, err := e.executable()
	if err != nil {
		return program{}, err
	}
	if pin := e.declaration.SHA256; pin != "" {
		hash, err := e.hash()
		if err != nil {
			return program{}, err
		}
		if !strings.EqualFold(hash, pin) {
			return program{}, fmt.Errorf("was not started: %s has the SHA-256 %s, not the pinned %s; "+
				"if you trust the change, update sha256", e.code(path), hash, pin)
		}
	}
	return program{path: path, args: append([]string{path}, e.words[1:]...)}, nil
}

func (e external) byPath() bool { return filepath.Base(e.words[0]) != e.words[0] }

func (e external) executable() (string, error) {
	name := e.words[0]
	if e.byPath() {
		name = e.cfg.Resolve(name)
	}
	path, err := exec.LookPath(name)
	switch {
	case err == nil:
		return path, nil
	case errors.Is(err, fs.ErrPermission):
		return "", fmt.Errorf("cannot start: %s is not executable; "+
			"run chmod +x on it, or name its interpreter first", name)
	case e.byPath():
		return "", fmt.Errorf("cannot start: no program was found at %s; build it, or correct the path", name)
	case isFile(e.cfg.Resolve(name)):
		return "", fmt.Errorf("cannot start: %q was not found on PATH; "+
			"for the file beside the configuration, write ./%s or name its interpreter first", name, name)
	}
	return "", fmt.Errorf("cannot start: the program %q was not found on PATH; install it, or give its path", name)
}

// code returns the file that the result records and a pin covers: the script
// rather than its interpreter.
func (e external) code(executable string) string {
	if isSource(executable) {
		return executable
	}
	files := slices.DeleteFunc(e.arguments(), func(path string) bool { return !isFile(path) })
	if i := slices.IndexFunc(files, isSource); i >= 0 {
		return files[i]
	}
	if len(files) > 0 && !e.byPath() {
		return files[0]
	}
	return executable
}

// arguments returns each argument as a path, whether or not it is one.
func (e external) arguments() []string {
	var paths []string
	for _, word := range e.words[1:] {
		if _, value, ok := strings.Cut(word, "="); ok && strings.HasPrefix(word, "-") {
			word = value
		}
		paths = append(paths, e.cfg.Resolve(word))
	}
	return paths
}

func (e external) hash() (string, error) {
	executable, err := e.executable()
	if err != nil {
		return "", err
	}
	return digest.File(e.code(executable))
}

func isFile(path string) bool {
	stat, err := os.Stat(path)
	return err == nil && stat.Mode().IsRegular()
}

func isSource(path string) bool {
	endings := []string{".py", ".r", ".jl", ".m", ".js", ".pl", ".rb", ".sh", ".go"}
	return slices.Contains(endings, strings.ToLower(filepath.Ext(path)))
}
