// Package pluginhost finds plugins, runs each in a process of its own, and keeps
// their faults from hurting a run.
package pluginhost

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"rvf/framework/host/config"
	"rvf/framework/internal/wire"
	"rvf/framework/sdk"
	"rvf/internal/suggest"
)

// ErrUnknown is wrapped by the look-up of a name that nothing provides.
var ErrUnknown = errors.New("unknown")

// Host holds the plugins of one run. Goroutines may share it.
type Host struct {
	cfg       *config.Config
	log       zerolog.Logger
	baseLimit time.Duration
	// life ends on Close.
	life context.Context
	end  context.CancelFunc

	declared, builtin []*Plugin
	discovered        func() []*Plugin
	spareMemory       func() int64
	started           sync.Map // keyed by *Plugin
}

// New starts no process. The program must call ServeBuiltin with the same builtins.
func New(builtins []sdk.Plugin, cfg *config.Config, log zerolog.Logger) (*Host, error) {
	executable, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("cannot find rvf's own executable, which holds the built-in plugins: %w", err)
	}
	h := &Host{cfg: cfg, log: log, baseLimit: baseLimit}
	h.life, h.end = context.WithCancel(context.Background())
	self := newSelf(executable)
	var bridge Bridge
	for _, p := range builtins {
		if b, ok := p.(Bridge); ok {
			bridge = b
		} else {
			h.builtin = append(h.builtin, h.newBuiltin(p, self))
		}
	}
	group := h.newBuiltin(newReporterGroup(builtins), self)
	for _, p := range h.builtin {
		if p.kind == Reporter {
			p.group = group
		}
	}
	for _, declaration := range cfg.Plugins {
		switch {
		case len(declaration.Script) > 0 && bridge != nil:
			h.declared = append(h.declared, h.newScript(declaration, bridge, self))
		case len(declaration.Command) > 0:
			h.declared = append(h.declared, h.newCommand(declaration, "configuration"))
		default:
			return nil, fmt.Errorf("plugin %q cannot be run: give it a command", declaration.Name)
		}
	}
	h.spareMemory = sync.OnceValue(h.measureSpareMemory)
	h.discovered = sync.OnceValue(h.discover)
	return h, nil
}

// Reader finds a reader by name.
func (h *Host) Reader(ctx context.Context, name string) (*Plugin, error) {
	return h.find(ctx, wire.Reader, name)
}

// Distance finds a distance by name.
func (h *Host) Distance(ctx context.Context, name string) (*Plugin, error) {
	return h.find(ctx, wire.Distance, name)
}

// Reporter finds a reporter by name.
func (h *Host) Reporter(ctx context.Context, name string) (*Plugin, error) {
	return h.find(ctx, wire.Reporter, name)
}

// Plugins yields every plugin in order of precedence: declared, built in,
// discovered. Describe must succeed before any other use of one.
func (h *Host) Plugins(yield func(*Plugin) bool) {
	for _, p := range slices.Concat(h.declared, h.builtin) {
		if !yield(p) {
			return
		}
	}
	slices.Values(h.discovered())(yield)
}

func (h *Host) find(ctx context.Context, kind, name string) (*Plugin, error) {
	var others []string
	var namesake *Plugin
	for p := range h.Plugins {
		if p.name != name {
			if p.knownKind == kind || p.knownKind == "" {
				others = append(others, p.name)
			}
			continue
		}
		if p.knownKind == kind || p.knownKind == "" {
			if err := p.Describe(ctx); err != nil {
				return nil, err
			}
		}
		if p.Kind() == kind {
			return p, nil
		}
		namesake = p
	}
	// Another letter case will do, where it leaves no doubt.
	alike := slices.DeleteFunc(slices.Clone(others), func(other string) bool { return !strings.EqualFold(other, name) })
	if namesake == nil && len(slices.Compact(alike)) == 1 {
		return h.find(ctx, kind, alike[0])
	}
	hint := suggest.Hint(name, others)
	if namesake != nil {
		hint = fmt.Sprintf("that is a %s; %s", namesake.Kind(), hint)
	} else if config.IsProgram(name) || isSource(name) {
		hint = "to use a file, declare it under plugins in a configuration, as rvf plugin new shows"
	} else if suggest.Nearest(name, others) == "" {
		hint += fmt.Sprintf(". To add one, declare it under plugins in a configuration, or put %s%s on PATH",
			config.ExecutablePrefix, name)
	}
	return nil, fmt.Errorf("%w %s %q: %s", ErrUnknown, kind, name, hint)
}

// Close ends every process and removes its files. Calls under way fail.
func (h *Host) Close() {
	h.end()
	var wait sync.WaitGroup
	h.started.Range(func(p, _ any) bool {
		wait.Go(p.(*Plugin).Stop)
		return true
	})
	wait.Wait()
}

// Dismiss ends, in the background, the plugins of a kind whose work is done, so
// that their memory is free for what follows. A later call starts one again.
func (h *Host) Dismiss(kind string) {
	h.started.Range(func(p, _ any) bool {
		go p.(*Plugin).dismiss(kind)
		return true
	})
}

func (p *Plugin) dismiss(kind string) {
	p.describing.Lock() // an executable has no kind until it is described
	isDone := p.kind == kind
	p.describing.Unlock()
	if isDone {
		p.Stop()
	}
}
