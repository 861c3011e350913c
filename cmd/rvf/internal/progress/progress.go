// Package progress shows long work on one line of a terminal.
package progress

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

// patience is how long work may take before it is shown.
const patience = time.Second

// Line reports the current stage. It may be used from several goroutines.
type Line struct {
	stage    atomic.Pointer[stage]
	stop     chan struct{}
	stopped  chan struct{}
	stopping sync.Once
}

type stage struct {
	name        string
	done, total int
}

// Start returns a line that is drawn on w if that is a terminal, and otherwise nowhere.
func Start(w io.Writer) *Line {
	l := &Line{stop: make(chan struct{}), stopped: make(chan struct{})}
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		go l.draw(w)
	} else {
		close(l.stopped)
	}
	return l
}

// Report says that done of a stage's total steps are finished. A total of 0 is unknown.
func (l *Line) Report(name string, done, total int) {
	l.stage.Store(&stage{name: name, done: done, total: total})
}

// Stop erases the line. It may be called again.
func (l *Line) Stop() {
	l.stopping.Do(func() { close(l.stop) })
	<-l.stopped
}

func (l *Line) draw(w io.Writer) {
	defer close(l.stopped)
	start, width := time.Now(), 0
	for wait := patience; ; wait = patience / 5 {
		select {
		case <-l.stop:
			if width > 0 {
				_, _ = fmt.Fprintf(w, "\r%*s\r", width, "")
			}
			return
		case <-time.After(wait):
		}
		if s := l.stage.Load(); s != nil {
			text := s.name
			if s.total > 0 {
				text += fmt.Sprintf(": %d of %d", s.done, s.total)
			}
			text += fmt.Sprintf(" (%s)", time.Since(start).Truncate(time.Second))
			width = max(width, len(text))
			_, _ = fmt.Fprintf(w, "\r%-*s\r", width, text)
		}
	}
}
