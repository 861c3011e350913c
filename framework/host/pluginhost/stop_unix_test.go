//go:build unix

package pluginhost_test

import (
	"os"
	"syscall"
	"time"
)

func stopSelf() {
	_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP)
	time.Sleep(time.Hour)
}
