package child

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func stopped(pid int) bool {
	var info unix.Siginfo
	err := unix.Waitid(unix.P_PID, pid, &info, unix.WSTOPPED|unix.WNOHANG|unix.WNOWAIT, nil)
	return err == nil && info.Signo != 0
}

// attributes wakes a stopped child when its parent dies, to see the lifeline end.
func attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGCONT}
}

// arm has the kernel send SIGKILL to a process group when the pipe's other end closes.
func arm(lifeline *os.File, group int) {
	descriptor := lifeline.Fd()
	_, _ = unix.FcntlInt(descriptor, unix.F_SETOWN, -group)
	_, _ = unix.FcntlInt(descriptor, unix.F_SETSIG, int(unix.SIGKILL))
	_, _ = unix.FcntlInt(descriptor, unix.F_SETFL, unix.O_ASYNC)
}
