package experiment

import "sync/atomic"

// Progress hears that done of a stage's total steps are finished. It may be
// called from several goroutines at once, and may be nil.
type Progress func(stage string, done, total int)

// stage counts the steps of one kind of work.
type stage struct {
	report Progress
	name   string
	total  int
	done   atomic.Int64
}

func (p Progress) start(name string, total int) *stage {
	s := &stage{report: p, name: name, total: total}
	s.add(0)
	return s
}

func (s *stage) add(steps int) {
	done := s.done.Add(int64(steps))
	if s.report != nil {
		s.report(s.name, int(done), s.total)
	}
}
