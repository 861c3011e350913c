package result

// Comparison is the RV coefficient of two versions under one distance.
type Comparison struct {
	A string `json:"a"`
	B string `json:"b"`
	Measure
	Shared int `json:"shared"`
	// OnlyA and OnlyB count the nodes that were compared in one version and not in the other.
	OnlyA int `json:"only_a"`
	OnlyB int `json:"only_b"`
	// LeftOutOfA is the part of OnlyB that A has too, but lost to a filter or to
	// "components: largest". LeftOutOfB is that part of OnlyA.
	LeftOutOfA int    `json:"left_out_of_a,omitempty"`
	LeftOutOfB int    `json:"left_out_of_b,omitempty"`
	RV         Number `json:"rv"`
	// RVSE is the standard error of RV, and RVInterval its 95% interval.
	RVSE          Number     `json:"rv_se"`
	RVInterval    Interval   `json:"rv_interval"`
	Dissimilarity Number     `json:"dissimilarity"`
	RVCastOnly    Number     `json:"rv_cast_only"`
	Z             Number     `json:"z"`
	RVH           Number     `json:"rv_h"`
	GammaA        Number     `json:"gamma_a"`
	GammaB        Number     `json:"gamma_b"`
	Epsilon       Number     `json:"epsilon"`
	DeltaA        Number     `json:"delta_a"` // squared shift of A's centroid, in the units of its inertia
	DeltaB        Number     `json:"delta_b"`
	Terms         Terms      `json:"terms"`
	Relational    Relational `json:"relational"`
	// Undefined says why the terms or r have no value, where they have none.
	Undefined string `json:"undefined,omitempty"`
	// Detail is kept for a few pairs, or on request.
	Detail *Detail `json:"detail,omitempty"`
	// Replicates holds each replicate's RV. Only a shard keeps it, for the differences that its merge computes.
	Replicates []Number `json:"replicates,omitempty"`
}

// Pair names two versions, in the order of the configuration.
type Pair struct {
	A string `json:"a"`
	B string `json:"b"`
}

// Difference says how much more alike one pair of versions is than another, under one distance.
type Difference struct {
	Label   string `json:"label"`
	Closer  Pair   `json:"closer"`
	Farther Pair   `json:"farther"`
	// RV is the RV of Closer less that of Farther, and so is not negative.
	RV Number `json:"rv"`
	// SE and Interval are undefined without replicates. The order is beyond noise where the interval is above 0.
	SE       Number   `json:"se"`
	Interval Interval `json:"interval"`
}

// Terms are the five parts of the dissimilarity −ln RV.
type Terms struct {
	Adjusted    Number `json:"adjusted"`
	Weights     Number `json:"weights"`
	DispersionA Number `json:"dispersion_a"`
	DispersionB Number `json:"dispersion_b"`
	Centroid    Number `json:"centroid"`
}

// MostTestedNodes bounds the smaller network of a pair whose r is tested.
// Each shuffle visits every pair of nodes, so a test of more would take hours.
const MostTestedNodes = 100_000

// Relational is the relational correlation and its permutation test.
type Relational struct {
	R Number `json:"r"`
	// SE is the standard error of r, and Interval its 95% interval.
	SE       Number   `json:"se"`
	Interval Interval `json:"interval"`
	P        Number   `json:"p"`
	// PAdjusted is Benjamini and Hochberg's, over the tests of one distance.
	PAdjusted    Number `json:"p_adjusted"`
	Permutations int    `json:"permutations,omitempty"`
}

// Detail says which nodes make two versions differ.
type Detail struct {
	// Nodes is the union of both versions' nodes, by falling share. Of very large networks it has the leading ones.
	Nodes []NodeShare `json:"nodes"`
	// Pairs are the pairs of nodes that changed most, by falling share.
	Pairs []PairShare `json:"pairs"`
	// Overlay is nil with fewer than two shared nodes.
	Overlay *Overlay `json:"overlay,omitempty"`
	// CentroidA and CentroidB are the compromise centroid on each version's own map.
	CentroidA []float64 `json:"centroid_a,omitempty"`
	CentroidB []float64 `json:"centroid_b,omitempty"`
	// Draws is the permutation distribution of r.
	Draws *Histogram `json:"draws,omitempty"`
}

// NodeShare is one node's part in a comparison.
type NodeShare struct {
	Name string `json:"name"`
	// A and B index the node in each version's embedding; −1 where it is absent.
	A int `json:"a"`
	B int `json:"b"`
	// Share is the node's part of 1 − RV; the shares sum to 1 − RV.
	Share float64 `json:"share"`
	// Move is how far a shared node travels in the overlay.
	Move Number `json:"move"`
	// LeftOut is set where the version that lacks the node has it in its
	// file, and a filter or "components: largest" removed it.
	LeftOut bool `json:"left_out,omitempty"`
	// Closer and Farther name the shared nodes that this one is closer to, or
	// farther from, in B than in A, whatever their prominence. The largest change
	// comes first. They are kept for the leading nodes, where r has a value.
	Closer  []string `json:"closer,omitempty"`
	Farther []string `json:"farther,omitempty"`
}

// PairShare is the part of 1 − RV that the relation of two nodes accounts for.
type PairShare struct {
	First  string  `json:"first"`
	Second string  `json:"second"`
	Share  float64 `json:"share"`
	// A and B are the pair's entries in the normalised kernels: the higher, the
	// closer the two nodes. An entry is 0 where a node is absent.
	A float64 `json:"a"`
	B float64 `json:"b"`
}

// Overlay lays the first two axes of both maps on one plane.
type Overlay struct {
	A Placement `json:"a"`
	B Placement `json:"b"`
}

// Placement is the similarity transformation x ↦ (x − Origin)·Matrix.
type Placement struct {
	Origin [2]float64    `json:"origin"`
	Matrix [2][2]float64 `json:"matrix"`
}

// Place returns where a row of an embedding's coordinates lies in the overlay.
func (p Placement) Place(coordinates []float64) (x, y float64) {
	for axis, value := range coordinates[:min(2, len(coordinates))] {
		x += (value - p.Origin[axis]) * p.Matrix[axis][0]
		y += (value - p.Origin[axis]) * p.Matrix[axis][1]
	}
	return x, y
}

// Histogram counts values in equal bins from Low to High.
type Histogram struct {
	Low    float64 `json:"low"`
	High   float64 `json:"high"`
	Counts []int   `json:"counts"`
}
