package narrative

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/result"
	"rvf/internal/english"
)

// lowMeanRV is the mean RV of the pairs below which the versions are said to have little in common.
const lowMeanRV = 0.1

type consensusRow = entry[result.Consensus]

// ConsensusUnder returns the consensus under a distance, or nil.
func (s *Study) ConsensusUnder(label string) *result.Consensus {
	// A shard does not know the versions' likeness yet.
	return find(s.Consensus, func(c result.Consensus) bool { return c.Label == label && len(c.RV) > 0 })
}

func (s *Study) consensusSection(label string) []Section {
	c := s.ConsensusUnder(label)
	if c == nil {
		return nil
	}
	versions := entriesOf(c, len(c.Networks))
	slices.SortStableFunc(versions, func(p, q consensusRow) int { return cmp.Compare(c.RV[q.k], c.RV[p.k]) })
	nodes := entriesOf(c, len(c.Nodes))
	sentences := said(sharedCast(c), littleInCommon(c), s.typicalVersions(versions))
	if total := floats.Sum(c.Variation); total > 0 {
		varying := listOf(atMost(studyNames, nodes), func(node consensusRow) string {
			return withShare(c.Nodes[node.k], c.Variation[node.k]/total)
		})
		sentences = append(sentences, "The largest shares of the variation belong to "+varying+".")
	}
	if len(versions) > studyRows {
		versions = slices.Delete(versions, studyRows/2, len(versions)-studyRows/2)
	}
	// Each of V orthogonal unit kernels has the cosine 1/√V with their mean.
	unrelated := result.Number(1 / math.Sqrt(float64(len(c.Networks))))
	return []Section{{
		Key: ConsensusSection, Title: "What the versions have in common", Label: label, Sentences: sentences,
		Tables: []Table{
			Tabulate(versions, s.likenessFields()...).Titled("consensus-versions",
				"The most and least typical versions",
				"Each version's RV with the consensus, which is the average of all the versions. "+
					"Versions with nothing in common would each have "+Decimal(unrelated)+"."),
			Tabulate(atMost(studyRows, nodes), variationFields()...).Titled("consensus-nodes",
				"The nodes that vary most",
				"A node varies where its prominence or its company differs from version to version."),
		},
	}}
}

// sharedCast names the most prominent of the nodes that more than half of the versions have.
func sharedCast(c *result.Consensus) string {
	versions, inAll := len(c.Networks), 0
	var common []int
	for i, presence := range c.Presence {
		if 2*presence > versions {
			common = append(common, i)
		}
		if presence == versions {
			inAll++
		}
	}
	slices.SortStableFunc(common, func(i, j int) int { return cmp.Compare(c.Weights[j], c.Weights[i]) })
	nodes := english.Count(len(c.Nodes), "node")
	switch {
	case inAll == len(c.Nodes):
		return fmt.Sprintf("All %s versions have the same %s.", english.Integer(versions), nodes)
	case len(common) == 0:
		return fmt.Sprintf("None of the %s is in more than half of the %s versions.", nodes, english.Integer(versions))
	}
	leading := listOf(atMost(studyNames, common), func(i int) string {
		if c.Presence[i] == versions {
			return c.Nodes[i]
		}
		return fmt.Sprintf("%s (in %s)", c.Nodes[i], english.Integer(c.Presence[i]))
	})
	if len(common) > studyNames {
		leading = "above all " + leading
	}
	verb := "are"
	if len(common) == 1 {
		verb = "is"
	}
	return fmt.Sprintf("Of the %s, %s %s in most versions: %s.", nodes, english.Integer(len(common)), verb, leading)
}

// littleInCommon warns where the consensus says little.
func littleInCommon(c *result.Consensus) string {
	// The mean likeness is ‖K̄‖, and ‖K̄‖² is the mean of the table of RVs with its diagonal.
	versions, norm := result.Number(len(c.RV)), result.Number(0)
	for _, rv := range c.RV {
		norm += rv / versions
	}
	meanRV := (versions*norm*norm - 1) / (versions - 1)
	if meanRV >= lowMeanRV {
		return ""
	}
	return fmt.Sprintf("The versions have little in common: the mean RV of a pair is %s.", Decimal(meanRV))
}

// typicalVersions takes the versions by falling likeness.
func (s *Study) typicalVersions(versions []consensusRow) string {
	c, most, least := versions[0].of, versions[0].k, versions[len(versions)-1].k
	if Decimal(c.RV[most]) == Decimal(c.RV[least]) {
		return fmt.Sprintf("Each version has an RV of %s with their average, the consensus.", Decimal(c.RV[most]))
	}
	return fmt.Sprintf("The version most like their average, the consensus, is %s (RV %s), and the least is %s (%s).",
		s.Name(c.Networks[most]), Decimal(c.RV[most]), s.Name(c.Networks[least]), Decimal(c.RV[least]))
}

func (s *Study) likenessFields() []Field[consensusRow] {
	return []Field[consensusRow]{
		labelField(func(r consensusRow) string { return r.of.Label }),
		VersionNames(s, "version", func(r consensusRow) string { return r.of.Networks[r.k] }).As("network"),
		Numbers("RV with the consensus", Decimal, func(r consensusRow) result.Number { return r.of.RV[r.k] }).As("rv"),
	}
}

func variationFields() []Field[consensusRow] {
	exact := func(key string, of func(consensusRow) float64) Field[consensusRow] {
		return Numbers("", Decimal, func(r consensusRow) result.Number { return result.Number(of(r)) }).As(key)
	}
	return []Field[consensusRow]{
		labelField(func(r consensusRow) string { return r.of.Label }),
		NodeNames("node", func(r consensusRow) string { return r.of.Nodes[r.k] }).As("node"),
		shareField("share of the variation", func(r consensusRow) float64 {
			return r.of.Variation[r.k] / floats.Sum(r.of.Variation)
		}),
		exact("variation", func(r consensusRow) float64 { return r.of.Variation[r.k] }),
		Counts("versions", func(r consensusRow) int { return r.of.Presence[r.k] }).As("versions").
			Explained("The number of versions that have the node."),
		shareField("mean weight", func(r consensusRow) float64 { return r.of.Weights[r.k] }).As("mean_weight"),
		exact("axis_1", func(r consensusRow) float64 { return r.of.Map[r.k][0] }),
		exact("axis_2", func(r consensusRow) float64 { return r.of.Map[r.k][1] }),
	}
}

func (s *Study) consensusData() []Data {
	if len(s.Consensus) == 0 {
		return nil
	}
	versions := entries(s.Consensus, func(c *result.Consensus) int { return len(c.RV) })
	nodes := entries(s.Consensus, func(c *result.Consensus) int { return len(c.Nodes) })
	return []Data{
		Stream("consensus_versions", versions, s.likenessFields()...),
		Stream("consensus_nodes", nodes, variationFields()...),
	}
}
