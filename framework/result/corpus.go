package result

// Corpus relates three or more versions, all compared with each other under
// one distance, through the squared Euclidean 2(1 − RV).
type Corpus struct {
	Label string `json:"label"`
	// Networks are in the order of the tree's leaves; the other fields follow it.
	Networks []string `json:"networks"`
	// Tree lists the joins of average linkage on √(2(1 − RV)), lowest first.
	Tree []Join `json:"tree"`
	// Map holds each version's first two MDS coordinates, and Explained the axes' shares of the inertia.
	Map       [][2]float64 `json:"map"`
	Explained [2]float64   `json:"explained"`
	// Neighbours lists each version's nearest versions, nearest first.
	Neighbours [][]Neighbour `json:"neighbours"`
}

// Join merges two branches. With n versions, a branch below n is that version,
// and branch n + k is the k-th join.
type Join struct {
	Left   int     `json:"left"`
	Right  int     `json:"right"`
	Height float64 `json:"height"`
}

// Neighbour is a version near another.
type Neighbour struct {
	Network string  `json:"network"`
	RV      float64 `json:"rv"`
}

// Agreement says how alike two distances, given by their labels, make one network.
type Agreement struct {
	Network string `json:"network"`
	First   string `json:"first"`
	Second  string `json:"second"`
	RV      Number `json:"rv"`
	R       Number `json:"r"`
}

// Ranking says how alike two distances order the pairs of versions by RV.
type Ranking struct {
	First    string `json:"first"`
	Second   string `json:"second"`
	Pairs    int    `json:"pairs"`
	Spearman Number `json:"spearman"`
}
