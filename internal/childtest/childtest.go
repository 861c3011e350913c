// Package childtest helps tests that start real processes.
package childtest

import (
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// Eventually fails the test unless done holds within 20 seconds.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

// WantGone waits for a process to end. A zombie has ended: reaping an orphan is init's job.
func WantGone(t testing.TB, pid string) {
	t.Helper()
	number, err := strconv.Atoi(pid)
	if err != nil {
		t.Fatal(err)
	}
	Eventually(t, "process "+pid+" is gone", func() bool {
		process, err := os.FindProcess(number)
		stat, _ := os.ReadFile("/proc/" + pid + "/stat")
		return err != nil || process.Signal(syscall.Signal(0)) != nil || strings.Contains(string(stat), ") Z ")
	})
}
