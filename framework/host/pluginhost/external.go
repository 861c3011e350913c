package pluginhost

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"rvf/framework/host/config"
)

// external is a script or an executable that a user has named.
type external struct {
	cfg         *config.Config
	declaration config.Plugin
	words       []string // the program and its arguments
}

func (h *Host) newCommand(declaration config.Plugin, origin string) *Plugin {
	e := external{h.cfg, declaration, slices.Concat(declaration.Script, declaration.Command)}
	p := h.newPlugin(declaration, origin)
	p.locate = e.locate
	p.hash = sync.OnceValues(e.hash)
	p.fingerprint = sync.OnceValues(e.fingerprint)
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
			return program{}, fmt.Errorf("was not started: %s has the SHA-256 %s, not the pinned %s; if you trust the change, update sha256", e.code(path), hash, pin)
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
		return "", fmt.Errorf("cannot start: %s is not executable; run chmod +x on it, or name its interpreter first", name)
	case e.byPath():
		return "", fmt.Errorf("cannot start: no program was found at %s; build it, or correct the path", name)
	case isFile(e.cfg.Resolve(name)):
		return "", fmt.Errorf("cannot start: %q was not found on PATH; for the file beside the configuration, write ./%s or name its interpreter first", name, name)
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
	return hashFile(e.code(executable))
}

// fingerprint covers the declaration and every file that it names. For an
// interpreted plugin it adds the sources nearby, which that may import.
func (e external) fingerprint() (string, error) {
	executable, err := e.executable()
	if err != nil {
		return "", err
	}
	named := e.arguments()
	files := []string{executable}
	if code := e.code(executable); len(e.declaration.Script) > 0 || isSource(code) {
		named = append(named, filepath.Dir(code), e.cfg.Dir)
	}
	for _, path := range named {
		if isFile(path) {
			files = append(files, path)
		}
		entries, _ := os.ReadDir(path) // most are no folders
		for _, entry := range entries {
			if file := filepath.Join(path, entry.Name()); isSource(file) && isFile(file) {
				files = append(files, file)
			}
		}
	}
	for _, dependency := range e.declaration.Depends {
		files = append(files, e.cfg.Resolve(dependency))
	}
	declaration, err := json.Marshal(e.declaration)
	parts := []string{string(declaration)}
	for _, file := range files {
		hash, fileErr := hashFile(file)
		parts, err = append(parts, filepath.Base(file), hash), errors.Join(err, fileErr)
	}
	return hashText(parts...), err
}

func isFile(path string) bool {
	stat, err := os.Stat(path)
	return err == nil && stat.Mode().IsRegular()
}

func isSource(path string) bool {
	return slices.Contains([]string{".py", ".r", ".jl", ".m", ".js", ".pl", ".rb", ".sh", ".go"}, strings.ToLower(filepath.Ext(path)))
}

func hashFile(path string) (string, error) { return hashHead(path, math.MaxInt64) }

func hashHead(path string, size int64) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, io.LimitReader(file, size))
	return hex.EncodeToString(hash.Sum(nil)), err
}

func hashText(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:])
}
