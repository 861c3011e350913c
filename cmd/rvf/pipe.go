package main

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"
)

// surviveClosedPipes lets "rvf ... | head" end quietly, after its cleaning up.
// By default SIGPIPE would end the process at once, and leave its temporary files.
func surviveClosedPipes(stdout io.Writer) io.Writer {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // unlike Ignore, not passed on to plugins
	return pipe{stdout}
}

// pipe drops what nobody reads any more.
type pipe struct{ io.Writer }

func (p pipe) Write(text []byte) (int, error) {
	n, err := p.Writer.Write(text)
	if errors.Is(err, syscall.EPIPE) {
		return len(text), nil
	}
	return n, err
}
