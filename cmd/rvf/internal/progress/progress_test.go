package progress

import (
	"bufio"
	"io"
	"strings"
	"testing"
)

func TestTheLineCountsStepsAndIsErased(t *testing.T) {
	screen, w := io.Pipe()
	l := &Line{stop: make(chan struct{}), stopped: make(chan struct{})}
	l.Report("distances", 3, 8)
	go l.draw(w)
	lines := bufio.NewReader(screen)
	shown, _ := lines.ReadString(')')
	go func() {
		l.Stop()
		w.Close()
	}()
	rest, _ := io.ReadAll(lines)
	if !strings.HasPrefix(shown, "\rdistances: 3 of 8 (") ||
		!strings.HasSuffix(string(rest), strings.Repeat(" ", len(shown)-1)+"\r") {
		t.Errorf("the terminal got %q, then %q", shown, rest)
	}
}

func TestNothingIsDrawnInAPipe(t *testing.T) {
	select {
	case <-Start(io.Discard).stopped:
	default:
		t.Error("a line is being drawn")
	}
}
