package study

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"rvf/framework/core/kernel"
	"rvf/framework/host/config"
	"rvf/framework/internal/steps"
	"rvf/framework/read/input"
	"rvf/framework/result"
	"rvf/internal/oracle"
)

const unionSize = 12

// story is some versions whose casts differ, with their unit kernels on the union by the textbook's formulas.
type story struct {
	networks []*input.Network
	versions []*steps.Version
	kernels  []*mat.Dense
}

func nodeName(id int) string { return fmt.Sprintf("node %02d", id) }

func newStory(t *testing.T, count int) story {
	var s story
	random := rand.New(rand.NewPCG(1, 2))
	for v := range count {
		cast := random.Perm(unionSize)[:8+v%4]
		slices.Sort(cast)
		g := oracle.Random(len(cast), 15, false, random)
		network := &input.Network{Record: result.Network{Name: name(v)}}
		version := &steps.Version{Network: network, Prepared: &input.Prepared{Graph: g, Strengths: g.Weights}}
		for i, id := range cast {
			g.Names[i] = nodeName(id)
			version.IDs = append(version.IDs, int32(id))
		}
		network.Graph, network.Keys = *g, g.Names
		k, err := kernel.New(kernel.Geometry{Form: kernel.SquaredDistances, Matrix: oracle.Commute(g)}, g, "")
		if err != nil {
			t.Fatal(err)
		}
		version.Hold(k)
		own, padded := oracle.Kernel(g.Weights, oracle.Commute(g)), mat.NewDense(unionSize, unionSize, nil)
		for i, row := range cast {
			for j, column := range cast {
				padded.Set(row, column, own.At(i, j)/mat.Norm(own, 2))
			}
		}
		s.networks = append(s.networks, network)
		s.versions = append(s.versions, version)
		s.kernels = append(s.kernels, padded)
	}
	return s
}

