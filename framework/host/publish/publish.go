// Package publish writes a result and its reports in an output folder.
package publish

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/rs/zerolog"

	"rvf/framework/host/config"
	"rvf/framework/host/output"
	"rvf/framework/host/pluginhost"
	"rvf/framework/result"
)

// Target is an output folder, and the configuration whose reports go there.
type Target struct {
	Dir    string
	Config *config.Config
	Host   *pluginhost.Host
	// OnePair says that the result is that of one pair, chosen from an experiment.
	OnePair bool
	// Progress hears how many of the reports are written.
	Progress func(stage string, done, total int)
}

// Check finds, before any work, what would stop Write: an unknown reporter or
// option, or a folder that cannot take the result or the shard. It leaves no file behind.
func (t Target) Check(ctx context.Context, shard *result.Shard) error {
	reporters, err := t.lookUp(ctx)
	if err != nil {
		return err
	}
	if shard == nil {
		warm(reporters)
	}
	folder, err := t.open(ctx, nil)
	if err != nil {
		return err
	}
	defer folder.Close()
	return t.checkReplacement(folder, shard)
}

// Write replaces the folder's earlier run by result.json and the reports, and
// returns their paths, result.json first. A shard gets no reports: they are
// made when it is merged.
//
// A reporter that fails costs only its own files, and is returned in err beside
// the other paths. After any other fault the folder is as it was.
func (t Target) Write(ctx context.Context, r *result.Result) (paths []string, err error) {
	var reporters []*reporter
	if r.Shard == nil {
		reporters, _ = t.lookUp(ctx) // render returns each reporter's error
	}
	folder, err := t.open(ctx, r)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	if err := t.checkReplacement(folder, r.Shard); err != nil {
		return nil, err
	}
	t.Progress("writing "+output.ResultName, 0, 0)
	staged, err := folder.Create(output.ResultName)
	if err != nil {
		return nil, err
	}
	if err := r.Write(stoppable{ctx, staged}); err != nil {
		return nil, err
	}
	synced := make(chan error)
	go func() { synced <- staged.Sync() }()
	files, failures := t.render(ctx, reporters, folder, staged.Path())
	if err := errors.Join(<-synced, ctx.Err()); err != nil {
		return nil, err
	}
	outcome, err := folder.Commit(staged, files)
	return conclude(ctx, outcome, err, failures)
}

// Again writes reports of a stored result, which it leaves as it is. The
// folder's other files stay. It returns paths and faults as Write does.
func (t Target) Again(ctx context.Context, resultPath string) (paths []string, err error) {
	reporters, err := t.lookUp(ctx)
	if err != nil {
		return nil, err
	}
	warm(reporters)
	head, err := readHead(resultPath)
	if err != nil {
		return nil, err
	}
	if head.Shard != nil {
		return nil, fmt.Errorf("%s: this is %s of an experiment; "+
			"join the shards with 'rvf merge', which also writes the reports", resultPath, describe(head.Shard))
	}
	folder, err := t.open(ctx, head)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	if err := folder.CheckAmend(resultPath); err != nil {
		return nil, err
	}
	files, failures := t.render(ctx, reporters, folder, resultPath)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if len(files) == 0 {
		return nil, failures
	}
	outcome, err := folder.Amend(files)
	return conclude(ctx, outcome, err, failures)
}

// open takes the folder, and protects the inputs that the configuration and the result, if any, name.
func (t Target) open(ctx context.Context, r *result.Result) (*output.Folder, error) {
	folder, err := output.Open(ctx, t.Dir)
	if err != nil {
		return nil, err
	}
	inputs := t.Config.Paths()
	if r != nil {
		for _, network := range r.Networks {
			for _, input := range network.Inputs {
				inputs = append(inputs, input.Path)
			}
		}
	}
	for i, path := range inputs {
		inputs[i] = t.Config.Resolve(path)
	}
	folder.Protect(inputs)
	return folder, nil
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
