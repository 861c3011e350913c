// Package childtest helps tests that start real processes.
package childtest

import (
	"os"
	"os/exec"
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

// Tool returns the path of the first candidate that runs with these arguments.
// Without one it skips the test, or fails it if RVF_TEST_REQUIRE_TOOLS is set.
func Tool(t testing.TB, what string, candidates []string, args ...string) string {
	t.Helper()
	for _, candidate := range candidates {
		if cmd := exec.Command(candidate, args...); cmd.Run() == nil {
			return cmd.Path
		}
	}
	if os.Getenv("RVF_TEST_REQUIRE_TOOLS") != "" {
		t.Fatalf("%s is not installed, and RVF_TEST_REQUIRE_TOOLS is set", what)
	}
	t.Skipf("skipped: %s is not installed", what)
	return ""
}
