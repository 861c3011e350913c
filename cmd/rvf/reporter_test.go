package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"rvf/framework/sdk"
)

// Scripts declare the reporter below with command: [rvf, --serve-test-reporter].
func init() {
	if slices.Equal(os.Args[1:], []string{"--serve-test-reporter"}) {
		sdk.Serve(scriptedReporter{})
		os.Exit(0)
	}
}

// scriptedReporter writes the result's distances in the files that it is told to, then fails or waits if told to.
type scriptedReporter struct{}

func (scriptedReporter) Info() sdk.Info {
	return sdk.Info{Name: "scripted", Version: "1", Summary: "does as it is told", Options: []sdk.Option{
		{Name: "files", Type: sdk.Text, Default: "scripted.txt", Help: "names, separated by spaces"},
		{Name: "fail", Type: sdk.Boolean, Help: "fail after writing"},
		{Name: "hold", Type: sdk.Text, Help: "make this file after writing, and wait until it is removed"},
	}}
}

func (scriptedReporter) Report(ctx context.Context, r *sdk.Result, options sdk.Options, files sdk.Files) error {
	for name := range strings.FieldsSeq(options.String("files")) {
		_, _ = fmt.Fprintln(files.Create(name), r.Distances[0].Label)
	}
	if options.Bool("fail") {
		return errors.New("out of ink")
	}
	if hold := options.String("hold"); hold != "" {
		err := os.WriteFile(hold, nil, 0o666)
		for ; err == nil && ctx.Err() == nil; _, err = os.Stat(hold) {
			time.Sleep(10 * time.Millisecond)
		}
	}
	return ctx.Err()
}
