package pluginhost

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"rvf/framework/host/config"
	"rvf/framework/internal/child"
	"rvf/framework/internal/options"
	"rvf/framework/internal/wire"
	"rvf/framework/result"
	"rvf/framework/sdk"
)

// Plugin is a reader, a distance or a reporter. Its process starts on the first
// call, serves the later ones, and is replaced after a failure. Goroutines may
// share it.
type Plugin struct {
	host        *Host
	name        string
	origin      string
	declaration config.Plugin
	builtin     bool
	// group is the process that a built-in reporter shares with the others.
	group *Plugin
	// linked is set for a built-in distance.
	linked sdk.Distance
	// knownKind is empty for an executable, which must be started to be asked.
	knownKind         string
	locate            func() (program, error)
	hash, fingerprint func() (string, error)
	code              *scriptCode

	describing sync.Mutex
	described  bool
	kind       string
	info       sdk.Info
	estimates  bool

	turns *semaphore.Weighted
	// hangs counts the calls in a row that ran out of the default time.
	hangs atomic.Int32

	starting    sync.Mutex
	process     *process
	startFailed error
}

func (h *Host) newPlugin(declaration config.Plugin, origin string) *Plugin {
	return &Plugin{
		host: h, name: declaration.Name, origin: origin, declaration: declaration,
		turns: semaphore.NewWeighted(allTurns),
	}
}

// Name is the name that users call the plugin by.
func (p *Plugin) Name() string { return p.name }

// Kind is "reader", "distance" or "reporter".
func (p *Plugin) Kind() string { return p.kind }

// Origin says where the plugin was found: "built in", "configuration", "plugin folder" or "PATH".
func (p *Plugin) Origin() string { return p.origin }

// Command returns the program and arguments of a plugin that is not built in.
func (p *Plugin) Command() []string {
	return p.declaration.Words()
}

// Info is what the plugin says of itself, under the name that users call it by.
func (p *Plugin) Info() sdk.Info { return p.info }

// Record identifies the plugin in a result.
func (p *Plugin) Record() result.Plugin {
	hash, _ := p.hash() // Describe has reported a failure, but for an rvf that may be run and not read
	return result.Plugin{Name: p.name, Kind: p.kind, Version: p.info.Version, Builtin: p.builtin, SHA256: hash}
}

// Fingerprint changes whenever the plugin's code or declaration does.
func (p *Plugin) Fingerprint() (string, error) {
	fingerprint, err := p.fingerprint()
	if err != nil {
		return "", fmt.Errorf("plugin %q: %w", p.name, err)
	}
	return fingerprint, nil
}

func (p *Plugin) isScript() bool { return len(p.declaration.Script) > 0 }

// Describe checks that the plugin can run, and asks an executable what it is.
// The look-ups by name and by file have done so already.
func (p *Plugin) Describe(ctx context.Context) error {
	p.describing.Lock()
	defer p.describing.Unlock()
	if p.described {
		return nil
	}
	if _, err := p.locate(); err != nil {
		return p.fault(err)
	}
	if _, err := p.hash(); err != nil {
		return p.fault(fmt.Errorf("cannot be read: %w", err))
	}
	if p.knownKind == "" {
		running, err := p.running(ctx)
		if err != nil {
			return err
		}
		if err := p.adopt(running.description); err != nil {
			return p.fault(fmt.Errorf("describes itself wrongly: %s; tell its author", child.Clean(err.Error())))
		}
	}
	p.described = true
	return nil
}

func (p *Plugin) adopt(description *wire.Description) error {
	if !slices.Contains([]string{wire.Reader, wire.Distance, wire.Reporter}, description.Kind) {
		return fmt.Errorf("%q is no kind of plugin", description.Kind)
	}
	var info sdk.Info
	if err := json.Unmarshal(description.Info, &info); err != nil {
		return err
	}
	if slices.Contains(info.Extensions, "") {
		return errors.New("one of its extensions is empty")
	}
	info.Name, info.Version = p.name, strings.ReplaceAll(child.Clean(info.Version), "\n", " ")
	p.kind, p.info, p.estimates = description.Kind, info, description.Estimates
	return nil
}

// Options validates given against the plugin's options and the host's extra
// ones, and adds the defaults. A script takes any.
func (p *Plugin) Options(given map[string]any, extra ...sdk.Option) (resolved sdk.Options, err error) {
	if p.isScript() {
		resolved, err = options.Any(given)
		err = cmp.Or(err, p.checkScriptOptions(given))
	} else {
		resolved, err = options.Resolve(slices.Concat(p.info.Options, extra), given)
	}
	if err != nil {
		return nil, fmt.Errorf("%s %q: %s", p.kind, p.name, child.Clean(err.Error()))
	}
	return resolved, nil
}

func (p *Plugin) encode(o sdk.Options) ([]byte, error) { return json.Marshal(p.resolvePaths(o)) }

// resolvePaths makes the paths among the options absolute.
func (p *Plugin) resolvePaths(o sdk.Options) sdk.Options {
	resolved := sdk.Options{}
	maps.Copy(resolved, o)
	for _, option := range p.info.Options {
		if path := o.String(option.Name); option.Type == sdk.File && path != "" {
			resolved[option.Name] = p.host.cfg.Resolve(path)
		}
	}
	return resolved
}

// Fault is a crash, a hang or a wrong reply, unlike an error that a plugin returns.
type Fault struct {
	Plugin string
	// Cause reads as the rest of a sentence.
	Cause error
}

func (f *Fault) Error() string { return fmt.Sprintf("plugin %q %v", f.Plugin, f.Cause) }

func (p *Plugin) fault(cause error) error { return &Fault{Plugin: p.name, Cause: cause} }
