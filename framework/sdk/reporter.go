package sdk

import (
	"context"
	"io"

	"rvf/framework/result"
)

// Result is the content of result.json.
type Result = result.Result

// Reporter turns a result into files, which the host writes.
type Reporter interface {
	Plugin
	Report(ctx context.Context, r *Result, options Options, files Files) error
}

// Files receives a reporter's files, one after another.
type Files interface {
	// Create ends the previous file and starts one. The name is relative to the
	// output folder, with forward slashes. The writer is buffered.
	Create(name string) io.Writer
}
