package shard

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"

	"golang.org/x/sync/errgroup"

	"rvf/framework/host/output"
	"rvf/framework/result"
	"rvf/internal/advice"
)

// part is a shard as it was read.
type part struct {
	*result.Result
	path string
}

func (p part) String() string {
	return fmt.Sprintf("shard %d/%d (%s)", p.Shard.Index, p.Shard.Count, p.path)
}

func load(ctx context.Context, paths []string) ([]part, error) {
	var parts []part
	for _, path := range paths {
		for _, found := range expand(path) {
			parts = append(parts, part{path: found})
		}
	}
	if len(parts) == 0 {
		return nil, errors.New("there is no shard to merge; give the folders that 'rvf run --shard' wrote")
	}
	faults := make([]error, len(parts))
	var reading errgroup.Group
	reading.SetLimit(runtime.GOMAXPROCS(0))
	for i := range parts {
		reading.Go(func() error {
			if ctx.Err() == nil {
				parts[i].Result, faults[i] = read(parts[i].path)
			}
			return ctx.Err()
		})
	}
	if err := reading.Wait(); err != nil {
		return nil, err
	}
	return parts, errors.Join(faults...)
}

// expand returns the shard-I-of-N folders inside a path, or else the path itself.
func expand(path string) (paths []string) {
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		var s result.Shard
		_, err := fmt.Sscanf(entry.Name(), folderFormat, &s.Index, &s.Count)
		if err == nil && Folder("", s) == entry.Name() {
			paths = append(paths, Folder(path, s))
		}
	}
	if paths == nil {
		return []string{path}
	}
	return paths
}

func read(path string) (*result.Result, error) {
	file, err := os.Open(output.ResultPath(path))
	if errors.Is(err, fs.ErrNotExist) {
		problem := fmt.Errorf("a shard is missing: there is no %s in %s", output.ResultName, path)
		return nil, advice.With(problem, "check the path, and whether that shard ran to its end")
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	r, err := result.Read(file)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", file.Name(), err)
	case r.Shard == nil:
		problem := fmt.Errorf("%s is a whole result, not a shard", file.Name())
		return nil, advice.With(problem, "give only the folders that 'rvf run --shard' wrote")
	}
	if _, err := Parse(fmt.Sprintf("%d/%d", r.Shard.Index, r.Shard.Count)); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", file.Name(), err)
	}
	return r, nil
}
