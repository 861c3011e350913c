//go:build unix

package script_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"rvf/framework/host/config"
	"rvf/framework/host/pluginhost"
	"rvf/framework/host/script"
	"rvf/framework/sdk"
	"rvf/internal/childtest"
)

func TestMain(m *testing.M) {
	pluginhost.ServeBuiltin([]sdk.Plugin{script.Bridge{}})
	os.Exit(m.Run())
}

// declare returns the plugin for a shell script, in dir.
func declare(t testing.TB, dir, source string, declaration config.Plugin) (*pluginhost.Plugin, error) {
	if err := os.WriteFile(filepath.Join(dir, "mine.sh"), []byte(source), 0o700); err != nil {
		t.Fatal(err)
	}
	declaration.Name = "mine"
	if declaration.Script == nil {
		declaration.Script = []string{"sh", "mine.sh"}
	}
	cfg := &config.Config{Dir: dir, Jobs: 1, Plugins: []config.Plugin{declaration}}
	host, err := pluginhost.New([]sdk.Plugin{script.Bridge{}}, cfg, zerolog.Nop())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(host.Close)
	return host.Distance(t.Context(), "mine")
}

func ring(n int) *sdk.Graph {
	g := &sdk.Graph{Directed: true}
	for i := range int32(n) {
		g.Names, g.Weights = append(g.Names, fmt.Sprint("n", i)), append(g.Weights, 1/float64(n))
		g.Edges = append(g.Edges, sdk.Edge{From: i, To: (i + 1) % int32(n), Weight: 1.5})
	}
	return g
}

func run(t *testing.T, dir, source string, declaration config.Plugin) (sdk.Geometry, error) {
	p, err := declare(t, dir, source, declaration)
	if err != nil {
		t.Fatal(err)
	}
	options, err := p.Options(map[string]any{"Any": 2000000, "list": []any{"x"}})
	if err != nil {
		t.Fatal(err)
	}
	return p.Extract(t.Context(), ring(3), options)
}

func TestScriptSeesItsRequest(t *testing.T) {
	for _, exchange := range []string{"csv", "npy"} {
		geometry, err := run(t, t.TempDir(), `#!/bin/sh -e
			test -f mine.sh
			test "$RVF_OPTION_Any $OPENBLAS_NUM_THREADS" = "2000000 1"
			grep -q '"list":\["x"\]' "$1/options.json"
			ls -ld "$1" | grep -q ^drwx------
			echo '{"@level":20,"@message":"x"}' >&2
			yes | head -c 1000000
			sleep 100 &
			cp "$1/adjacency.`+exchange+`" "$1/coordinates.`+exchange+`"`,
			config.Plugin{Script: []string{"./mine.sh"}, Exchange: exchange})
		if err != nil {
			t.Fatal(err)
		}
		if geometry.Form != sdk.Coordinates || geometry.Matrix.At(0, 1) != 1.5 || geometry.Matrix.At(1, 0) != 0 {
			t.Errorf("%s: got %v", exchange, geometry)
		}
	}
}

func TestFailures(t *testing.T) {
	cases := map[string]string{
		"echo first; echo why >&2; exit 3": `exit status 3\s+It printed:\s+first\s+why$`,
		"seq 1000; exit 1":                 `(?s)exit status 1\s+It printed:\s+….*1000$`,
		"kill -9 $$":                       "memory ran out",
		"echo done":                        `wrote no squared_distances.csv.*\s+It printed:\s+done`,
		"kill -9 $PPID":                    "broke off before it answered",
	}
	if runtime.GOOS == "linux" {
		cases["kill -STOP $$"] = "stopped by a signal"
	}
	for source, pattern := range cases {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			_, err := run(t, t.TempDir(), source, config.Plugin{})
			if err == nil || !strings.HasPrefix(err.Error(), `plugin "mine"`) ||
				!regexp.MustCompile(pattern).MatchString(err.Error()) {
				t.Errorf("%s: got %v", source, err)
			}
		})
	}
}

func TestTimeoutEndsAllThatTheScriptStarted(t *testing.T) {
	t.Parallel()
	_, err := run(t, t.TempDir(), `sleep 100 & echo "left $!"; wait`,
		config.Plugin{Timeout: time.Second, KeepFailed: "failed"})
	match := regexp.MustCompile(`(?s)no answer within 1s.*left (\d+).*is kept`).FindStringSubmatch(fmt.Sprint(err))
	if match == nil {
		t.Fatalf("got %v", err)
	}
	childtest.WantGone(t, match[1])
}

