package pluginhost

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"rvf/framework/internal/wire"
	"rvf/framework/sdk"
)

const (
	reportAllowance = 20 * time.Minute
	maxFiles        = 1_000_000
	maxPartBytes    = 1 << 40
)

// Creator starts one file of a report.
type Creator = func(name string) (io.WriteCloser, error)

// Report calls a reporter. Each name passed to create is new and lies inside
// the output folder, and each file is closed before the next is created.
func (p *Plugin) Report(
	ctx context.Context, resultJSON func() (io.ReadCloser, error), o sdk.Options, create Creator,
) error {
	encoded, err := p.encode(o)
	if err != nil {
		return err
	}
	send := func(stream *wire.Stream) error {
		in, err := resultJSON()
		if err != nil {
			return hostError{err}
		}
		defer in.Close()
		stream.Send(&wire.ReportRequest{Options: encoded})
		_, err = io.Copy(stream, in)
		if streamErr := stream.Flush(); streamErr != nil {
			return streamErr
		}
		return onHost(err)
	}
	files := &reportFiles{create: create, seen: map[string]bool{}}
	return p.do(ctx, call{
		allowance: reportAllowance,
		exchange:  streamed(wire.PluginClient.Report, send, files.receive),
		begun:     func() bool { return len(files.seen) > 0 },
	})
}

func onHost(err error) error {
	if err == nil {
		return nil
	}
	return hostError{err}
}

type reportFiles struct {
	create  Creator
	seen    map[string]bool
	current io.WriteCloser
}

func (f *reportFiles) receive(stream *wire.Stream) error {
	defer f.close()
	for {
		var part wire.FilePart
		if err := stream.Receive(&part); errors.Is(err, io.EOF) {
			return f.close()
		} else if err != nil {
			return err
		}
		if part.Name != "" || f.current == nil {
			if err := f.next(part.Name); err != nil {
				return err
			}
		}
		if part.Size > 0 {
			if err := stream.CopyTo(f, int64(min(part.Size, maxPartBytes))); err != nil {
				return err
			}
		}
	}
}

func (f *reportFiles) next(name string) error {
	switch {
	case !fs.ValidPath(name) || name == "." || !filepath.IsLocal(name) || strings.Contains(name, `\`):
		return fmt.Errorf("the file name %q is outside the output folder, or is no plain relative path", name)
	case strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf("the file name %q holds a control character", name)
	case f.seen[name]:
		return fmt.Errorf("the file %q is created twice", name)
	case len(f.seen) == maxFiles:
		return fmt.Errorf("there are more than %d files", maxFiles)
	}
	if err := f.close(); err != nil {
		return err
	}
	f.seen[name] = true
	file, err := f.create(name)
	if err == nil {
		f.current = file
	}
	return onHost(err)
}

func (f *reportFiles) Write(data []byte) (int, error) {
	n, err := f.current.Write(data)
	return n, onHost(err)
}

func (f *reportFiles) close() error {
	file := f.current
	f.current = nil
	if file == nil {
		return nil
	}
	return onHost(file.Close())
}
