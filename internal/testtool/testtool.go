// Package testtool finds the outside programs that some tests need.
package testtool

import (
	"os"
	"os/exec"
	"testing"
)

// Find returns the path of the first candidate that runs with these arguments.
// Without one it skips the test, or fails it if RVF_TEST_REQUIRE_TOOLS is set.
func Find(t testing.TB, what string, candidates []string, args ...string) string {
	t.Helper()
	for _, candidate := range candidates {
		if cmd := exec.Command(candidate, args...); cmd.Run() == nil {
			return cmd.Path
		}
	}
	if os.Getenv("RVF_TEST_REQUIRE_TOOLS") != "" {
		t.Fatalf("%s is not installed, and RVF_TEST_REQUIRE_TOOLS is set", what)
	}
	t.Skipf("%s is not installed", what)
	return ""
}
