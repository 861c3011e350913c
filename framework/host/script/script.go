// Package script is the bridge that makes a distance of a plain script in any
// language. The two exchange files in a private folder.
package script

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"rvf/framework/host/config"
	"rvf/framework/host/pluginhost"
	"rvf/framework/internal/child"
	"rvf/framework/sdk"
)

// maxVariable keeps a long option from making the environment too large to start a script.
const maxVariable = 16 << 10

// Bridge turns declarations into distances.
type Bridge struct{}

// Info implements sdk.Plugin.
func (Bridge) Info() sdk.Info { return sdk.Info{Name: "script", Version: sdk.Version} }

// Declare implements pluginhost.Bridge.
func (Bridge) Declare(declaration config.Plugin, correction string) sdk.Distance {
	return distance{declaration, correction}
}

type distance struct {
	config.Plugin
	correction string
}

func (d distance) Info() sdk.Info {
	return sdk.Info{
		Name:    d.Name,
		Version: d.Version,
		Summary: "The script " + strings.Join(d.Script, " "),
		Needs: sdk.Needs{
			Connected: slices.Contains(d.Needs, "connected"),
			Direction: slices.Contains(d.Needs, "direction"),
		},
		// Each call is a process with a folder of its own.
		Concurrent: true,
	}
}

func (d distance) Extract(ctx context.Context, g *sdk.Graph, options sdk.Options) (sdk.Geometry, error) {
	rejection, correction := options.String(pluginhost.RejectionOption), d.correction
	if rejection != "" {
		correction = options.String(pluginhost.CorrectionOption)
		delete(options, pluginhost.RejectionOption)
		delete(options, pluginhost.CorrectionOption)
	}
	dir, err := os.Getwd()
	if err != nil {
		return sdk.Geometry{}, err
	}
	folder, err := os.MkdirTemp("", "exchange-")
	if err != nil {
		return sdk.Geometry{}, err
	}
	defer os.RemoveAll(folder)
	if err := writeRequestAs(d.Exchange, folder, g, options); err != nil {
		return sdk.Geometry{}, fmt.Errorf("%w; set TMPDIR to a folder with room for the network as a matrix", err)
	}
	e := exchange{
		Script: d.Script, Dir: dir, Returns: d.Returns, Correction: correction,
		Names: g.Names, Weights: g.Weights, Options: options,
	}
	var output child.Tail
	var geometry sdk.Geometry
	err = e.run(ctx, folder, d.Timeout, io.MultiWriter(&output, os.Stderr))
	if err == nil {
		geometry, err = e.reply(folder)
	}
	if rejection != "" {
		err = errors.New(rejection)
	}
	if err == nil {
		return geometry, nil
	}
	var note string
	if d.KeepFailed != "" && ctx.Err() == nil {
		note = "\n" + e.keep(folder, e.resolve(d.KeepFailed), output.String())
	}
	return sdk.Geometry{}, fmt.Errorf("%w%s%s", err, child.Quote(output.String()), note)
}

// exchange is all that it takes to run a script on a folder, now or in a replay.
type exchange struct {
	Script     []string    `json:"script"`
	Dir        string      `json:"dir"`
	Returns    string      `json:"returns,omitempty"`
	Correction string      `json:"correction,omitempty"`
	Options    sdk.Options `json:"options"`
	Names      []string    `json:"names"`
	Weights    []float64   `json:"weights"`
}

func (e exchange) resolve(path string) string { return (&config.Config{Dir: e.Dir}).Resolve(path) }

func (e exchange) command(folder string, output io.Writer) *exec.Cmd {
	words := append(slices.Clone(e.Script), folder)
	for i, word := range words {
		if strings.HasPrefix(word, "~/") || i == 0 && filepath.Base(word) != word {
			words[i] = e.resolve(word)
		}
	}
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = e.Dir, output, output
	cmd.WaitDelay = 200 * time.Millisecond // for a process that the script leaves holding its output
	// Unbuffered, Python's prints come before its traceback and survive a kill.
	cmd.Env = append(cmd.Environ(), "PYTHONUNBUFFERED=1")
	for name, value := range e.Options {
		text, isText := value.(string)
		if !isText {
			encoded, _ := json.Marshal(value) // it came from JSON
			text = string(encoded)
		}
		if len(text) <= maxVariable {
			cmd.Env = append(cmd.Env, "RVF_OPTION_"+name+"="+text)
		}
	}
	return cmd
}

func (e exchange) run(ctx context.Context, folder string, limit time.Duration, output io.Writer) error {
	if limit == 0 {
		limit = math.MaxInt64 // the host's default applies
	}
	return wait(ctx, e.command(folder, output), limit)
}

func wait(ctx context.Context, cmd *exec.Cmd, limit time.Duration) error {
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("the script cannot start: %w; name its interpreter first, as [python3, FILE]", err)
	}
	ctx, cancel := child.Watch(ctx, cmd.Process.Pid, limit)
	defer cancel()
	defer context.AfterFunc(ctx, func() { _ = cmd.Process.Kill() })()
	err := cmd.Wait()
	if err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return nil
	}
	if hang, ok := errors.AsType[*child.Hang](context.Cause(ctx)); ok {
		return fmt.Errorf("the script %w; %s", hang, hang.Advice())
	}
	return fmt.Errorf("the script ended with %s", child.Ending(cmd.ProcessState))
}

// reply refuses a pipe or a device, whose reading might never end.
func (e exchange) reply(folder string) (sdk.Geometry, error) {
	for _, name := range replyFiles(folder) {
		info, err := os.Stat(filepath.Join(folder, name))
		if err == nil && !info.Mode().IsRegular() {
			return sdk.Geometry{}, fmt.Errorf("%s is not an ordinary file; write the matrix into one", name)
		}
	}
	return readReply(folder, len(e.Names), sdk.Form(e.Returns))
}
