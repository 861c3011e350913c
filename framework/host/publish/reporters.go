package publish

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"

	"rvf/framework/host/output"
	"rvf/framework/host/pluginhost"
	"rvf/framework/sdk"
)

// reporter is one report to make, and then what became of it.
type reporter struct {
	name    string
	plugin  *pluginhost.Plugin
	options sdk.Options
	files   []*output.File
	err     error
}

// lookUp returns a reporter for each report, and the first of their errors.
func (t Target) lookUp(ctx context.Context) (reporters []*reporter, err error) {
	for _, report := range t.Config.Reports {
		r := &reporter{name: report.Plugin}
		r.plugin, r.err = t.Host.Reporter(ctx, report.Plugin)
		if r.err == nil {
			r.options, r.err = r.plugin.Options(report.Options)
		}
		reporters, err = append(reporters, r), cmp.Or(err, r.err)
	}
	return reporters, err
}

// warm lets the reporters start while the result is computed or read.
func warm(reporters []*reporter) {
	for _, r := range reporters {
		r.plugin.Warm()
	}
}

// render runs the reporters side by side, and returns the staged files of those
// that succeeded. Where two want one name, the one listed first has it.
func (t Target) render(
	ctx context.Context, reporters []*reporter, folder *output.Folder, resultPath string,
) (files []*output.File, failures error) {
	var running sync.WaitGroup
	var done atomic.Int64
	count := func(more int64) { t.Progress("writing reports", int(done.Add(more)), len(reporters)) }
	count(0)
	for _, r := range reporters {
		running.Go(func() {
			if r.err == nil {
				r.err = r.plugin.ReportFile(ctx, resultPath, r.options, r.creator(folder))
			}
			count(1)
		})
	}
	running.Wait()
	names := output.Names{output.ResultName: true}
	for _, r := range reporters {
		if r.err == nil {
			r.err = names.Claim(r.files)
		}
		if r.err != nil {
			failures = errors.Join(failures, fmt.Errorf("the report %q was not written: %w", r.name, r.err))
			continue
		}
		files = append(files, r.files...)
	}
	return files, failures
}

func (r *reporter) creator(folder *output.Folder) pluginhost.Creator {
	return func(name string) (io.WriteCloser, error) {
		file, err := folder.Create(name)
		if err != nil {
			return nil, err
		}
		r.files = append(r.files, file)
		return file, nil
	}
}
