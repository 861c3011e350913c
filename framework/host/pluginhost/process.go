package pluginhost

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-plugin"
	"github.com/rs/zerolog"

	"rvf/framework/internal/child"
	"rvf/framework/internal/wire"
)

const (
	// pipeGrace bounds the wait for output that a runaway grandchild holds open.
	pipeGrace = 200 * time.Millisecond
	// maxStray is what a plugin may print before its handshake.
	maxStray = 1 << 20
)

// handshakePattern finds go-plugin's first line, even after a print without a line end.
var handshakePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`1\|(\d+)\|(unix|tcp)\|.*\n`)
})

// process is one run of a plugin. It keeps the pipes to itself, and shows
// go-plugin only the handshake: go-plugin would wait for ever on a pipe that a
// grandchild holds, and on a process that is stopped.
type process struct {
	ours    bool
	log     zerolog.Logger
	folders []string

	cmd       *exec.Cmd
	killGroup func()
	killed    atomic.Bool
	// exited is closed once the process has been reaped and its output read.
	exited        chan struct{}
	output, stray child.Tail
	handshake     *io.PipeReader
	version       atomic.Pointer[string]

	manager     *plugin.Client
	client      wire.PluginClient
	description *wire.Description
	calls       atomic.Int64
	ending      sync.Once
}

func (r *process) launch(cmd *exec.Cmd) error {
	stdout, stdoutEnd, err := os.Pipe()
	if err != nil {
		return err
	}
	defer stdoutEnd.Close()
	stderr, stderrEnd, err := os.Pipe()
	if err != nil {
		_ = stdout.Close()
		return err
	}
	defer stderrEnd.Close()
	closePipes := func() { _, _ = stdout.Close(), stderr.Close() }
	cmd.Stdout, cmd.Stderr = stdoutEnd, stderrEnd
	r.killGroup, err = child.StartGroup(cmd, wire.LifelineVariable, r.ours)
	if err != nil {
		closePipes()
		return err
	}
	r.cmd = cmd
	var forward *io.PipeWriter
	r.handshake, forward = io.Pipe()
	var reading sync.WaitGroup
	reading.Go(func() { _, _ = io.Copy(&r.output, stderr) })
	reading.Go(func() {
		r.forwardHandshake(forward, stdout)
		_, _ = io.Copy(&r.output, stdout)
	})
	go func() {
		_ = cmd.Wait() // ProcessState says how it ended
		r.killGroup()
		grace := time.AfterFunc(pipeGrace, closePipes)
		reading.Wait()
		grace.Stop()
		closePipes()
		close(r.exited)
	}()
	return nil
}

func (r *process) forwardHandshake(forward *io.PipeWriter, stdout io.Reader) {
	defer forward.Close()
	lines := bufio.NewReader(io.LimitReader(stdout, maxStray))
	for {
		line, err := lines.ReadString('\n')
		if match := handshakePattern().FindStringSubmatch(line); match != nil {
			_, _ = r.stray.Write([]byte(strings.TrimSuffix(line, match[0])))
			r.version.Store(&match[1])
			_, _ = io.WriteString(forward, match[0])
			return
		}
		_, _ = r.stray.Write([]byte(line))
		if err != nil {
			return
		}
	}
}

func (r *process) pid() int { return r.cmd.Process.Pid }

func (r *process) alive() bool {
	select {
	case <-r.exited:
		return false
	default:
		return !r.killed.Load()
	}
}

func (r *process) kill() {
	r.killed.Store(true)
	r.killGroup()
}

// end kills the process and removes its files. A plugin holds nothing that a
// gentler end would save.
func (r *process) end() {
	r.ending.Do(func() {
		if r.cmd != nil {
			r.kill()
			_ = r.handshake.Close()
			<-r.exited
			go r.manager.Kill() // closes the connection, after syncing standard error to disk
		}
		for _, folder := range r.folders {
			if err := os.RemoveAll(folder); err != nil {
				r.log.Warn().Err(err).Msg("a temporary folder is left for you to remove")
			}
		}
	})
}

// explainDeath ends a process whose connection broke, and says how it died.
func (r *process) explainDeath(when string) error {
	select {
	case <-r.exited:
	case <-time.After(time.Second):
	}
	alive, killed := r.alive(), r.killed.Load()
	r.end()
	state := child.Ending(r.cmd.ProcessState)
	if alive {
		state = "it ran on without talking to rvf"
	} else if killed && !r.cmd.ProcessState.Exited() {
		state = "rvf ended it"
	}
	return fmt.Errorf("broke off %s (%s)%s", when, state, child.Quote(r.output.String()))
}

// launched is a process as go-plugin's runner.Runner.
type launched struct{ *process }

func (launched) Start(context.Context) error     { return nil }
func (launched) Diagnose(context.Context) string { return "" }
func (l launched) Stdout() io.ReadCloser         { return l.handshake }
func (launched) Stderr() io.ReadCloser           { return io.NopCloser(strings.NewReader("")) }
func (l launched) Name() string                  { return l.cmd.Path }
func (l launched) ID() string                    { return strconv.Itoa(l.pid()) }

// Kill leaves it to end, so that a dying process can finish saying why.
func (launched) Kill(context.Context) error { return nil }

func (l launched) Wait(context.Context) error {
	<-l.exited
	return nil
}

func (launched) PluginToHost(network, address string) (string, string, error) {
	if network != "unix" && runtime.GOOS != "windows" {
		return "", "", errors.New("it listens on a TCP port, which other users could reach; " +
			"it must use a socket in $" + plugin.EnvUnixSocketDir)
	}
	return network, address, nil
}

func (launched) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}
