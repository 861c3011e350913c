package scaffold

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"rvf/internal/advice"
)

// module returns a go.mod with the modules that the SDK imports, at the checkout's
// versions, so that the plugin builds at once from the modules that built rvf.
func (p Plugin) module() (mod, sum string, err error) {
	checkout, err := findCheckout(p.Checkout)
	if err != nil {
		return "", "", err
	}
	const format = `{{with .Module}}{{if not .Main}}{{printf "\t%s %s\n" .Path .Version}}{{end}}{{end}}`
	list := exec.Command("go", "list", "-deps", "-f", format, "./framework/sdk/...", "./framework/linalg")
	list.Dir, list.Stderr = checkout, os.Stderr
	listed, err := list.Output()
	if err != nil {
		return "", "", advice.With(fmt.Errorf("go list failed: %w", err),
			"install Go, or choose --lang python or --lang r")
	}
	required := slices.Compact(slices.Sorted(strings.Lines(string(listed))))
	mod = fmt.Sprintf("module rvf-plugin-%s\n\n%s\nrequire (\n%s\trvf v0.0.0\n)\n\nreplace rvf => %q\n",
		p.Name, goDirective(checkout), strings.Join(required, ""), filepath.ToSlash(checkout))
	sums, err := os.ReadFile(filepath.Join(checkout, "go.sum"))
	return mod, string(sums), err
}

// goDirective returns the line of a checkout's go.mod that names Go's version, or "" for any other folder.
func goDirective(dir string) string {
	content, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	match := regexp.MustCompile(`^module rvf\s+(go \S+)`).FindSubmatch(content)
	if match == nil {
		return ""
	}
	return string(match[1]) + "\n"
}

// findCheckout looks, unless it is told, around the working folder and then where rvf was built.
func findCheckout(given string) (string, error) {
	start, err := filepath.Abs(given)
	if err != nil {
		return "", err
	}
	if given != "" {
		if goDirective(start) == "" {
			return "", fmt.Errorf("%s is no checkout of rvf; give the folder that holds rvf's go.mod", given)
		}
		return start, nil
	}
	_, source, _, _ := runtime.Caller(0)
	for _, dir := range []string{start, source} {
		for ; filepath.IsAbs(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if goDirective(dir) != "" {
				return filepath.Clean(dir), nil
			}
		}
	}
	return "", errors.New("a Go plugin builds against rvf's source: " +
		"clone it and give its folder with --checkout, or choose --lang python or --lang r")
}
