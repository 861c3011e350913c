//go:build unix && !linux

package child

import (
	"os"
	"syscall"
)

// stopped leaves a stopped process to the time limit.
func stopped(int) bool { return false }

func attributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// arm leaves it to the child to watch its lifeline.
func arm(*os.File, int) {}
