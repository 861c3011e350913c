package catalog

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"rvf/framework/host/config"
	"rvf/framework/host/pluginhost"
	"rvf/framework/sdk"
	"rvf/internal/plugincheck"
)

// Check tries a plugin and writes a line for each case. Samples are absolute
// paths: network files for a reader, results for a reporter. A distance's
// networks have up to largest nodes.
func Check(ctx context.Context, w io.Writer, p *pluginhost.Plugin, use config.Distance, samples []string, largest int) error {
	options, err := p.Options(use.Options)
	if err != nil {
		return err
	}
	var outcomes iter.Seq[plugincheck.Outcome]
	switch {
	case p.Kind() == pluginhost.Reader:
		outcomes = checkReader(ctx, p, options, samples)
	case p.Kind() == pluginhost.Reporter:
		outcomes = checkReporter(ctx, p, options, samples)
	case len(samples) > 0:
		return errors.New("a distance is checked on networks that rvf makes; to try it on your own, use rvf compare or rvf run")
	default:
		outcomes = plugincheck.Distance{
			Needs: p.Info().Needs, Correction: use.Correction,
			Extract: func(ctx context.Context, g *sdk.Graph) (sdk.Geometry, error) { return p.Extract(ctx, g, options) },
		}.Check(ctx, largest)
	}
	failed := false
	for outcome := range outcomes {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		line := fmt.Sprintf("%-4s  %s", outcome.Verdict, outcome.Case)
		if outcome.Detail != "" {
			line += ": " + strings.ReplaceAll(outcome.Detail, "\n", "\n      ")
		}
		if _, err := fmt.Fprintln(w, line); err != nil {
			return err
		}
		failed = failed || outcome.Verdict == plugincheck.Failed
	}
	if failed {
		return fmt.Errorf("the %s %q fails its checks", p.Kind(), p.Name())
	}
	_, err = fmt.Fprintf(w, "The %s %q passes.\n", p.Kind(), p.Name())
	return err
}

// ForSamples chooses among plugins of one name, as the reader and the reporter
// "csv": results are for the reporter, other files for the reader.
func ForSamples(namesakes []*pluginhost.Plugin, samples []string) []*pluginhost.Plugin {
	if len(namesakes) < 2 || len(samples) == 0 {
		return namesakes
	}
	return slices.DeleteFunc(namesakes, func(p *pluginhost.Plugin) bool {
		return (p.Kind() == pluginhost.Reporter) != strings.HasSuffix(samples[0], ".json")
	})
}