func TestKeepAndReplay(t *testing.T) {
	dir := t.TempDir()
	keeping := config.Plugin{KeepFailed: "failed"}
	p, err := declare(t, dir, `cp "$1/adjacency.csv" "$1/distances.csv"`, keeping)
	if err != nil {
		t.Fatal(err)
	}
	err = p.Rejected(t.Context(), ring(3), sdk.Options{"Any": 2000000}, "", errors.New("not symmetric"))
	kept, _ := filepath.Glob(filepath.Join(dir, "failed", "*"))
	if len(kept) != 1 || !strings.Contains(err.Error(), "not symmetric") || !strings.Contains(err.Error(), kept[0]) {
		t.Fatalf("got %v, and kept %v", err, kept)
	}
	var output strings.Builder
	err = script.Replay(t.Context(), kept[0], nil, &output)
	if err == nil || !strings.Contains(err.Error(), "not symmetric") {
		t.Errorf("the replay gave %v", err)
	}
	if _, err := run(t, dir, `echo "$RVF_OPTION_Any"; cp "$1/adjacency.csv" "$1/coordinates.csv"`,
		keeping); err != nil {
		t.Fatal(err)
	}
	if err := script.Replay(t.Context(), kept[0], nil, &output); err != nil || output.String() != "2000000\n" {
		t.Errorf("the fixed script gave %v, and printed %q", err, output.String())
	}
	if kept, _ = filepath.Glob(filepath.Join(dir, "failed", "*")); len(kept) != 1 {
		t.Errorf("a good exchange was kept: %v", kept)
	}
}

func TestHashesFollowTheCode(t *testing.T) {
	dir, seen := t.TempDir(), map[string]string{}
	declaration := config.Plugin{Script: []string{"sh", "-e", "mine.sh", "--table=table.txt"},
		Depends: []string{"model.bin"}}
	for _, changed := range []string{"model.bin", "mine.sh", "helper.py", "table.txt", "./model.bin", "unrelated.csv"} {
		if err := os.WriteFile(filepath.Join(dir, changed), []byte(changed), 0o700); err != nil {
			t.Fatal(err)
		}
		source := fmt.Sprint("echo ", min(len(seen), 1))
		p, err := declare(t, dir, source, declaration)
		if err != nil {
			t.Fatal(err)
		}
		fingerprint, err := p.Fingerprint()
		if _, same := seen[fingerprint]; err != nil || same != (changed == "unrelated.csv") {
			t.Errorf("after %s changed, the fingerprint is the same: %v (%v)", changed, same, err)
		}
		seen[fingerprint] = changed
		if want := fmt.Sprintf("%x", sha256.Sum256([]byte(source))); p.Record().SHA256 != want {
			t.Errorf("the record's hash is not the script's")
		}
	}
	declaration.SHA256 = fmt.Sprintf("%x", sha256.Sum256([]byte("trusted")))
	if _, err := declare(t, dir, "trusted", declaration); err != nil {
		t.Error(err)
	}
	if _, err := declare(t, dir, "edited", declaration); err == nil || !strings.Contains(err.Error(), "pinned") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkBridge times a call whose script only links a full matrix of 17-digit numbers into place.
func BenchmarkBridge(b *testing.B) {
	for _, exchange := range []string{"csv", "npy"} {
		for _, n := range []int{100, 4000} {
			b.Run(fmt.Sprint(exchange, "/", n), func(b *testing.B) {
				dir, g := b.TempDir(), ring(n)
				row := strings.Repeat(",0.12345678901234568", n)[1:] + "\n"
				source := `ln -s "$1/adjacency.npy" "$1/distances.npy"`
				if exchange == "csv" {
					source = `ln -s "$PWD/reply.csv" "$1/distances.csv"`
					if err := os.WriteFile(filepath.Join(dir, "reply.csv"), []byte(strings.Repeat(row, n)),
						0o600); err != nil {
						b.Fatal(err)
					}
				}
				p, err := declare(b, dir, source, config.Plugin{Exchange: exchange})
				for err == nil && b.Loop() {
					_, err = p.Extract(b.Context(), g, nil)
				}
				if err != nil {
					b.Fatal(err)
				}
			})
		}
	}
}
