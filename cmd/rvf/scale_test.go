package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"rvf/internal/oracle"
)

// inProcess runs a command in the test's process; its plugins are still subprocesses.
func inProcess(t *testing.T, args ...string) (status int, stdout, stderr string) {
	var out, errs bytes.Buffer
	return execute(t.Context(), args, &out, &errs), out.String(), errs.String()
}

func randomNetworks(t *testing.T, count, nodes int) (paths []string) {
	random, dir := rand.New(rand.NewPCG(1, 1)), t.TempDir()
	for i := range count {
		text := []byte("source,target,weight\n")
		for _, e := range oracle.Random(nodes, 2*nodes, false, random).Edges {
			text = fmt.Appendf(text, "who%dx,who%dx,%g\n", int(e.From)+9*i, int(e.To)+9*i, e.Weight)
		}
		paths = append(paths, filepath.Join(dir, fmt.Sprintf("v%d.csv", i)))
		if err := os.WriteFile(paths[i], text, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return paths
}

func TestTheLeastMemoryGivesTheSameResult(t *testing.T) {
	args := strings.Fields("compare --json --permutations 0 --verbose --distance commute --distance diffusive")
	args = append(args, randomNetworks(t, 3, 520)...)
	_, want, log := inProcess(t, args...)
	_, _, refusal := inProcess(t, append(args, "--memory", "10MB")...)
	need := regexp.MustCompile(`needs about (\d+) MB`).FindStringSubmatch(refusal)
	if need == nil || strings.Count(log, "extracted") != 6 {
		t.Fatalf("with room:\n%s\nwithout:\n%s", log, refusal)
	}
	megabytes, _ := strconv.Atoi(need[1])
	status, got, log := inProcess(t, append(args, "--memory", fmt.Sprintf("%dMB", megabytes+1))...)
	if status != 0 || got != want || strings.Count(log, "extracted") <= 6 {
		t.Errorf("status %d, same result %v:\n%s", status, got == want, log)
	}
}

func TestExitStatus(t *testing.T) {
	files := randomNetworks(t, 2, 5)
	for line, want := range map[string]int{
		"compare A B":                        0,
		"compare A missing.csv":              1,
		"run missing.yaml":                   1,
		"compare A":                          2,
		"run":                                2,
		"compare A B --colour":               2,
		"compare A B --components most":      2,
		"compare A B --permutations -1":      2,
		"compare A B --report html":          2,
		"run missing.yaml --shard 3/2":       2,
		"compare A B --distance comute":      1,
		"compare A B --distance diffusive:t": 2,
	} {
		args := strings.Fields(line)
		for i, arg := range args {
			if at := strings.Index("AB", arg); at >= 0 {
				args[i] = files[at]
			}
		}
		if got, _, stderr := inProcess(t, args...); got != want {
			t.Errorf("rvf %s: status %d, want %d: %s", line, got, want, stderr)
		}
	}
}
