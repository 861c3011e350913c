package pluginhost

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/go-plugin/runner"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"rvf/framework/internal/child"
	"rvf/framework/internal/wire"
)

const (
	startLimit = 30 * time.Second
	// maxSocketFolder leaves room, within the 104 bytes of a socket's path on
	// macOS, for rvf's folder, go-plugin's folder and the socket.
	maxSocketFolder = 104 - len("/rvf-0123456789/plugin-dir0123456789/plugin0123456789\x00")
)

// program is what to run.
type program struct {
	path      string
	args, env []string
	// ours is set for rvf itself, which is known to watch its lifeline.
	ours bool
}

// start runs the plugin and connects to it.
func (p *Plugin) start(ctx context.Context) (*process, error) {
	run, err := p.locate()
	if err != nil {
		return nil, err
	}
	began := time.Now()
	log := p.host.log.With().Str("plugin", p.name).Logger()
	running := &process{ours: run.ours, log: log, exited: make(chan struct{})}
	running.output.Log = func(line string) { log.Debug().Msg(line) }
	scratch, sockets, err := running.makeFolders()
	if err != nil {
		running.end()
		return nil, fmt.Errorf("cannot start without a temporary folder (%w); "+
			"set TMPDIR to a folder that you can write to", err)
	}
	limit := startLimit
	if p.declaration.Timeout > 0 && !run.ours {
		limit = p.declaration.Timeout
	}

	settings := wire.ClientConfig()
	settings.SkipHostEnv = true                   // it would override ours
	settings.StartTimeout = math.MaxInt64         // child.Watch keeps the time
	settings.AutoMTLS = runtime.GOOS == "windows" // where any user can reach the plugin's TCP port
	settings.UnixSocketConfig = &plugin.UnixSocketConfig{TempDir: sockets}
	settings.SyncStdout, settings.SyncStderr = &running.output, &running.output
	watched, cancel := ctx, func() {}
	settings.RunnerFunc = func(_ hclog.Logger, handshake *exec.Cmd, _ string) (runner.Runner, error) {
		env := append(p.environment(scratch), append(run.env, handshake.Env...)...)
		cmd := &exec.Cmd{Path: run.path, Args: run.args, Env: env, Dir: p.host.cfg.Dir}
		if err := running.launch(cmd); err != nil {
			return nil, err
		}
		// go-plugin waits without a context, so only a kill interrupts it.
		watched, cancel = child.Watch(ctx, running.pid(), limit)
		keep, stopWatching := context.AfterFunc(watched, running.kill), cancel
		cancel = func() { keep(); stopWatching() }
		return launched{running}, nil
	}
	running.manager = plugin.NewClient(settings)
	running.client, err = wire.Connect(running.manager)
	if err == nil && p.knownKind == "" {
		running.description, err = running.client.Describe(watched, &wire.DescribeRequest{})
	}
	cancel()
	if err != nil {
		return nil, running.explainStart(err, context.Cause(watched))
	}
	if stray := running.stray.String(); stray != "" {
		log.Warn().Msgf("plugin %q printed on standard output before its handshake, which was ignored%s",
			p.name, child.Quote(stray))
	}
	log.Debug().Int("pid", running.pid()).Dur("duration", time.Since(began)).Msg("started")
	return running, nil
}

// makeFolders makes the private folder for the plugin's temporary files, which
// holds the socket too unless its path would be too long or break the handshake.
func (r *process) makeFolders() (scratch, sockets string, err error) {
	create := func(parent string) (string, error) {
		folder, err := os.MkdirTemp(parent, "rvf-")
		if err == nil {
			r.folders = append(r.folders, folder)
		}
		return folder, err
	}
	temp, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", "", err
	}
	scratch, err = create(temp)
	suitsSocket := len(temp) <= maxSocketFolder && !strings.ContainsAny(temp, "|\n")
	if err != nil || runtime.GOOS == "windows" || suitsSocket {
		return scratch, scratch, err
	}
	sockets, err = create("/tmp")
	return scratch, sockets, err
}

// environment relies on os/exec keeping the last of two values.
func (p *Plugin) environment(scratch string) []string {
	env := append(os.Environ(), "PLUGIN_CLIENT_CERT=", "PLUGIN_MULTIPLEX_GRPC=", plugin.EnvUnixSocketGroup+"=")
	for _, name := range []string{wire.ScratchVariable, "TMPDIR", "TMP", "TEMP"} {
		env = append(env, name+"="+scratch)
	}
	if jobs := p.host.cfg.Jobs; jobs > 0 {
		for _, name := range []string{
			"GOMAXPROCS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS",
		} {
			env = append(env, name+"="+strconv.Itoa(jobs))
		}
	}
	return env
}

// explainStart ends the process, and replaces go-plugin's guess by the cause.
func (r *process) explainStart(err, interruption error) error {
	defer r.end()
	if r.cmd == nil {
		return fmt.Errorf("cannot start: %w; check that it is a program for this system", err)
	}
	_, _ = r.output.Write([]byte(r.stray.String() + "\n"))
	if hang, ok := errors.AsType[*child.Hang](interruption); ok {
		return fmt.Errorf("did not start: it %w. If it is a plain script, declare it with script, not command%s",
			hang, child.Quote(r.output.String()))
	}
	switch version := r.version.Load(); {
	case version == nil:
		return r.explainDeath("before the handshake with which an rvf plugin starts")
	case *version != strconv.Itoa(wire.Version):
		return fmt.Errorf("speaks protocol version %s, and this rvf speaks version %d; "+
			"build the plugin again with the SDK of this rvf", *version, wire.Version)
	}
	if status.Code(err) == codes.Unavailable {
		return r.explainDeath("at its start, when rvf connected to it")
	}
	return fmt.Errorf("failed at its start: %s%s", child.Clean(err.Error()), child.Quote(r.output.String()))
}
