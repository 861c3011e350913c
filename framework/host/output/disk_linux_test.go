package output

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

const diskSize = 64 << 10

// TestAFullOrReadOnlyDisk runs itself again in a mount namespace of its own, to have a small disk.
func TestAFullOrReadOnlyDisk(t *testing.T) {
	dir := os.Getenv("RVF_TEST_DISK")
	if dir == "" {
		child := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "RVF_TEST_DISK="+t.TempDir())
		child.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		}
		text, err := child.CombinedOutput()
		if child.Process == nil || strings.Contains(string(text), "--- SKIP") {
			t.Skipf("no private mounts here: %v\n%s", err, text)
		} else if err != nil {
			t.Fatalf("%s", text)
		}
		return
	}
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=64k"); err != nil {
		t.Skip(err)
	}
	// As the run grows, the disk fills at the manifest or the journal, then in the file itself.
	refused := 0
	for size := 0; size <= diskSize; size += 4096 {
		mustWrite(t, dir, firstRun)
		large := with(secondRun, contents{"report.html": strings.Repeat("x", size)})
		if _, err := write(dir, large); err == nil {
			expect(t, dir, large)
		} else {
			refused++
			expectError(t, err, "no space left on device. Free some space")
			expect(t, dir, firstRun)
		}
	}
	if refused == 0 {
		t.Fatal("the disk never filled")
	}

	must(t, syscall.Mount("", dir, "", syscall.MS_REMOUNT|syscall.MS_RDONLY, ""))
	_, err := write(dir, secondRun)
	expectError(t, err, "read-only file system")
	expect(t, dir, firstRun)
}
