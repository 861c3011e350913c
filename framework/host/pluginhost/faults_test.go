package pluginhost_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"rvf/framework/host/config"
	"rvf/framework/host/pluginhost"
	"rvf/framework/sdk"
)

func TestFaultsAtStart(t *testing.T) {
	for role, words := range map[string][]string{
		"crash":         {"exit status 7", "no licence file"},
		"panic":         {"panic: bad start", "actors_test.go:"},
		"no-plugin":     {"before the handshake", "usage: something else"},
		"chatter":       {"before the handshake"},
		"sleep":         {"did not start", "within 1s"},
		"other-version": {"protocol version 99", "version 1"},
		"no-socket":     {"when rvf connected"},
		"tcp":           {"other users could reach"},
		"no-kind":       {"no Read, Extract or Report method"},
		"bad-info":      {"describes itself wrongly"},
	} {
		t.Run(role, func(t *testing.T) {
			t.Parallel()
			declaration := actor(t, role)
			if role == "sleep" {
				declaration.Timeout = time.Second
			}
			_, err := declare(t, declaration).Distance(t.Context(), "mine")
			wantError(t, err, append(words, `plugin "mine"`)...)
			if errors.Is(err, pluginhost.ErrUnknown) {
				t.Error("a plugin that fails is not unknown")
			}
		})
	}
}

func TestPrintBeforeHandshake(t *testing.T) {
	var log bytes.Buffer
	host := newHost(t, config.Config{Plugins: []config.Plugin{actor(t, "print-first")}}, &log)
	_, err := distance(t, host, "mine").Extract(t.Context(), path(3), nil)
	check(t, err)
	wantError(t, errors.New(log.String()), "mine", "before its handshake", "loading the model", "please wait...")
}

func TestFaultsInACall(t *testing.T) {
	for fault, words := range map[string][]string{
		"exit":            {"exit status 3", "the kettle is broken"},
		"panic":           {"panic: runtime error: index out of range", "fixture_test.go:"},
		"panic-elsewhere": {"panic: lost in a thread", "fixture_test.go:"},
		"refuse":          {"too sad"},
		"hang":            {"within 2s", "raise its timeout", "thinking"},
		"small":           {"3×3 for a network of 4 nodes"},
		"no-form":         {`form ""`},
		"no-matrix":       {"without a Matrix"},
		"bad-cast":        {"cast weight"},
		"bad-scale":       {"NaN"},
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			declaration := actor(t, "well")
			if fault == "hang" {
				declaration.Timeout = 2 * time.Second
			}
			p := distance(t, declare(t, declaration), "mine")
			_, err := p.Extract(t.Context(), path(4), sdk.Options{"do": fault})
			wantError(t, err, append(words, `plugin "mine"`)...)
			_, err = p.Extract(t.Context(), path(4), nil)
			check(t, err)
		})
	}
}

func TestDefaultLimit(t *testing.T) {
	t.Parallel()
	host := declare(t, actor(t, "well"))
	host.SetBaseLimit(50 * time.Millisecond)
	p := distance(t, host, "mine")
	// A large network has minutes more.
	_, err := p.Extract(t.Context(), path(3000), sdk.Options{"do": "slow"})
	check(t, err)
	for _, words := range []string{"within 50ms", "within 50ms", "within 50ms", "given up after 3"} {
		_, err := p.Extract(t.Context(), path(2), sdk.Options{"do": "hang"})
		wantError(t, err, words)
	}
}

func TestHarmlessOddities(t *testing.T) {
	t.Parallel()
	_, err := distance(t, declare(t, actor(t, "well")), "mine").Extract(t.Context(), path(4),
		sdk.Options{"do": "flood"})
	check(t, err)
	_, err = distance(t, declare(t, actor(t, "unusual-chunks")), "mine").Extract(t.Context(), path(4), nil)
	check(t, err)
}

