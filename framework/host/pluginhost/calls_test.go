package pluginhost_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"rvf/framework/host/config"
	"rvf/framework/host/pluginhost"
	"rvf/framework/linalg"
	"rvf/framework/result"
	"rvf/framework/sdk"
)

func TestTriangleLargerThanAnyMessage(t *testing.T) {
	p := distance(t, newHost(t, config.Config{}, io.Discard), "line")
	for _, n := range []int{2, 193, 1200} {
		geometry, err := p.Extract(t.Context(), path(n), nil)
		check(t, err)
		d := geometry.Matrix.(*linalg.Symmetric)
		for i := range n {
			for j, got := range d.Row(i) {
				if want := float64((i - j) * (i - j)); got != want {
					t.Fatalf("n = %d: entry (%d, %d) is %v, want %v", n, i, j, got, want)
				}
			}
		}
	}
}

func TestGraphAndGeometryCrossUnchanged(t *testing.T) {
	p := distance(t, newHost(t, config.Config{}, io.Discard), "line")
	g := path(300)
	g.Directed, g.Edges = true, nil
	for i := range int32(300 * 300) {
		g.Edges = append(g.Edges, sdk.Edge{From: i / 300, To: i % 300, Weight: 1 / float64(i+1)})
	}
	geometry, err := p.Extract(t.Context(), g, sdk.Options{"do": "adjacency"})
	check(t, err)
	if !mat.Equal(geometry.Matrix.(*mat.Dense), g.Adjacency()) || geometry.Form != sdk.ScalarProducts ||
		geometry.LogScale != -900 || !slices.Equal(geometry.CastWeights, g.Weights) {
		t.Error("the geometry changed on its way")
	}
	geometry, err = p.Extract(t.Context(), g, sdk.Options{"do": "transposed"})
	check(t, err)
	if !mat.Equal(geometry.Matrix, g.Adjacency().T()) {
		t.Error("a matrix without raw rows changed on its way")
	}
}

func TestPluginWithoutTheSDK(t *testing.T) {
	geometry, err := distance(t, declare(t, actor(t, "bare")), "mine").Extract(t.Context(), path(4), nil)
	check(t, err)
	if got := mat.Col(nil, 0, geometry.Matrix); !slices.Equal(got, []float64{0, 1, 2, 3}) {
		t.Errorf("got %v", got)
	}
}

func TestMemory(t *testing.T) {
	host := declare(t, actor(t, "unusual-chunks"))
	for name, want := range map[string]int64{"line": 10*1000 + 9, "mine": 3 * 8 * 10 * 10} {
		if got, err := distance(t, host, name).Memory(t.Context(), path(10), nil); got != want || err != nil {
			t.Errorf("%s: got %d, %v; want %d", name, got, err, want)
		}
	}
}

func TestNetworkCrossesUnchanged(t *testing.T) {
	want := sampleNetwork()
	for _, value := range []any{*want, want.Nodes[0]} {
		for field, v := range reflect.ValueOf(value).Fields() {
			if field.IsExported() && v.IsZero() {
				t.Errorf("the sample leaves %s unset: does the protocol carry it?", field.Name)
			}
		}
	}
	p, err := newHost(t, config.Config{}, io.Discard).ReaderGiven(t.Context(), "A.TEST", nil)
	check(t, err)
	got, err := p.Read(t.Context(), "A.TEST", nil)
	check(t, err)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	_, err = p.Read(t.Context(), "bad-line", nil)
	if located, ok := errors.AsType[*sdk.Error](err); !ok || *located != (sdk.Error{Line: 7, Message: "no target"}) {
		t.Errorf("got %#v", err)
	}
}

type file struct {
	bytes.Buffer
	closed bool
}

func (f *file) Close() error {
	f.closed = true
	return nil
}

func report(t *testing.T, p *pluginhost.Plugin, o sdk.Options) (map[string]*file, error) {
	var encoded bytes.Buffer
	check(t, (&result.Result{Format: result.Format, Software: result.Software{Version: "1.0"}}).Write(&encoded))
	files := map[string]*file{}
	return files, p.Report(t.Context(), func() (io.ReadCloser, error) { return io.NopCloser(&encoded), nil }, o,
		func(name string) (io.WriteCloser, error) {
			if name == "full" {
				return nil, io.ErrShortWrite
			}
			files[name] = &file{}
			return files[name], nil
		})
}

func TestReport(t *testing.T) {
	p, err := newHost(t, config.Config{}, io.Discard).Reporter(t.Context(), "test")
	check(t, err)
	for _, copies := range []int{0, 1, 2e6} {
		files, err := report(t, p, sdk.Options{"names": "a.txt,figures/é.svg", "copies": copies})
		check(t, err)
		for _, name := range []string{"a.txt", "figures/é.svg"} {
			if f := files[name]; f == nil || !f.closed || f.String() != strings.Repeat("1.0", copies) {
				t.Errorf("%s is wrong with %d copies", name, copies)
			}
		}
	}
	if _, err := report(t, p, sdk.Options{"names": "full"}); !errors.Is(err, io.ErrShortWrite) ||
		strings.Contains(err.Error(), "plugin") {
		t.Errorf("the plugin is blamed for the host's failure: %v", err)
	}
}

// tell returns the plugin's process id, temporary folder, socket folder, GOMAXPROCS and option.
func tell(t *testing.T, p *pluginhost.Plugin) []string {
	_, err := p.Extract(t.Context(), path(2), sdk.Options{"do": "tell", "table": "t.csv"})
	wantError(t, err, ";")
	return strings.Split(strings.TrimPrefix(err.Error(), `plugin "mine" failed: `), ";")
}

func TestProcessIsReusedAndConfigured(t *testing.T) {
	dir := t.TempDir()
	p := distance(t, newHost(t, config.Config{Dir: dir, Jobs: 3}, io.Discard), "line")
	p.Warm()
	first := tell(t, p)
	if second := tell(t, p); second[0] != first[0] {
		t.Errorf("process %s was replaced by %s", first[0], second[0])
	}
	if first[3] != "3" || first[4] != filepath.Join(dir, "t.csv") {
		t.Errorf("GOMAXPROCS is %s and the file option %s", first[3], first[4])
	}
}

func BenchmarkExtract(b *testing.B) {
	p := distance(b, newHost(b, config.Config{}, io.Discard), "line")
	for _, n := range []int{2, 100, 4000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			g := path(n)
			b.SetBytes(int64(4 * n * (n + 1)))
			for b.Loop() {
				geometry, err := p.Extract(b.Context(), g, nil)
				check(b, err)
				geometry.Matrix.(*linalg.Symmetric).Release()
			}
		})
	}
}

func BenchmarkStartCallClose(b *testing.B) {
	cfg := config.Config{Dir: b.TempDir()}
	for b.Loop() {
		host := newHost(b, cfg, io.Discard)
		_, err := distance(b, host, "line").Extract(b.Context(), path(2), nil)
		check(b, err)
		host.Close()
	}
}
