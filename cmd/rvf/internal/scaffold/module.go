package scaffold

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// module returns a go.mod and go.sum with the checkout's own requirements, so
// that the plugin builds at once, from the modules that built rvf.
func (p Plugin) module() (mod, sum string, err error) {
	checkout, err := findCheckout(p.Checkout)
	if err != nil {
		return "", "", err
	}
	sums, err := os.ReadFile(filepath.Join(checkout, "go.sum"))
	mod = fmt.Sprintf("module rvf-plugin-%s\n%s\nrequire rvf v0.0.0\n\nreplace rvf => %q\n", p.Name, requirements(checkout), filepath.ToSlash(checkout))
	return mod, string(sums), err
}

// requirements returns what follows the module line of a checkout's go.mod, or "" for any other folder.
func requirements(dir string) string {
	content, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	first, rest, _ := strings.Cut(string(content), "\n")
	if strings.TrimSpace(first) != "module rvf" {
		return ""
	}
	return rest
}

// findCheckout looks, unless it is told, around the working folder and then where rvf was built.
func findCheckout(given string) (string, error) {
	start, err := filepath.Abs(given)
	if err != nil {
		return "", err
	}
	if given != "" {
		if requirements(start) == "" {
			return "", fmt.Errorf("%s is no checkout of rvf; give the folder that holds rvf's go.mod", given)
		}
		return start, nil
	}
	_, source, _, _ := runtime.Caller(0)
	for _, dir := range []string{start, source} {
		for ; filepath.IsAbs(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if requirements(dir) != "" {
				return filepath.Clean(dir), nil
			}
		}
	}
	return "", errors.New("a Go plugin builds against rvf's source: clone it and give its folder with --checkout, or choose --lang python or --lang r")
}
