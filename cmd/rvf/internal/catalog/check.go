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
func Check(
	ctx context.Context, w io.Writer, p *pluginhost.Plugin, use config.Distance, samples []string, largest int,
) error {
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
		return errors.New("a distance is checked on networks that rvf makes; " +
			"to try it on your own, use rvf compare or rvf run")
	default:
		if err := checkStart(ctx, p, options); err != nil {
			return err
		}
		outcomes = plugincheck.Distance{
			Needs: p.Info().Needs, Correction: use.Correction,
			Extract: func(ctx context.Context, g *sdk.Graph) (sdk.Geometry, error) {
				return p.Extract(ctx, g, options)
			},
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

// checkStart fails if a distance answers neither for an ordinary network nor for
// the smallest one. No network is then to blame.
func checkStart(ctx context.Context, p *pluginhost.Plugin, options sdk.Options) (err error) {
	for _, n := range []int{2, 5} {
		g := &sdk.Graph{}
		for i := range n {
			g.Names = append(g.Names, string(rune('a'+i)))
			g.Weights = append(g.Weights, 1/float64(n))
			for j := range i {
				g.Edges = append(g.Edges, sdk.Edge{From: int32(i), To: int32(j), Weight: float64(i + j)})
			}
		}
		_, err = p.Extract(ctx, g, options)
		if err == nil || ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return fmt.Errorf("the distance %q cannot start, or fails whatever the network. "+
		"Check that all it needs is installed.\n%w", p.Name(), err)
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