func TestWrongReplies(t *testing.T) {
	for role, words := range map[string]string{
		"huge":        "4294967296×4294967296 for a network of 4 nodes",
		"wide":        "over the limit",
		"short":       "less data",
		"silent":      "less data",
		"dies":        "exit status 9",
		"long":        "more data",
		"huge-header": "over the limit",
		"huge-chunk":  "larger than max",
	} {
		t.Run(role, func(t *testing.T) {
			t.Parallel()
			_, err := distance(t, declare(t, actor(t, role)), "mine").Extract(t.Context(), path(4), nil)
			wantError(t, err, `plugin "mine"`, words)
		})
	}
}

func TestWrongNetworks(t *testing.T) {
	host := declare(t, actor(t, "many-edges"))
	for _, c := range []struct{ reader, file, words string }{
		{"test", "no-node", `plugin "test" sent a wrong reply: edge 2 leads to no node`},
		{"test", "negative-node", "edge 1 leads to no node"},
		{"test", "short-column", "2 edges, but 1 entries in Lines"},
		{"test", "nothing", "neither a network nor an error"},
		{"mine", "any", "over the limit"},
	} {
		p, err := host.Reader(t.Context(), c.reader)
		check(t, err)
		_, err = p.Read(t.Context(), c.file, nil)
		wantError(t, err, c.words)
	}
}

func TestWrongFileNames(t *testing.T) {
	p, err := newHost(t, config.Config{}, io.Discard).Reporter(t.Context(), "test")
	check(t, err)
	for _, name := range []string{"../x", "/x", "a/../../x", `..\x`, ".", "a/", "a\x1b", "first", ""} {
		files, err := report(t, p, sdk.Options{"names": "first," + name, "copies": 1})
		wantError(t, err, "file")
		if len(files) > 1 || len(files) == 1 && !files["first"].closed {
			t.Errorf("%q: created %v", name, files)
		}
	}
}

// together makes the calls at once, and returns how many the plugin saw at most.
func together(t *testing.T, p *pluginhost.Plugin, actions ...string) (company float64, errs []error) {
	errs = make([]error, len(actions))
	geometries := make([]sdk.Geometry, len(actions))
	var wait sync.WaitGroup
	for i, action := range actions {
		wait.Go(func() {
			if action != "slow" {
				time.Sleep(100 * time.Millisecond)
			}
			geometries[i], errs[i] = p.Extract(t.Context(), path(2), sdk.Options{"do": action})
		})
	}
	wait.Wait()
	for _, geometry := range geometries {
		company = max(company, geometry.LogScale)
	}
	return company, errs
}

func TestCallsQueueOutsideTheirTimeout(t *testing.T) {
	t.Parallel()
	declaration := actor(t, "well")
	declaration.Timeout = 2 * time.Second // less than eight slow calls take
	company, errs := together(t, distance(t, declare(t, declaration), "mine"),
		strings.Fields(strings.Repeat("slow ", 8))...)
	check(t, errors.Join(errs...))
	if company != 1 {
		t.Errorf("%v calls ran at once", company)
	}
}

func TestInnocentCallsAreRepeated(t *testing.T) {
	t.Parallel()
	p := distance(t, declare(t, actor(t, "concurrent")), "mine")
	if company, _ := together(t, p, "slow", "slow", "slow"); company < 2 {
		t.Error("calls did not run at once")
	}
	for _, fault := range []string{"exit", "panic"} {
		_, errs := together(t, p, fault, "slow", "slow")
		wantError(t, errs[0], "mine")
		check(t, errors.Join(errs[1:]...))
	}
}

func TestCancelAndClose(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if _, err := declare(t, actor(t, "sleep")).Distance(ctx, "mine"); !errors.Is(err, ctx.Err()) {
		t.Errorf("a cancelled start gave %v", err)
	}
	host := declare(t, actor(t, "well"))
	p := distance(t, host, "mine")
	time.AfterFunc(100*time.Millisecond, host.Close)
	for range 2 {
		_, err := p.Extract(t.Context(), path(2), sdk.Options{"do": "hang"})
		wantError(t, err, "was ended")
	}
}