// configuration names some networks, and a table of their traits if that is not empty.
func configuration(t *testing.T, networks int, traits string, tests ...config.Test) *config.Config {
	cfg := &config.Config{Dir: t.TempDir(), Tests: tests}
	for v := range networks {
		cfg.Networks = append(cfg.Networks, config.Network{Name: name(v), Path: "data/" + name(v) + ".csv"})
	}
	if traits != "" {
		cfg.Versions.Path = "traits.csv"
		if err := os.WriteFile(filepath.Join(cfg.Dir, "traits.csv"), []byte(traits), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return cfg
}

// study expects the versions of the given networks, and gets those that the story has.
func (s story) study(t *testing.T, cfg *config.Config, expected ...string) *result.Result {
	plan, err := NewPlan(cfg)
	if err != nil {
		t.Fatal(err)
	}
	plan.Fit(s.networks)
	rv := func(i, j int) float64 { return oracle.Inner(s.kernels[i], s.kernels[j]) }
	r := add(&result.Result{}, "d", len(s.kernels), rv)
	r.Studies = plan.Start()
	plan.Add(&r.Studies, result.Measure{Label: "d"}, expected, slices.Values(s.versions))
	Complete(r)
	return r
}

func meanOf(kernels ...*mat.Dense) *mat.Dense {
	return oracle.Matrix(unionSize, unionSize, func(i, j int) (mean float64) {
		for _, k := range kernels {
			mean += k.At(i, j) / float64(len(kernels))
		}
		return mean
	})
}

// gapOf returns Σ_j (a − b)²_ij for the node of that name.
func gapOf(node string, a, b *mat.Dense) float64 {
	i := idOf(node)
	return math.Pow(floats.Distance(a.RawRowView(i), b.RawRowView(i), 2), 2)
}

func idOf(node string) (id int) {
	for nodeName(id) != node {
		id++
	}
	return id
}

func TestTheConsensusAgainstItsDefinition(t *testing.T) {
	s := newStory(t, 5)
	c, mean := s.study(t, configuration(t, 5, ""), "v0", "v1", "v2", "v3", "v4").Consensus[0], meanOf(s.kernels...)
	for v, k := range s.kernels {
		near(t, "likeness", float64(c.RV[v]), oracle.Cosine(k, mean))
	}
	values, vectors := oracle.Spectrum(mean)
	for row, node := range c.Nodes {
		var variation float64
		for _, k := range s.kernels {
			variation += gapOf(node, k, mean) / 5
		}
		near(t, "variation", c.Variation[row], variation)
		for axis, x := range c.Map[row] {
			value, u := values[unionSize-1-axis], vectors.At(idOf(node), unionSize-1-axis)
			near(t, "f̄x²", c.Weights[row]*x*x, value*u*u)
			near(t, "share of the inertia", c.Explained[axis], value/mat.Trace(mean))
		}
	}
	near(t, "mean weights", floats.Sum(c.Weights), 1)
	isFalling := slices.IsSortedFunc(c.Variation, func(p, q float64) int { return cmp.Compare(q, p) })
	if len(c.Nodes) != unionSize || !isFalling {
		t.Errorf("the nodes %v have the variation %v", c.Nodes, c.Variation)
	}
}

func TestTheSeriesAgainstItsDefinition(t *testing.T) {
	s := newStory(t, 4)
	series := s.study(t, configuration(t, 4, ""), "v0", "v1", "v2", "v3").Series[0]
	for step := range 3 {
		var sum float64
		for _, node := range series.Nodes {
			near(t, "share", node.Shares[step], gapOf(node.Name, s.kernels[step], s.kernels[step+1])/2)
			if present := slices.Contains(s.networks[step].Keys, node.Name); present != (node.Weights[step] > 0) {
				t.Errorf("%s has the weight %v in version %d", node.Name, node.Weights[step], step)
			}
			sum += node.Shares[step]
		}
		near(t, "sum of the shares", sum, 1-oracle.Inner(s.kernels[step], s.kernels[step+1]))
		near(t, "change", series.Change[step], sum)
	}
}

const threeGroups = "network,group\nv0,a\nv1,b\nv2,c\nv3,a\nv4,b\nv5,c\n"

// Without adjustment, the effect is the sum of squares between the groups' mean kernels.
func TestTheNodesOfAnEffectAgainstItsDefinition(t *testing.T) {
	s := newStory(t, 6)
	cfg := configuration(t, 6, threeGroups, config.Test{By: "group"})
	test, mean := s.study(t, cfg, "v0", "v1", "v2", "v3", "v4", "v5").Tests[0], meanOf(s.kernels...)
	between, total := make([]float64, unionSize), make([]float64, unionSize)
	for row, node := range test.Nodes {
		for v, k := range s.kernels {
			between[row] += gapOf(node.Name, meanOf(k, s.kernels[(v+3)%6]), mean)
			total[row] += gapOf(node.Name, k, mean)
		}
	}
	for row, node := range test.Nodes {
		near(t, "share", node.Share, between[row]/floats.Sum(between))
		near(t, "the node's R²", node.RSquared, between[row]/total[row])
	}
	near(t, "R²", float64(test.RSquared), floats.Sum(between)/floats.Sum(total))
	near(t, "spread", float64(test.Groups[1].Spread), 1-oracle.Inner(s.kernels[1], s.kernels[4]))
}

func TestAVersionThatFailsLateIsLeftOut(t *testing.T) {
	s, cfg := newStory(t, 5), configuration(t, 6, threeGroups, config.Test{By: "group"})
	got := s.study(t, cfg, "v0", "v1", "v2", "v3", "v4", "v5")
	want := s.study(t, cfg, "v0", "v1", "v2", "v3", "v4")
	sameEffect := slices.Equal(got.Tests[0].Nodes, want.Tests[0].Nodes)
	if !reflect.DeepEqual(got.Consensus, want.Consensus) || !sameEffect {
		t.Errorf("got %v, want %v", got.Studies, want.Studies)
	}
}
