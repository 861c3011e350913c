package pluginhost_test

import (
	"strconv"
	"syscall"
	"testing"

	"rvf/framework/sdk"
	"rvf/internal/childtest"
)

func TestStoppedPluginWithoutATimeout(t *testing.T) {
	t.Parallel()
	p := distance(t, declare(t, actor(t, "well")), "mine")
	_, err := p.Extract(t.Context(), path(2), sdk.Options{"do": "stop"})
	wantError(t, err, `plugin "mine" was stopped by a signal`)
	_, err = p.Extract(t.Context(), path(2), nil)
	check(t, err)
}

func TestSignalsBetweenCalls(t *testing.T) {
	t.Parallel()
	host := declare(t, actor(t, "well"))
	p := distance(t, host, "mine")
	send := func(signal syscall.Signal) string {
		id := tell(t, p)[0]
		pid, err := strconv.Atoi(id)
		check(t, err)
		check(t, syscall.Kill(pid, signal))
		return id
	}
	killed := send(syscall.SIGKILL)
	stopped := send(syscall.SIGSTOP)
	if stopped == killed {
		t.Error("a killed process answered")
	}
	host.Close()
	childtest.WantGone(t, stopped)
}
