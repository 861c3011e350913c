package result

// Network describes one version as it was understood.
type Network struct {
	Name   string `json:"name"`
	Reader string `json:"reader"`
	// Inputs are the network's file, then the tables that shaped it.
	Inputs     []Input `json:"inputs"`
	Directed   bool    `json:"directed"`
	Nodes      int     `json:"nodes"`
	Edges      int     `json:"edges"`
	Components int     `json:"components"`
	// Notes say how the file was read, and what was merged or dropped.
	Notes []string `json:"notes,omitempty"`
	// Assumptions are the guesses that change the numbers, each with the way to overrule it. A summary shows them.
	Assumptions []string `json:"assumptions,omitempty"`
	// LeftOut lists the nodes that a cast filter removed.
	LeftOut []string `json:"left_out,omitempty"`
	// Parts counts the chapters, scenes or episodes that the reader found.
	Parts int `json:"parts,omitempty"`
	// Resampled is the unit that the replicates vary, "parts" or "ties". It is empty without replicates.
	Resampled string `json:"resampled,omitempty"`
	// Absent lists the nodes of weight 0.
	Absent []string `json:"absent,omitempty"`
	// Drawing is kept for the networks of comparisons that have a Detail.
	Drawing *Drawing `json:"drawing,omitempty"`
}

// Input identifies a file that was read.
type Input struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

// Drawing holds what a picture of a network needs: every node, and its edges
// or, if they are many, the heaviest. From and To index Nodes.
type Drawing struct {
	Nodes     []string  `json:"nodes"`
	Strengths []float64 `json:"strengths"`
	From      []int32   `json:"from"`
	To        []int32   `json:"to"`
	Weights   []float64 `json:"weights"`
}

// Embedding is the weighted MDS of one network under one distance.
type Embedding struct {
	Network string `json:"network"`
	Measure
	// Inertia is Δ = tr K; axis α explains Eigenvalues[α]/Δ.
	Inertia     float64   `json:"inertia"`
	Eigenvalues []float64 `json:"eigenvalues"`
	// LogScale is 0 unless the squared distances are too small or large for a
	// float64. They are then exp(LogScale) times those stated here and in the comparisons.
	LogScale float64   `json:"log_scale,omitempty"`
	Nodes    []string  `json:"nodes"`
	Weights  []float64 `json:"weights"`
	// Coordinates has a row for each node and a column for each eigenvalue (one, for two nodes).
	Coordinates [][]float64 `json:"coordinates"`
	// LeftOut lists the nodes outside the largest component, where only that was kept.
	LeftOut    []string    `json:"left_out,omitempty"`
	Correction *Correction `json:"correction,omitempty"`
	// Dominance is set where a small part of the network decides most of every RV with it.
	Dominance *Dominance `json:"dominance,omitempty"`
	// SquaredDistances is kept on request. Row i holds D_i0 to D_ii.
	SquaredDistances [][]float64 `json:"squared_distances,omitempty"`
}

// Dominance names the few nodes that hold much of ‖K‖², which is what RV weighs.
type Dominance struct {
	Kind string `json:"kind"`
	// Nodes names the leading few of the Count nodes.
	Nodes []string `json:"nodes"`
	Count int      `json:"count"`
	// Share is their part of ‖K‖², and Weight their part of the node weights.
	Share  float64 `json:"share"`
	Weight float64 `json:"weight"`
}

// The kinds of Dominance.
const (
	// Islands are light nodes that are cut off from the rest.
	Islands = "islands"
	// LightNodes are connected, but remote.
	LightNodes = "light_nodes"
)

// Correction records a repair of distances that were not Euclidean.
type Correction struct {
	Method string `json:"method"`
	// Constant is what lingoes added to each squared distance.
	Constant float64 `json:"constant,omitempty"`
	// Size is the change in the kernel relative to the kernel, ‖K′ − K‖/‖K‖.
	Size float64 `json:"size"`
}
