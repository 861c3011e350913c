// Package publish writes a result and its reports in an output folder.
package publish

import (
	"context"
	"errors"
	"io"

	"github.com/rs/zerolog"

	"rvf/framework/host/config"
	"rvf/framework/host/output"
	"rvf/framework/host/pluginhost"
	"rvf/framework/result"
)

// Check finds, before any work, what would stop Write: an unknown reporter or
// option, or a folder that cannot take the result. It leaves nothing behind.
func Check(ctx context.Context, host *pluginhost.Host, reports []config.Report, dir string) error {
	for _, r := range lookUp(ctx, host, reports) {
		if r.err != nil {
			return r.err
		}
	}
	folder, err := output.Open(ctx, dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	return folder.CheckResult()
}

// Write replaces the folder's earlier run by result.json and the reports, and
// returns their paths, result.json first. A shard gets no reports: they are
// made when it is merged.
//
// A reporter that fails costs only its own files, and is returned in err beside
// the other paths. After any other fault the folder is as it was.
func Write(ctx context.Context, host *pluginhost.Host, r *result.Result, reports []config.Report, dir string) (paths []string, err error) {
	if r.Shard != nil {
		reports = nil
	}
	reporters := lookUp(ctx, host, reports)
	warm(reporters)
	folder, err := output.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	staged, err := folder.Create(output.ResultName)
	if err != nil {
		return nil, err
	}
	if err := r.Write(stoppable{ctx, staged}); err != nil {
		return nil, err
	}
	synced := make(chan error)
	go func() { synced <- staged.Sync() }()
	files, failures := render(ctx, reporters, folder, staged.Open)
	if err := errors.Join(<-synced, ctx.Err()); err != nil {
		return nil, err
	}
	outcome, err := folder.Commit(staged, files)
	return conclude(ctx, outcome, err, failures)
}

// Again writes reports of a stored result, which it leaves as it is. Earlier
// reports of the same result stay. It returns paths and faults as Write does.
func Again(ctx context.Context, host *pluginhost.Host, resultPath string, reports []config.Report, dir string) (paths []string, err error) {
	reporters := lookUp(ctx, host, reports)
	for _, r := range reporters {
		if r.err != nil {
			return nil, r.err
		}
	}
	warm(reporters)
	stored, err := openStored(resultPath)
	if err != nil {
		return nil, err
	}
	defer stored.file.Close()
	folder, err := output.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	if err := folder.CheckAmend(stored.hash); err != nil {
		return nil, err
	}
	files, failures := render(ctx, reporters, folder, stored.open)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if len(files) == 0 {
		return nil, failures
	}
	outcome, err := folder.Amend(stored.hash, files)
	return conclude(ctx, outcome, err, failures)
}

func conclude(ctx context.Context, outcome output.Outcome, commitErr, failures error) ([]string, error) {
	if commitErr != nil {
		return nil, commitErr
	}
	for _, warning := range outcome.Warnings {
		zerolog.Ctx(ctx).Warn().Msg(warning)
	}
	return outcome.Paths, failures
}

// stoppable ends a long write when the run is interrupted.
type stoppable struct {
	ctx context.Context
	io.Writer
}

func (w stoppable) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.Writer.Write(p)
}
