package experiment

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/core/kernel"
	"rvf/framework/result"
	"rvf/internal/suggest"
)

const (
	// Shares of ‖K‖², which is what RV weighs, that earn a notice.
	much, most = 0.25, 0.5
	// lightWeight is the most that "a few light nodes" weigh together, and fewNodes the most they number.
	lightWeight = 0.05
	fewNodes    = 10
	// Below manyNodes, it is no surprise that one axis holds most of a kernel.
	manyNodes = 20
	// namedNodes is how many nodes a notice names.
	namedNodes = 5
)

// notices says what a reader should know of one kernel.
func (job *kernelJob) notices(k *kernel.Kernel, axes kernel.Embedding) (notices []result.Notice) {
	add := func(kind, format string, args ...any) {
		notices = append(notices, job.notice(kind, fmt.Sprintf(format, args...)))
	}
	if c := k.Correction; c != nil && c.Size > 0 {
		add(kindCorrected, "the distances were not Euclidean, and the correction %s changed the kernel by %.3g%% of its norm", c.Method, 100*c.Size)
	}
	if axes.Converged < len(axes.Eigenvalues) {
		add(kindAxes, "the map's axes from number %d on are approximate, as their eigenvalues are nearly equal; RV does not depend on them", axes.Converged+1)
	}
	if len(job.LeftOut) > 0 {
		// Distances that keep the same component give one notice.
		notices = append(notices, result.Notice{Kind: kindLeftOut, Network: job.name, Message: fmt.Sprintf(
			"%s: only the largest component was kept, which leaves out %d of %d nodes (%s)",
			job.name, len(job.LeftOut), len(job.LeftOut)+k.Len(), suggest.List(job.LeftOut, namedNodes))})
	}

	if nodes, share, weight := holding(k, job.islands()); share > much {
		add(kindDominance, "nodes cut off from the rest (%s) have %s of the weight but hold %s of the kernel, so RV says much about them; "+
			"components: largest leaves them out", job.names(nodes, k.RowSquares), percent(weight), percent(share))
	} else if nodes, share, weight := holding(k, lightNodes(k)); share > most {
		add(kindDominance, "a few light nodes (%s) have %s of the weight but hold %s of the kernel, so RV is mostly about them; "+
			"to check the finding, leave them out with cast: {exclude: [...]}", job.names(nodes, k.RowSquares), percent(weight), percent(share))
	} else if share := axes.Eigenvalues[0] / k.Norm; share*share > most && k.Len() >= manyNodes {
		all, loadings := make([]int, k.Len()), make([]float64, k.Len())
		for i, point := range axes.Coordinates {
			all[i], loadings[i] = i, k.Weights[i]*point[0]*point[0]
		}
		add(kindDominance, "the first axis holds %s of the kernel, so RV is mostly about one contrast, led by %s",
			percent(share*share), suggest.List(job.ranked(all, loadings)[:namedNodes], namedNodes))
	}
	return notices
}

func percent(share float64) string {
	if share < 0.0995 {
		return fmt.Sprintf("%.2g%%", 100*share)
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

// holding returns some nodes with their shares of ‖K‖² and of the weight.
func holding(k *kernel.Kernel, nodes []int) (_ []int, share, weight float64) {
	for _, i := range nodes {
		share, weight = share+k.RowSquares[i]/(k.Norm*k.Norm), weight+k.Weights[i]
	}
	return nodes, share, weight
}

// islands lists the nodes outside the heaviest component.
func (job *kernelJob) islands() (nodes []int) {
	labels, count := job.Graph.Components(false)
	weights := make([]float64, count)
	for i, label := range labels {
		weights[label] += job.Graph.Weights[i]
	}
	heaviest := int32(floats.MaxIdx(weights))
	for i, label := range labels {
		if label != heaviest {
			nodes = append(nodes, i)
		}
	}
	return nodes
}

// lightNodes lists the few nodes that hold most for their weight, among those that hold a good part.
func lightNodes(k *kernel.Kernel) (nodes []int) {
	for i, square := range k.RowSquares {
		if square > k.Norm*k.Norm*most/(2*fewNodes) {
			nodes = append(nodes, i)
		}
	}
	slices.SortStableFunc(nodes, func(i, j int) int { return cmp.Compare(k.RowSquares[j]/k.Weights[j], k.RowSquares[i]/k.Weights[i]) })
	var weight float64
	for count, i := range nodes {
		if weight += k.Weights[i]; weight > lightWeight || count == fewNodes {
			return nodes[:count]
		}
	}
	return nodes
}

// ranked names nodes by falling score.
func (job *kernelJob) ranked(nodes []int, scores []float64) []string {
	slices.SortStableFunc(nodes, func(i, j int) int { return cmp.Compare(scores[j], scores[i]) })
	names := make([]string, len(nodes))
	for rank, i := range nodes {
		names[rank] = job.Graph.Names[i]
	}
	return names
}

func (job *kernelJob) names(nodes []int, scores []float64) string {
	return suggest.List(job.ranked(nodes, scores), namedNodes)
}
