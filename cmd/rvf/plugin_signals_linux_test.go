package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"rvf/internal/childtest"
)

// stubborn is a plugin that ignores polite signals, has a child, and leaves a file.
const stubborn = `trap '' INT TERM HUP IO
sleep 600 &
touch "$TMPDIR/litter"
echo $$ $! > pids.part && mv pids.part pids
wait
`

func TestNothingOutlivesTheHost(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
		for _, form := range []string{"script", "command"} {
			t.Run(signal.String()+"-"+form, func(t *testing.T) {
				t.Parallel()
				w, temp := workshop{T: t, dir: t.TempDir()}, t.TempDir()
				w.write("a.csv", "source,target\nAda,Ben\nBen,Cleo\n")
				w.write("b.csv", "source,target\nAda,Ben\nAda,Cleo\n")
				w.write("stubborn.sh", stubborn)
				w.write("rvf.yaml", "networks: [a.csv, b.csv]\ndistances: [{plugin: mine}]\n"+
					"plugins: [{name: mine, "+form+": [sh, stubborn.sh]}]")
				host := exec.Command("rvf", "run", "rvf.yaml", "--jobs", "1")
				host.Dir = w.dir
				host.Env = append(host.Environ(), "TMPDIR="+temp)
				if err := host.Start(); err != nil {
					t.Fatal(err)
				}
				defer func() { _ = host.Process.Kill() }()
				var listed []byte
				childtest.Eventually(t, "the plugin runs", func() bool {
					listed, _ = os.ReadFile(filepath.Join(w.dir, "pids"))
					return listed != nil
				})
				pids := append(strings.Fields(string(listed)), children(host.Process.Pid)...)
				if err := host.Process.Signal(signal); err != nil {
					t.Fatal(err)
				}
				if host.Wait() == nil {
					t.Error("an interrupted run succeeded")
				}
				for _, pid := range pids {
					childtest.WantGone(t, pid)
				}
				// After SIGKILL, only a plugin of rvf's own can clean up.
				if left, _ := os.ReadDir(temp); len(left) > 0 && (signal != syscall.SIGKILL || form == "script") {
					t.Errorf("%v is left", left)
				}
			})
		}
	}
}

func children(parent int) (pids []string) {
	files, _ := filepath.Glob("/proc/[0-9]*/status")
	for _, file := range files {
		if status, _ := os.ReadFile(file); strings.Contains(string(status), "\nPPid:\t"+strconv.Itoa(parent)+"\n") {
			pids = append(pids, filepath.Base(filepath.Dir(file)))
		}
	}
	return pids
}
