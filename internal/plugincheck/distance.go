// Package plugincheck tries a plugin on the cases that runs will bring. It
// serves both `rvf plugin check` and the sdktest package.
package plugincheck

import (
	"context"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"rvf/framework/core/kernel"
	"rvf/framework/sdk"
)

// DefaultNodes is the size of the largest test network.
const DefaultNodes = 1000

// Verdict is how one case went.
type Verdict string

// The verdicts. Only Failed fails a check.
const (
	Passed  Verdict = "ok"
	Skipped Verdict = "skip"
	Caution Verdict = "note"
	Failed  Verdict = "FAIL"
)

// Outcome is the verdict on one case, with its reason.
type Outcome struct {
	Case    string
	Verdict Verdict
	Detail  string
}

// Distance is a distance under test, with its options applied.
type Distance struct {
	Needs      sdk.Needs
	Correction string
	Extract    func(context.Context, *sdk.Graph) (sdk.Geometry, error)
}

// Check tries networks of growing size, up to largest nodes or the first failure.
func (d Distance) Check(ctx context.Context, largest int) iter.Seq[Outcome] {
	return func(yield func(Outcome) bool) {
		for _, w := range networks(largest) {
			outcome := Outcome{Case: w.name, Verdict: Passed}
			if g := w.fit(d.Needs); g == nil {
				outcome.Verdict, outcome.Detail = Skipped, "the distance needs a connected network"
			} else if fault := d.try(ctx, g); fault != nil && w.rare {
				outcome.Verdict = Caution
				outcome.Detail = fault.err.Error() + "\nOnly uniform or given node weights keep such a node in a run."
			} else if fault != nil {
				g, fault = d.shrink(ctx, w, fault)
				outcome.Verdict, outcome.Detail = Failed, fmt.Sprintf("%v\n%s", fault.err, edgeList(g))
			}
			if !yield(outcome) || outcome.Verdict == Failed {
				return
			}
		}
	}
}

// violation is a property that a distance breaks.
type violation struct {
	property string
	err      error
}

func (d Distance) try(ctx context.Context, g *sdk.Graph) *violation {
	first, broken := d.kernel(ctx, g)
	if broken != nil {
		return broken
	}
	same := make([]int, g.Len())
	for i := range same {
		same[i] = i
	}
	shuffled := rand.New(rand.NewPCG(2, 2)).Perm(g.Len())
	if slices.IsSorted(shuffled) {
		slices.Reverse(shuffled)
	}
	for _, c := range []struct {
		position  []int
		tolerance float64
		property  string
		advice    string
	}{
		{same, 1e-10, "not repeatable", "in a second call; seed its random numbers, and keep no state between calls"},
		{shuffled, 1e-6, "dependent on the nodes' order",
			"when the nodes are listed in another order; let no position decide, not even a tie"},
	} {
		second, broken := d.kernel(ctx, relabel(g, c.position))
		if broken != nil {
			return broken
		}
		if i, j, a, b := widestGap(first, second, c.position, c.tolerance); i != j {
			return &violation{c.property, fmt.Errorf(
				"the distance is %s: the squared distance of %s and %s is %.10g, but %.10g %s",
				c.property, g.Names[i], g.Names[j], a, b, c.advice)}
		}
	}
	return nil
}

// kernel applies the checks of a run: shape, finite values, symmetry, the diagonal and the Euclidean property.
func (d Distance) kernel(ctx context.Context, g *sdk.Graph) (*kernel.Kernel, *violation) {
	own := &sdk.Graph{
		Names: slices.Clone(g.Names), Weights: slices.Clone(g.Weights),
		Edges: slices.Clone(g.Edges), Directed: g.Directed,
	}
	geometry, err := d.Extract(ctx, own)
	if err != nil {
		return nil, &violation{"call", err}
	}
	k, err := kernel.New(geometry, g, d.Correction)
	if err != nil {
		return nil, &violation{"matrix", err}
	}
	return k, nil
}

// widestGap returns the pair whose squared distances differ most, or i = j if
// none differs by more than tolerance times the largest.
func widestGap(first, second *kernel.Kernel, position []int, tolerance float64) (i, j int, a, b float64) {
	ratio := math.Exp(second.LogScale - first.LogScale)
	var largest, widest float64
	for p := range position {
		for q := range p {
			x, y := first.SquaredDistance(p, q), ratio*second.SquaredDistance(position[p], position[q])
			largest = max(largest, x)
			if gap := math.Abs(x - y); gap > widest {
				widest, i, j, a, b = gap, p, q, x, y
			}
		}
	}
	if widest <= tolerance*largest {
		return 0, 0, 0, 0
	}
	return i, j, a * math.Exp(first.LogScale), b * math.Exp(first.LogScale)
}

// shrink drops ever smaller runs of nodes for as long as the same property stays broken.
func (d Distance) shrink(ctx context.Context, w network, broken *violation) (*sdk.Graph, *violation) {
	deadline := time.Now().Add(15 * time.Second)
	for run := w.graph.Len() / 2; run > 0; run /= 2 {
		for end := w.graph.Len(); end >= run && ctx.Err() == nil && time.Now().Before(deadline); end -= run {
			keep := slices.Repeat([]bool{true}, w.graph.Len())
			clear(keep[end-run : end])
			smaller := w
			smaller.graph = w.graph.Induced(keep)
			if g := smaller.fit(d.Needs); g != nil {
				if again := d.try(ctx, g); again != nil && again.property == broken.property {
					w, broken = smaller, again
				}
			}
		}
	}
	return w.fit(d.Needs), broken
}
