package result

import "slices"

// Studies holds what concerns many versions, or the parts of two. Each list is ordered by distance.
// Of the shards of an experiment only the first has any, and its merge adds what needs every RV.
type Studies struct {
	Versions  *Versions   `json:"versions,omitempty"`
	Consensus []Consensus `json:"consensus,omitempty"`
	Series    []Series    `json:"series,omitempty"`
	Tests     []TraitTest `json:"tests,omitempty"`
	// Parts are ordered by pair.
	Parts []PartComparison `json:"parts,omitempty"`
	// NotStudied has a sentence for each of the above that was left out because of its size.
	NotStudied []string `json:"not_studied,omitempty"`
}

// Versions is what the experiment used of the table of traits.
type Versions struct {
	Input    Input    `json:"input"`
	Networks []string `json:"networks"`
	// Traits are the columns that a test names. The first one colours the figures.
	Traits []Trait `json:"traits"`
}

// Trait has a value for each of Versions.Networks. It is empty where the table has none.
type Trait struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
	// Numbers is set for a quantity, such as an age. Otherwise the values name groups.
	Numbers []Number `json:"numbers,omitempty"`
}

// Consensus is what three or more versions have in common: the mean K̄ of their unit kernels.
type Consensus struct {
	Measure
	// Networks are in the configuration's order, and RV is each one's likeness to the consensus.
	Networks []string `json:"networks"`
	RV       []Number `json:"rv"`
	// Nodes are ordered by falling variation, and the following lists have an entry for each.
	Nodes     []string  `json:"nodes"`
	Variation []float64 `json:"variation"`
	// Weights are the mean node weights, and Presence counts the versions that have the node.
	Weights  []float64 `json:"weights"`
	Presence []int     `json:"presence"`
	// Map holds the first two MDS coordinates, and Explained the axes' shares of the inertia.
	Map       [][2]float64 `json:"map"`
	Explained [2]float64   `json:"explained"`
}

// Series follows the nodes through the versions. Step k leads from Networks[k] to Networks[k+1].
type Series struct {
	Measure
	Networks []string `json:"networks"`
	// Change is 1 − RV for each step.
	Change []float64 `json:"change"`
	// Nodes are ordered by their falling share of all the change. A very large table keeps the leading rows.
	Nodes []SeriesNode `json:"nodes"`
	// NodeCount counts the nodes of all the versions, kept or not.
	NodeCount int `json:"node_count"`
}

// SeriesNode is one node's way through a series.
type SeriesNode struct {
	Name string `json:"name"`
	// Weights has the node's weight in each version, and 0 where it was not compared.
	Weights []float64 `json:"weights"`
	// Shares has the node's part of each step's 1 − RV.
	Shares []float64 `json:"shares"`
	// LeftOut indexes the versions that have the node, but lost it to a filter or to "components: largest".
	LeftOut []int `json:"left_out,omitempty"`
}

// TraitTest is the PERMANOVA of one trait under one distance.
type TraitTest struct {
	Measure
	By     string   `json:"by"`
	Adjust []string `json:"adjust,omitempty"`
	Within string   `json:"within,omitempty"`
	// Networks are the versions that were tested.
	Networks []string `json:"networks"`
	RSquared Number   `json:"r_squared"`
	F        Number   `json:"f"`
	// DF and ResidualDF are the degrees of freedom of F.
	DF           int    `json:"df"`
	ResidualDF   int    `json:"residual_df"`
	P            Number `json:"p"`
	Permutations int    `json:"permutations"`
	Seed         uint64 `json:"seed"`
	// Groups is empty where the trait is a quantity.
	Groups []Group `json:"groups,omitempty"`
	// Nodes are the leading nodes of the effect, by falling share.
	Nodes []NodeEffect `json:"nodes,omitempty"`
	// Undefined says why F has no value, where it has none.
	Undefined string `json:"undefined,omitempty"`
}

// Group is the versions that have one value of a trait.
type Group struct {
	Name string `json:"name"`
	Size int    `json:"size"`
	// Spread is the mean of 1 − RV over the group's pairs.
	Spread Number `json:"spread"`
}

// NodeEffect is one node's part in the effect of a trait.
type NodeEffect struct {
	Name string `json:"name"`
	// Share is the node's part of the effect. Over all nodes the shares sum to 1.
	Share float64 `json:"share"`
	// RSquared is the part of the node's own variation that the trait explains.
	RSquared float64 `json:"r_squared"`
}

// PartComparison compares each part of one version with each part of another.
type PartComparison struct {
	A string `json:"a"`
	B string `json:"b"`
	Measure
	PartsA []Part `json:"parts_a"`
	PartsB []Part `json:"parts_b"`
	// RV has a row for each of PartsA and a column for each of PartsB.
	RV [][]float64 `json:"rv"`
	// LeastMatch is the RV from which two parts count as a match.
	LeastMatch float64 `json:"least_match"`
}

// Part is a chapter, a scene or an episode, or a run of short ones.
type Part struct {
	// First and Last name the ends of the run, and Count is its length.
	First string `json:"first"`
	Last  string `json:"last"`
	Count int    `json:"count"`
	// Nodes is 0 where no two nodes meet in the part. All its RVs are then 0.
	Nodes int `json:"nodes"`
	// Leading names the heaviest nodes.
	Leading []string `json:"leading"`
	// Best indexes the other version's part with the highest RV, or is −1 where none shares a node.
	// A part of two nodes is the best match only of another such part.
	Best int `json:"best"`
	// Matched is set where that RV reaches LeastMatch.
	Matched bool `json:"matched"`
}

// Trait returns the trait of that name, or nil.
func (v *Versions) Trait(name string) *Trait {
	for i := range v.Traits {
		if v.Traits[i].Name == name {
			return &v.Traits[i]
		}
	}
	return nil
}

// Groups returns the trait's different values, in alphabetical order.
func (t *Trait) Groups() []string {
	groups := slices.Compact(slices.Sorted(slices.Values(t.Values)))
	return slices.DeleteFunc(groups, func(value string) bool { return value == "" })
}
