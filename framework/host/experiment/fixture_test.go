package experiment

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"rvf/framework/host/config"
	"rvf/framework/host/pluginhost"
	"rvf/framework/result"
	"rvf/framework/sdk"
	"rvf/internal/oracle"
	"rvf/plugins/commute"
	"rvf/plugins/diffusive"
	"rvf/plugins/hellinger"
	iocsv "rvf/plugins/io-csv"
)

var builtins = []sdk.Plugin{iocsv.Plugin{}, hellinger.Plugin{}, commute.Plugin{}, diffusive.Plugin{}, wholeCounts{}}

func TestMain(m *testing.M) {
	pluginhost.ServeBuiltin(builtins)
	os.Exit(m.Run())
}

// wholeCounts is a distance that works on the observed networks, and on no replicate.
type wholeCounts struct{}

func (wholeCounts) Info() sdk.Info { return sdk.Info{Name: "counts"} }

func (wholeCounts) Extract(ctx context.Context, g *sdk.Graph, _ sdk.Options) (sdk.Geometry, error) {
	for _, e := range g.Edges {
		if e.Weight != float64(int(e.Weight)) {
			return sdk.Geometry{}, errors.New("a count is not whole")
		}
	}
	return hellinger.Plugin{}.Extract(ctx, g, sdk.Options{"self": 0.3})
}

// folder holds an experiment's files.
type folder struct {
	*testing.T
	dir string
}

// newFolder writes connected networks v0.csv, v1.csv, … of about so many nodes.
func newFolder(t *testing.T, networks, nodes int) folder {
	f, random := folder{t, t.TempDir()}, rand.New(rand.NewPCG(1, 2))
	for i := range networks {
		var rows strings.Builder
		for _, e := range oracle.Random(nodes+random.IntN(4), 2*nodes, false, random).Edges {
			fmt.Fprintf(&rows, "node%d,node%d,%d\n", e.From, e.To, 1+random.IntN(9))
		}
		f.write(fmt.Sprintf("v%d.csv", i), "source,target,weight\n"+rows.String())
	}
	return f
}

func (f folder) write(name, text string) string {
	path := filepath.Join(f.dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		f.Fatal(err)
	}
	return path
}

func (f folder) addRows(name, rows string) {
	text, err := os.ReadFile(filepath.Join(f.dir, name))
	if err != nil {
		f.Fatal(err)
	}
	f.write(name, string(text)+rows)
}

func (f folder) try(ctx context.Context, settings string, options Options) (*result.Result, error) {
	cfg, err := config.Load(f.write("rvf.yaml", "networks: [v*.csv]\n"+settings))
	if err != nil {
		f.Fatal(err)
	}
	host, err := pluginhost.New(builtins, cfg, zerolog.Nop())
	if err != nil {
		f.Fatal(err)
	}
	defer host.Close()
	return Run(ctx, cfg, host, options)
}

func (f folder) run(settings string, options Options) *result.Result {
	f.Helper()
	r, err := f.try(f.Context(), settings, options)
	if err != nil {
		f.Fatal(err)
	}
	return r
}

func (f folder) text(r *result.Result) string {
	var text bytes.Buffer
	if err := r.Write(&text); err != nil {
		f.Fatal(err)
	}
	return text.String()
}
