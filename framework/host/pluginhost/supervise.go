package pluginhost

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/rs/zerolog"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"rvf/framework/internal/child"
	"rvf/framework/internal/wire"
	"rvf/framework/sdk"
)

const (
	// baseLimit is the default time for a call on a small input. Large inputs add to it.
	baseLimit = 10 * time.Minute
	// maxHangs keeps a plugin that always hangs from taking baseLimit for each of a thousand networks.
	maxHangs = 3
	// allTurns is what a call takes to be alone.
	allTurns = 1 << 30
)

var errClosed = errors.New("was ended before it answered")

// call is one request, which may be made twice.
type call struct {
	// allowance is added to the default time limit.
	allowance time.Duration
	exchange  func(ctx context.Context, client wire.PluginClient) error
	// begun, if set, reports whether the call has had effects that forbid a second try.
	begun func() bool
}

// hostError is a failure on the host's side of a call, for which the plugin is not to blame.
type hostError struct{ error }

// Warm starts the process in the background. A failure shows at the first call.
func (p *Plugin) Warm() {
	go func() { _, _ = cmp.Or(p.group, p).running(p.host.life) }()
}

// Stop ends the process, which frees its memory. The next call starts another.
func (p *Plugin) Stop() {
	p.starting.Lock()
	defer p.starting.Unlock()
	if p.process != nil {
		p.process.end()
		p.process = nil
	}
}

// running returns a live process. A plugin that failed to start is not tried again.
func (p *Plugin) running(ctx context.Context) (*process, error) {
	p.host.started.Store(p, nil)
	p.starting.Lock()
	defer p.starting.Unlock()
	switch {
	case p.host.life.Err() != nil:
		return nil, p.fault(errClosed)
	case p.startFailed != nil:
		return nil, p.startFailed
	case p.process != nil && p.process.alive():
		return p.process, nil
	case p.process != nil:
		p.process.end()
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(p.host.life, cancel)()
	started, err := p.start(ctx)
	p.process = started
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		p.startFailed = p.fault(err)
	}
	return started, p.startFailed
}

// do makes a call. If the process dies and another call may be to blame, it
// makes it once more, alone.
func (p *Plugin) do(ctx context.Context, c call) error {
	began := time.Now()
	mayRetry, err := p.attempt(ctx, c, !p.info.Concurrent)
	if mayRetry && (c.begun == nil || !c.begun()) {
		p.host.log.Debug().Str("plugin", p.name).Msg("its process died; calling it again, alone")
		_, err = p.attempt(ctx, c, true)
	}
	zerolog.Ctx(ctx).Info().Str("plugin", p.name).Str("kind", p.kind).Dur("duration", time.Since(began)).
		Err(err).Msg("called")
	return err
}

func (p *Plugin) attempt(ctx context.Context, c call, alone bool) (mayRetry bool, err error) {
	turns := int64(1)
	if alone {
		turns = allTurns
	}
	if err := p.turns.Acquire(ctx, turns); err != nil {
		return false, err
	}
	defer p.turns.Release(turns)
	if p.hangs.Load() >= maxHangs {
		return false, p.fault(fmt.Errorf("was given up after %d calls in a row without an answer; %s",
			maxHangs, new(child.Hang).Advice()))
	}
	running, err := p.running(ctx)
	if err != nil {
		return false, err
	}
	running.calls.Add(1)
	watched, cancel := child.Watch(ctx, running.pid(), p.limit(c))
	defer cancel()
	err = c.exchange(watched, running.client)
	hang, hung := errors.AsType[*child.Hang](context.Cause(watched))
	local, isLocal := errors.AsType[hostError](err)
	reply, isStatus := status.FromError(err)
	switch {
	case err == nil:
		p.hangs.Store(0)
		return false, nil
	case isLocal:
		return false, local.error
	case isStatus && reply.Code() == codes.Unknown:
		p.hangs.Store(0)
		return false, p.refusal(reply)
	case ctx.Err() != nil:
		running.end() // it may be computing still
		return false, ctx.Err()
	case hung:
		running.end()
		if p.declaration.Timeout == 0 && !hang.Stopped {
			p.hangs.Add(1)
		}
		printed := child.Quote(running.output.String())
		return false, p.fault(fmt.Errorf("%w, so rvf ended it; %s%s", hang, hang.Advice(), printed))
	case p.host.life.Err() != nil:
		return false, p.fault(errClosed)
	case !running.alive() || reply.Code() == codes.Unavailable:
		mayRetry = running.calls.Load() > 1 || running.killed.Load()
		return mayRetry, p.fault(running.explainDeath("before it answered"))
	}
	running.end()
	if isStatus {
		return false, p.fault(fmt.Errorf("failed: %s", child.Clean(reply.Message())))
	}
	return false, p.fault(fmt.Errorf("sent a wrong reply: %s; fix the plugin", child.Clean(err.Error())))
}

func (p *Plugin) limit(c call) time.Duration {
	limit := p.host.baseLimit + c.allowance.Round(time.Minute)
	switch {
	case p.declaration.Timeout == 0:
		return limit
	case p.isScript():
		// The bridge times the script itself, so that it can show what that printed.
		return limit + p.declaration.Timeout
	}
	return p.declaration.Timeout
}

// refusal is an error that the plugin returned of its own accord. Those of
// built-in plugins are rvf's own words.
func (p *Plugin) refusal(reply *status.Status) error {
	message := child.Clean(reply.Message())
	if !p.builtin {
		message = fmt.Sprintf("plugin %q failed: %s", p.name, message)
	}
	for _, detail := range reply.Details() {
		if position, ok := detail.(*wire.Position); ok {
			return &sdk.Error{Line: int(position.Line), Message: message}
		}
	}
	return errors.New(message)
}
