package child

import (
	"context"
	"os"
	"time"
)

const (
	tick = 250 * time.Millisecond
	// stopGrace lets a job that is suspended and resumed as a whole go on.
	stopGrace = 3 * time.Second
)

// Hang says that a process was given up on. It is a context.DeadlineExceeded.
type Hang struct {
	Limit time.Duration
	// Stopped is set if a signal had stopped the process.
	Stopped bool
}

func (h *Hang) Error() string {
	if h.Stopped {
		return "was stopped by a signal and not continued"
	}
	return "gave no answer within " + h.Limit.String()
}

// Advice says what to do next.
func (h *Hang) Advice() string {
	if h.Stopped {
		return "run again, and check that it does not read from the terminal"
	}
	return "if it needs longer, raise its timeout under plugins in the configuration"
}

func (h *Hang) Unwrap() error { return context.DeadlineExceeded }

// Ending says how a process ended that its parent did not kill.
func Ending(state *os.ProcessState) string {
	if state.String() == "signal: killed" {
		return "signal: killed, which often means that memory ran out; try --jobs 1"
	}
	return state.String()
}

// Watch returns a context that ends, with a *Hang as its cause, after limit or
// when the child process pid stays stopped. It counts ticks, so that time for
// which this process is itself suspended does not count.
func Watch(ctx context.Context, pid int, limit time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		step := max(min(tick, limit), time.Millisecond)
		ticker := time.NewTicker(step)
		defer ticker.Stop()
		var elapsed, stoppedFor time.Duration
		for elapsed < limit && stoppedFor < stopGrace {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
			elapsed += step
			stoppedFor += step
			if !stopped(pid) {
				stoppedFor = 0
			}
		}
		cancel(&Hang{Limit: limit, Stopped: stoppedFor > 0})
	}()
	return ctx, func() { cancel(nil) }
}
