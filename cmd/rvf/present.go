package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"rvf/framework/narrative"
	"rvf/framework/result"
	"rvf/framework/summary"
)

// shownFailures bounds the failures that a terminal gets; the result lists all.
const shownFailures = 20

// present prints a result and where it was written. Its failures become the error.
func (a *app) present(r *result.Result, files []string, asJSON bool) error {
	var err error
	if asJSON {
		err = r.Write(a.stdout)
	} else if len(r.Comparisons) > 0 || len(r.Failures) == 0 {
		err = errors.Join(summary.Write(a.stdout, r), a.printFiles(files))
	}
	if len(r.Failures) == 0 {
		return err
	}
	var lines []string
	for _, failure := range narrative.Varied(r.Failures, shownFailures) {
		lines = append(lines, failure.Message)
	}
	if more := len(r.Failures) - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more, which --json lists under \"failures\"", more))
	}
	return errors.Join(errors.New(strings.Join(lines, "\nrvf: ")), err)
}

// printFiles says where the report is.
func (a *app) printFiles(files []string) error {
	if len(files) == 0 {
		return nil
	}
	dir := filepath.Dir(files[0])
	for _, file := range files {
		for dir != filepath.Dir(dir) && !strings.HasPrefix(file, dir+string(filepath.Separator)) {
			dir = filepath.Dir(dir)
		}
	}
	text := fmt.Sprintf("\nWrote %s to %s\n", narrative.Count(len(files), "file"), dir)
	if page := slices.IndexFunc(files, func(path string) bool { return filepath.Ext(path) == ".html" }); page >= 0 {
		text += fmt.Sprintf("Report: %s\n", files[page])
	}
	_, err := fmt.Fprint(a.stdout, text)
	return err
}
