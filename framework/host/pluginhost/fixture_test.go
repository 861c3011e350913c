package pluginhost_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rs/zerolog"
	"gonum.org/v1/gonum/mat"

	"rvf/framework/host/config"
	"rvf/framework/host/pluginhost"
	"rvf/framework/linalg"
	"rvf/framework/sdk"
)

// The test binary is the host, its built-in plugins and, given "act ROLE", an
// executable plugin that behaves or misbehaves.
func TestMain(m *testing.M) {
	pluginhost.ServeBuiltin(builtins())
	if len(os.Args) == 3 && os.Args[1] == "act" {
		act(os.Args[2])
		return
	}
	if _, ok := config.ExecutableName(filepath.Base(os.Args[0])); ok {
		sdk.Serve(reader{extension: ".found"})
		return
	}
	os.Exit(m.Run())
}

func builtins() []sdk.Plugin {
	return []sdk.Plugin{line{concurrent: true}, reader{extension: ".test"}, reporter{}}
}

// line puts node i at position i, or fails as its option says.
type line struct{ concurrent bool }

func (l line) Info() sdk.Info {
	return sdk.Info{Name: "line", Version: "1.2", Concurrent: l.concurrent, Options: []sdk.Option{
		{Name: "do", Type: sdk.Text}, {Name: "table", Type: sdk.File},
	}}
}

func (line) Memory(g *sdk.Graph, _ sdk.Options) int64 { return int64(1000*g.Len() + len(g.Edges)) }

var callsUnderWay atomic.Int32

func (line) Extract(_ context.Context, g *sdk.Graph, o sdk.Options) (sdk.Geometry, error) {
	n := g.Len()
	switch o.String("do") {
	case "exit":
		fmt.Fprintln(os.Stderr, "the \x1b[31mkettle\x1b[0m is broken\x1b]0;title\a")
		os.Exit(3)
	case "panic":
		_ = g.Names[n]
	case "panic-elsewhere":
		go func() { panic("lost in a thread") }()
		time.Sleep(time.Hour)
	case "refuse":
		return sdk.Geometry{}, errors.New("this network is too sad")
	case "hang":
		fmt.Println("thinking")
		time.Sleep(time.Hour)
	case "stop":
		stopSelf()
	case "grandchild", "grandchild-exit":
		sleeper := exec.Command(os.Args[0], "act", "sleep")
		sleeper.Stdout, sleeper.Stderr = os.Stdout, os.Stderr
		if err := sleeper.Start(); err != nil || o.String("do") == "grandchild-exit" {
			fmt.Printf("left %d\n", sleeper.Process.Pid)
			os.Exit(4)
		}
		return sdk.Geometry{}, fmt.Errorf("left %d", sleeper.Process.Pid)
	case "flood":
		fmt.Fprintln(os.Stderr, `{"@level":20,"@message":"x"}`)
		for range 2000 {
			fmt.Fprintln(os.Stderr, strings.Repeat("noise ", 1000))
		}
		fmt.Print(strings.Repeat("no line end ", 1e6))
	case "slow":
		defer callsUnderWay.Add(-1)
		company := callsUnderWay.Add(1)
		time.Sleep(300 * time.Millisecond)
		return sdk.Geometry{Form: sdk.Coordinates, Matrix: mat.NewDense(n, 1, nil), LogScale: float64(company)}, nil
	case "tell":
		return sdk.Geometry{}, fmt.Errorf("%d;%s;%s;%s;%s", os.Getpid(), os.TempDir(),
			os.Getenv("PLUGIN_UNIX_SOCKET_DIR"), os.Getenv("GOMAXPROCS"), o.String("table"))
	case "adjacency":
		return sdk.Geometry{Form: sdk.ScalarProducts, Matrix: g.Adjacency(), LogScale: -900, CastWeights: g.Weights},
			nil
	case "transposed":
		return sdk.Geometry{Form: sdk.ScalarProducts, Matrix: g.Adjacency().T()}, nil
	case "small":
		return sdk.Geometry{Form: sdk.SquaredDistances, Matrix: mat.NewDense(n-1, n-1, nil)}, nil
	case "no-form":
		return sdk.Geometry{Matrix: mat.NewDense(n, n, nil)}, nil
	case "no-matrix":
		return sdk.Geometry{Form: sdk.SquaredDistances}, nil
	case "bad-cast":
		return sdk.Geometry{Form: sdk.Coordinates, Matrix: mat.NewDense(n, 1, nil), CastWeights: make([]float64, n)},
			nil
	case "bad-scale":
		return sdk.Geometry{Form: sdk.Coordinates, Matrix: mat.NewDense(n, 1, nil), LogScale: math.NaN()}, nil
	}
	d := linalg.NewSymmetric(n)
	for i := range n {
		row := d.Row(i)
		for j := range row {
			row[j] = float64((i - j) * (i - j))
		}
	}
	return sdk.Geometry{Form: sdk.SquaredDistances, Matrix: d}, nil
}

