package pluginhost

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"rvf/framework/host/config"
	"rvf/framework/sdk"
	"rvf/internal/digest"
)

const (
	// serveFlag, followed by KIND/NAME, makes the executable a built-in plugin.
	serveFlag      = "--serve-plugin="
	scriptVariable = "RVF_SCRIPT"
	// headBytes covers Go's build ID, which is a hash of the whole program.
	headBytes = 64 << 10
)

// Bridge is the built-in plugin that makes a distance of a declared script.
type Bridge interface {
	sdk.Plugin
	// Declare returns the distance. It runs in the configuration's folder.
	// The correction is recorded with a failed exchange, for its replay.
	Declare(script config.Plugin, correction string) sdk.Distance
}

// scriptSettings carries a declaration to the bridge, with the fields that a
// configuration's JSON leaves out.
type scriptSettings struct {
	Declaration config.Plugin
	Timeout     time.Duration
	KeepFailed  string
	Correction  string
}

// ServeBuiltin comes first in main, or in TestMain. It returns at once unless
// a Host has started this process as one of its built-in plugins.
func ServeBuiltin(builtins []sdk.Plugin) {
	if len(os.Args) != 2 || !strings.HasPrefix(os.Args[1], serveFlag) {
		return
	}
	for _, p := range append(slices.Clip(builtins), newReporterGroup(builtins)) {
		if os.Args[1] != serveArgument(p) {
			continue
		}
		if bridge, ok := p.(Bridge); ok {
			var settings scriptSettings
			if json.Unmarshal([]byte(os.Getenv(scriptVariable)), &settings) != nil {
				break
			}
			settings.Declaration.Timeout, settings.Declaration.KeepFailed = settings.Timeout, settings.KeepFailed
			p = bridge.Declare(settings.Declaration, settings.Correction)
		}
		sdk.Serve(p)
		os.Exit(0)
	}
	_, _ = fmt.Fprintf(os.Stderr, "this executable cannot %s\n", os.Args[1])
	os.Exit(2)
}

func serveArgument(p sdk.Plugin) string { return serveFlag + sdk.Kind(p) + "/" + p.Info().Name }

// self is the running executable, whose hashes all built-in plugins share.
type self struct {
	path        string
	head, whole func() (string, error)
}

func newSelf(path string) *self {
	return &self{
		path:  path,
		head:  sync.OnceValues(func() (string, error) { return hashHead(path) }),
		whole: sync.OnceValues(func() (string, error) { return digest.File(path) }),
	}
}

func hashHead(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return digest.Of(io.LimitReader(file, headBytes))
}

// program keeps os.Args[0], by which a multi-call executable knows its part.
func (s *self) program(p sdk.Plugin) program {
	return program{path: s.path, args: []string{os.Args[0], serveArgument(p)}, ours: true}
}

func (h *Host) newBuiltin(builtin sdk.Plugin, self *self) *Plugin {
	info := builtin.Info()
	p := h.newPlugin(config.Plugin{Name: info.Name}, "built in")
	p.builtin, p.described = true, true
	p.linked, _ = builtin.(sdk.Distance)
	p.knownKind, p.kind, p.info = sdk.Kind(builtin), sdk.Kind(builtin), info
	_, p.estimates = builtin.(sdk.Estimator)
	p.locate = func() (program, error) { return self.program(builtin), nil }
	p.hash = self.head
	p.fingerprint = func() (string, error) {
		whole, err := self.whole()
		return hashText(serveArgument(builtin), whole), err
	}
	return p
}

func (h *Host) newScript(declaration config.Plugin, bridge Bridge, self *self) *Plugin {
	p := h.newCommand(declaration, "configuration")
	var correction string
	for _, use := range h.cfg.Distances {
		if strings.EqualFold(use.Plugin, declaration.Name) {
			correction = max(correction, use.Correction)
		}
	}
	distance := bridge.Declare(declaration, correction)
	p.knownKind, p.kind, p.info = sdk.Kind(distance), sdk.Kind(distance), distance.Info()
	_, p.estimates = distance.(sdk.Estimator)
	locateScript, fingerprintScript := p.locate, p.fingerprint
	p.locate = func() (program, error) {
		if _, err := locateScript(); err != nil {
			return program{}, err
		}
		settings, err := json.Marshal(scriptSettings{
			declaration, declaration.Timeout, declaration.KeepFailed, correction,
		})
		run := self.program(bridge)
		run.env = []string{scriptVariable + "=" + string(settings)}
		return run, err
	}
	p.fingerprint = sync.OnceValues(func() (string, error) {
		whole, err := self.whole()
		if err != nil {
			return "", err
		}
		script, err := fingerprintScript()
		return hashText(whole, script), err
	})
	return p
}
