//go:build unix

package wire

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"github.com/hashicorp/go-plugin"
)

// FollowHost makes a plugin clean up and end, with all that it started, if the
// host dies without having ended it.
func FollowHost() {
	descriptor, err := strconv.Atoi(os.Getenv(LifelineVariable))
	var stat syscall.Stat_t
	if err != nil || syscall.Fstat(descriptor, &stat) != nil || stat.Mode&syscall.S_IFMT != syscall.S_IFIFO {
		return // a wrapper has not passed the pipe on
	}
	syscall.CloseOnExec(descriptor)
	_ = os.Unsetenv(LifelineVariable)
	// These come with the host's death, and would end the plugin before it has cleaned up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE, syscall.SIGHUP)
	go func() {
		if _, err := io.Copy(io.Discard, os.NewFile(uintptr(descriptor), "lifeline")); err != nil {
			return
		}
		for range 3 { // the plugin may be adding a file, such as its socket
			sockets, scratch := os.Getenv(plugin.EnvUnixSocketDir), os.Getenv(ScratchVariable)
			if errors.Join(os.RemoveAll(sockets), os.RemoveAll(scratch)) == nil {
				break
			}
		}
		_ = syscall.Kill(0, syscall.SIGKILL) // the host gave the plugin a process group of its own
	}()
}
