package steps

import (
	"fmt"

	"rvf/framework/core/kernel"
	"rvf/framework/result"
	"rvf/internal/english"
	"rvf/internal/suggest"
)

// namedNodes is how many nodes a message names.
const namedNodes = 5

// warnings says what a reader should know of one version.
func (v *Version) warnings(axes kernel.Embedding) (notices []result.Notice) {
	if c := v.Held.Correction; c != nil && c.Size > 0 {
		notices = append(notices, v.Notice("correction", fmt.Sprintf(
			"the distances were not Euclidean, and the correction %s changed them by %.3g%%",
			c.Method, 100*c.Size)))
	}
	if axes.Converged < len(axes.Eigenvalues) {
		notices = append(notices, v.Notice("axes", fmt.Sprintf(
			"the map's axes from number %d on are approximate, because they are nearly equally long; "+
				"RV does not depend on them", axes.Converged+1)))
	}
	if len(v.LeftOut) > 0 {
		notices = append(notices, v.leftOutNotice())
	}
	return notices
}

// leftOutNotice names the nodes that "components: largest" removed.
func (v *Version) leftOutNotice() result.Notice {
	lost := len(v.LeftOut)
	loss := fmt.Sprintf("which leaves out %s of %s nodes (%s)",
		english.Integer(lost), english.Integer(lost+v.Graph.Len()), suggest.List(v.LeftOut, namedNodes))
	if v.Graph.Directed && v.Distance.Needs.Connected {
		return v.Notice("left_out", "only the largest strongly connected component was kept, "+loss)
	}
	// Without a label, distances that keep the same component give one notice.
	message := v.Name() + ": only the largest component was kept, " + loss
	return result.Notice{Kind: "left_out", Network: v.Name(), Message: message}
}