// reader answers by the file's name.
type reader struct{ extension string }

func (r reader) Info() sdk.Info { return sdk.Info{Name: "test", Extensions: []string{r.extension}} }

func (reader) Read(_ context.Context, path string, _ sdk.Options) (*sdk.Network, error) {
	network := sampleNetwork()
	switch filepath.Base(path) {
	case "no-node":
		network.To[1] = 2
	case "negative-node":
		network.From[0] = -1
	case "short-column":
		network.Lines = network.Lines[:1]
	case "nothing":
		return nil, nil
	case "bad-line":
		return nil, &sdk.Error{Line: 7, Message: "no target"}
	}
	return network, nil
}

// sampleNetwork sets every field, some to text that is not UTF-8.
func sampleNetwork() *sdk.Network {
	return &sdk.Network{
		Nodes: []sdk.Node{{ID: "a\xff", Name: "李白", Declared: true, Line: 3}, {ID: "b"}},
		From:  []int32{0, 1}, To: []int32{1, 1}, Lines: []int32{4, 5},
		Directed: true, Arrows: []bool{false, true}, Notes: []string{"separator: tab"},
		Assumptions: []string{"rows count 1"}, Parts: []string{"I", "II"}, Part: []int32{0, 1},
		NodeWeights: []float64{0.25, 0.75},
		Attributes: []sdk.Attribute{{Name: "kind", Invalid: "foe", InvalidLine: 4},
			{Name: "weight", Values: []float64{1.5, 2}}},
	}
}

// reporter writes the files that its option names.
type reporter struct{}

func (reporter) Info() sdk.Info { return sdk.Info{Name: "test"} }

func (reporter) Report(_ context.Context, r *sdk.Result, o sdk.Options, files sdk.Files) error {
	for name := range strings.SplitSeq(o.String("names"), ",") {
		if _, err := io.WriteString(files.Create(name),
			strings.Repeat(r.Software.Version, o.Int("copies"))); err != nil {
			return err
		}
	}
	return nil
}

func path(n int) *sdk.Graph {
	g := &sdk.Graph{}
	for i := range int32(n) {
		g.Names, g.Weights = append(g.Names, fmt.Sprint("n", i)), append(g.Weights, 1/float64(n))
		if i > 0 {
			g.Edges = append(g.Edges, sdk.Edge{From: i, To: i - 1, Weight: float64(i)})
		}
	}
	return g
}

func actor(t testing.TB, role string) config.Plugin {
	executable, err := os.Executable()
	check(t, err)
	return config.Plugin{Name: "mine", Command: []string{executable, "act", role}}
}

func newHost(t testing.TB, cfg config.Config, log io.Writer) *pluginhost.Host {
	if cfg.Dir == "" {
		cfg.Dir = t.TempDir()
	}
	host, err := pluginhost.New(builtins(), &cfg, zerolog.New(zerolog.SyncWriter(log)).Level(zerolog.WarnLevel))
	check(t, err)
	t.Cleanup(host.Close)
	return host
}

func declare(t testing.TB, declaration config.Plugin) *pluginhost.Host {
	return newHost(t, config.Config{Plugins: []config.Plugin{declaration}}, io.Discard)
}

func distance(t testing.TB, host *pluginhost.Host, name string) *pluginhost.Plugin {
	t.Helper()
	p, err := host.Distance(t.Context(), name)
	check(t, err)
	return p
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantError also checks that the message is short and fit for a terminal.
func wantError(t testing.TB, err error, words ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error; want one with %q", words)
	}
	t.Log(err)
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("the message lacks %q", word)
		}
	}
	if strings.Contains(err.Error(), "goroutine ") || strings.ContainsAny(err.Error(), "\x1b\a\r") ||
		len(err.Error()) > 1e5 {
		t.Error("the message is not fit for a terminal")
	}
}
