package study

import (
	"fmt"
	"os"

	"rvf/framework/core/corpus"
	"rvf/framework/host/config"
	"rvf/framework/read/input"
	"rvf/framework/read/textfile"
	"rvf/framework/result"
	"rvf/internal/english"
)

// What is studied by default depends on the input alone, so that it is the same on every machine and shard.
const (
	defaultPermutations = 999
	// A consensus is a full matrix on the nodes of all versions together: 36 MB at mostConsensusNodes.
	mostConsensusNodes = 3000
	// mostConsensusInput bounds the bytes of the networks' files, which the first shard must all read for it.
	mostConsensusInput = 256 << 20
	// mostEffectBytes bounds the matrices from which the nodes that carry the effects of traits are found.
	mostEffectBytes = 512 << 20
	// mostDefaultSeries bounds the versions of a series that compare: consecutive did not ask for.
	mostDefaultSeries = 30
)

// Plan says which studies of many versions an experiment gets.
type Plan struct {
	versions *result.Versions
	// tests lack their distance and their networks.
	tests []result.TraitTest
	// contrasts counts the degrees of freedom of all the tests.
	contrasts int
	nodes     *union

	consecutive       bool
	consensus, series bool
	notStudied        []string
}

// NewPlan reads the table of versions, and finds every fault of the tests that needs no network.
func NewPlan(cfg *config.Config) (*Plan, error) {
	many := len(cfg.Networks) >= fewestVersions
	p := &Plan{consecutive: cfg.Compare.Consecutive, consensus: many && cfg.Compare == config.Compare{}}
	// Subjects in groups have no order.
	mayBeSeries := p.consensus && len(cfg.Networks) <= mostDefaultSeries && len(cfg.Tests) == 0
	p.series = mayBeSeries || many && p.consecutive
	if cfg.Versions.Path != "" {
		if err := p.readTests(cfg); err != nil {
			return nil, textfile.Locate(cfg.Versions.Path, err)
		}
	}
	if p.consensus && len(p.tests) == 0 && inputBytes(cfg) > mostConsensusInput {
		p.leaveOutConsensus(fmt.Sprintf("the networks' files hold more than %d MB", mostConsensusInput>>20))
	}
	return p, nil
}

func (p *Plan) readTests(cfg *config.Config) error {
	versions, tests, err := readVersions(cfg)
	if err != nil {
		return err
	}
	p.versions = versions
	for _, asked := range tests {
		test := result.Undefined[result.TraitTest]()
		test.By, test.Adjust, test.Within = asked.By, asked.Adjust, asked.Within
		test.Networks, test.Seed, test.Permutations = versions.Networks, cfg.Seed, defaultPermutations
		if cfg.Permutations != nil {
			test.Permutations = *cfg.Permutations
		}
		m, err := newModel(&test, versions)
		if err != nil {
			return err
		}
		p.tests = append(p.tests, test)
		p.contrasts += len(m.Effect)
	}
	return nil
}

// inputBytes skips a file that cannot be found. Reading it reports that.
func inputBytes(cfg *config.Config) (bytes int64) {
	for _, network := range cfg.Networks {
		if info, err := os.Stat(cfg.Resolve(network.Path)); err == nil {
			bytes += info.Size()
		}
	}
	return bytes
}

func (p *Plan) leaveOutConsensus(reason string) {
	p.consensus, p.series = false, false
	missing := "There is no consensus"
	if len(p.tests) > 0 {
		missing += ", and the nodes that carry the effects of traits are not listed"
	}
	p.notStudied = append(p.notStudied, missing+", because "+reason+".")
}

// NeedsVersions reports whether the plan needs every network, and its kernels.
func (p *Plan) NeedsVersions() bool { return p.consensus || p.series || len(p.tests) > 0 }

// Fit leaves out what is too large for the networks, once they are read. A network is nil where that failed.
func (p *Plan) Fit(networks []*input.Network) {
	if !p.NeedsVersions() {
		return
	}
	p.nodes = newUnion(networks)
	nodes := len(p.nodes.names)
	fits := nodes <= mostConsensusNodes
	if len(p.tests) > 0 {
		fits = corpus.BlendBytes(nodes, p.contrasts) <= mostEffectBytes
	}
	if p.consensus && !fits {
		p.leaveOutConsensus(fmt.Sprintf("the versions together have %s; to keep fewer, set cast: {top: N}",
			english.Count(nodes, "node")))
	}
}

// Bytes returns the memory that the studies hold beside the kernels, once the plan is fitted.
func (p *Plan) Bytes(networks []*input.Network) (bytes int64) {
	if p.consensus {
		bytes += corpus.BlendBytes(len(p.nodes.names), p.contrasts)
	}
	if len(p.tests) > 0 {
		const tables = 5 // of RVs, their residuals and the projectors
		bytes += tables * 8 * int64(len(networks)) * int64(len(networks))
	}
	for _, network := range networks {
		if p.series && network != nil {
			const perNode = 2 * 12 // its place and its share in two steps
			bytes += perNode * int64(network.Graph.Len())
		}
	}
	return bytes
}

// Start returns the studies before any distance is added.
func (p *Plan) Start() result.Studies {
	return result.Studies{Versions: p.versions, NotStudied: p.notStudied}
}
