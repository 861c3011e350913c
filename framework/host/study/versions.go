package study

import (
	"iter"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/core/corpus"
	"rvf/framework/internal/steps"
	"rvf/framework/result"
)

// Add studies the versions under one distance. It expects those of the given networks, in that order, each
// with its kernel held until the next but one. Where some do not come, it starts again with the others,
// because the tests' contrasts depend on which versions there are.
func (p *Plan) Add(out *result.Studies, measure result.Measure, networks []string, versions iter.Seq[*steps.Version]) {
	for len(networks) > 0 {
		pass := p.newPass(measure, networks)
		var seen []string
		for v := range versions {
			pass.add(v)
			seen = append(seen, v.Name())
		}
		complete := len(seen) == len(networks)
		if complete {
			pass.report(out)
		}
		pass.release()
		if complete {
			return
		}
		networks = seen
	}
}

// pass is one walk through the versions under one distance.
type pass struct {
	measure  result.Measure
	networks []string
	nodes    *union
	tests    []result.TraitTest
	// The contrasts of test k are those from bounds[k] up to bounds[k+1].
	bounds []int
	// blend and follower are nil where there is to be no consensus or no series.
	blend    *corpus.Blend
	follower *follower
}

func (p *Plan) newPass(measure result.Measure, networks []string) *pass {
	s := &pass{measure: measure, networks: networks, nodes: p.nodes, tests: slices.Clone(p.tests), bounds: []int{0}}
	var contrasts [][]float64
	for k := range s.tests {
		s.tests[k].Measure, s.tests[k].Networks = measure, networks
		// Complete says why a test has no model.
		if m, err := newModel(&s.tests[k], p.versions); err == nil {
			contrasts = append(contrasts, m.Effect...)
		}
		s.bounds = append(s.bounds, len(contrasts))
	}
	if p.consensus && len(networks) >= fewestVersions {
		s.blend = corpus.NewBlend(len(p.nodes.names), len(networks), contrasts)
	}
	if p.series && len(networks) >= fewestVersions {
		s.follower = &follower{nodes: p.nodes}
	}
	return s
}

func (s *pass) add(v *steps.Version) {
	if s.blend != nil {
		s.blend.Add(v.Held.Kernel, v.IDs)
	}
	if s.follower != nil {
		s.follower.add(v)
	}
}

func (s *pass) report(out *result.Studies) {
	if s.blend != nil {
		consensus := describeConsensus(s.blend, s.nodes, s.networks)
		consensus.Measure = s.measure
		out.Consensus = append(out.Consensus, consensus)
		total := s.blend.Variation()
		floats.Scale(float64(len(s.networks)), total)
		for k := range s.tests {
			s.tests[k].Nodes = effectNodes(s.blend.Effect(s.bounds[k], s.bounds[k+1]), total, s.nodes)
		}
	}
	if s.follower != nil {
		series := s.follower.series(s.networks)
		series.Measure = s.measure
		out.Series = append(out.Series, series)
	}
	out.Tests = append(out.Tests, s.tests...)
}

func (s *pass) release() {
	if s.blend != nil {
		s.blend.Release()
	}
}
