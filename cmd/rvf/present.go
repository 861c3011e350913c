package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"rvf/cmd/rvf/internal/summary"
	"rvf/framework/report/narrative"
	"rvf/framework/result"
	"rvf/internal/english"
)

// shownFailures bounds the failures that a terminal gets; the result lists all.
const shownFailures = 20

// present prints a result and, below a summary, some closing lines.
func (a *app) present(r *result.Result, closing string, asJSON bool) error {
	if asJSON {
		return r.Write(a.stdout)
	}
	if len(r.Comparisons) == 0 && len(r.Failures) > 0 {
		return nil
	}
	err := summary.Write(a.stdout, r)
	_, errClosing := fmt.Fprint(a.stdout, "\n", closing)
	return errors.Join(err, errClosing)
}

// failureError lists the failures, and is nil for none.
func failureError(failures []result.Notice) error {
	if len(failures) == 0 {
		return nil
	}
	var lines []string
	shown := map[string]bool{}
	for _, failure := range narrative.Varied(failures, shownFailures) {
		// A script that cannot start prints the same for every network.
		first, printed, _ := strings.Cut(failure.Message, "\n")
		if shown[printed] {
			failure.Message = first
		}
		shown[printed] = true
		lines = append(lines, failure.Message)
	}
	if more := len(failures) - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more, which --json lists under \"failures\"", more))
	}
	return errors.New(strings.Join(lines, "\nrvf: "))
}

func whereWritten(files []string) string {
	if len(files) == 0 {
		return ""
	}
	dir := filepath.Dir(files[0])
	for _, file := range files {
		for dir != filepath.Dir(dir) && !strings.HasPrefix(file, dir+string(filepath.Separator)) {
			dir = filepath.Dir(dir)
		}
	}
	text := fmt.Sprintf("Wrote %s to %s\n", english.Count(len(files), "file"), dir)
	page := slices.IndexFunc(files, func(path string) bool { return filepath.Ext(path) == ".html" })
	if page >= 0 {
		text += fmt.Sprintf("Report: %s\n", files[page])
	}
	return text
}
