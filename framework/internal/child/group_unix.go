//go:build unix

package child

import (
	"os"
	"os/exec"
	"sync"
	"syscall"
)

// StartGroup starts cmd in a group, with all that it starts in turn, which ends
// on kill or with this process. The environment variable named lifeline gives
// the child a pipe that ends when this process does. A child that is known to
// watch it can clean up first; others are killed outright.
func StartGroup(cmd *exec.Cmd, lifeline string, watches bool) (kill func(), err error) {
	theirs, ours, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	cmd.ExtraFiles = []*os.File{theirs}
	cmd.Env = append(cmd.Env, lifeline+"=3")
	cmd.SysProcAttr = attributes()
	if err := cmd.Start(); err != nil {
		_ = ours.Close()
		return nil, err
	}
	group := cmd.Process.Pid
	if !watches {
		arm(theirs, group)
	}
	return sync.OnceFunc(func() {
		_ = syscall.Kill(-group, syscall.SIGKILL)
		_ = cmd.Process.Kill() // in case it has left its group
		_ = ours.Close()
	}), nil
}
