package sdk

import (
	"bufio"
	"errors"
	"io"

	"rvf/framework/internal/wire"
	"rvf/framework/result"
)

func (s *server) Report(call wire.Plugin_ReportServer) error {
	return answer(s, call, func(reporter Reporter, stream *wire.Stream) error {
		options, err := receiveRequest(stream, &wire.ReportRequest{})
		if err != nil {
			return err
		}
		r, err := result.Read(stream)
		if err != nil {
			return err
		}
		if _, err := io.Copy(io.Discard, stream); err != nil {
			return err
		}
		out := &files{stream: stream, buffer: bufio.NewWriterSize(fileParts{stream}, 64<<10)}
		if err := reporter.Report(call.Context(), r, options, out); err != nil {
			return err
		}
		return errors.Join(out.err, out.buffer.Flush())
	})
}

type files struct {
	stream *wire.Stream
	buffer *bufio.Writer
	err    error
}

func (f *files) Create(name string) io.Writer {
	if name == "" {
		f.err = errors.New("it created a file without a name")
	}
	_ = f.buffer.Flush() // an error stays in the buffer
	f.stream.Send(&wire.FilePart{Name: name})
	return f.buffer
}

// fileParts continues the last file.
type fileParts struct{ stream *wire.Stream }

func (p fileParts) Write(data []byte) (int, error) {
	p.stream.Send(&wire.FilePart{Size: uint64(len(data))})
	return p.stream.Write(data)
}
