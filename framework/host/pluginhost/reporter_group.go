package pluginhost

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"

	"rvf/framework/result"
	"rvf/framework/sdk"
)

// largeResult is the size of a result.json from which memory is worth tidying for its reports.
const largeResult = 16 << 20

// reporterGroup serves all built-in reporters from one process, which reads a
// result once and holds it once. They run side by side, so none may change it.
type reporterGroup struct {
	reporters map[string]sdk.Reporter
	results   sync.Map // of func() (*sdk.Result, error), by path
}

func newReporterGroup(builtins []sdk.Plugin) *reporterGroup {
	group := &reporterGroup{reporters: map[string]sdk.Reporter{}}
	for _, p := range builtins {
		if reporter, ok := p.(sdk.Reporter); ok {
			group.reporters[p.Info().Name] = reporter
		}
	}
	return group
}

func (*reporterGroup) Info() sdk.Info { return sdk.Info{Name: "reports", Concurrent: true} }

// Report takes the reporter, its options and the result's path from the call that ReportFile makes.
func (g *reporterGroup) Report(ctx context.Context, _ *sdk.Result, call sdk.Options, files sdk.Files) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // the other reports go on
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if limit := call.Float("memory"); limit > 0 {
		debug.SetMemoryLimit(int64(limit))
	}
	path := call.String("result")
	readOnce := sync.OnceValues(func() (*sdk.Result, error) { return result.ReadFile(path) })
	read, _ := g.results.LoadOrStore(path, readOnce)
	r, err := read.(func() (*sdk.Result, error))()
	if err != nil {
		return err
	}
	options, _ := call["options"].(map[string]any)
	return g.reporters[call.String("reporter")].Report(ctx, r, options, files)
}

// ReportFile is Report for a result that lies in a file. The file must not change while the Host is open.
func (p *Plugin) ReportFile(ctx context.Context, path string, o sdk.Options, create Creator) error {
	if p.group == nil {
		return p.Report(ctx, func() (io.ReadCloser, error) { return os.Open(path) }, o, create)
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	call := sdk.Options{"reporter": p.name, "options": p.resolvePaths(o), "result": path}
	if info, err := os.Stat(path); err == nil && info.Size() > largeResult {
		call["memory"] = p.host.spareMemory()
	}
	empty := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(`{"format":1}`)), nil }
	return p.group.Report(withField(ctx, "report", p.name), empty, call, create)
}

// measureSpareMemory gives the host's garbage back to the system, and returns
// what is then left of the user's limit, or 0 if there is none.
func (h *Host) measureSpareMemory() int64 {
	debug.FreeOSMemory()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	const programs = 64 << 20 // the code of the two processes, which Go does not count
	return max(h.cfg.Memory-int64(stats.Sys-stats.HeapReleased)-programs, h.cfg.Memory/4)
}
