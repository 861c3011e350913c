// Package progress shows long work on one line of a terminal.
package progress

import (
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

// patience is how long work may take before it is shown.
const patience = time.Second

// Line reports the current stage. It may be used from several goroutines.
type Line struct {
	stage   atomic.Pointer[Stage]
	stop    chan struct{}
	stopped chan struct{}
}

// Stage counts the steps of one kind of work.
type Stage struct {
	name  string
	total int
	done  atomic.Int64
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

// Stage returns a stage of some steps, or of unknown length for 0.
func (l *Line) Stage(name string, total int) *Stage {
	stage := &Stage{name: name, total: total}
	l.Show(stage)
	return stage
}

// Show makes an earlier stage the current one again.
func (l *Line) Show(stage *Stage) { l.stage.Store(stage) }

// Add counts steps as done.
func (s *Stage) Add(steps int) { s.done.Add(int64(steps)) }

// Stop erases the line.
func (l *Line) Stop() {
	close(l.stop)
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
				text += fmt.Sprintf(": %d of %d", s.done.Load(), s.total)
			}
			text += fmt.Sprintf(" (%s)", time.Since(start).Truncate(time.Second))
			width = max(width, len(text))
			_, _ = fmt.Fprintf(w, "\r%-*s\r", width, text)
		}
	}
}
