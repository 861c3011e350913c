package kernel

import "rvf/framework/linalg"

// savingOfCoordinates is how many times smaller than a triangle coordinates must be to be kept.
// An entry of theirs costs that much more time than an entry of a triangle.
const savingOfCoordinates = 32

// FewNodes is the number of nodes up to which B is always written out.
const FewNodes = 256

// keepsCoordinates decides how B is stored, from the problem alone.
func keepsCoordinates(n int, sparseBytes int64) bool {
	return n > FewNodes && linalg.SymmetricBytes(n)/savingOfCoordinates > sparseBytes
}

// Footprint bounds the bytes that a kernel of n nodes holds, and the further bytes that New, Embed
// or one comparison takes meanwhile. Stated is the peak that the distance states, or 0 if it states none.
// A peak below the size of a triangle can only mean coordinates.
func Footprint(n int, stated int64, dimensions int, correction string) (held, workspace int64) {
	triangle := linalg.SymmetricBytes(n)
	vector := 8 * int64(n)
	block := vector * int64(linalg.Padded(min(dimensions+2, n)))
	// A dense entry of 8 bytes becomes a sparse one of 12, and a sparse matrix may grow by a quarter when centred.
	sparse := stated*3/2 + 4*vector
	switch {
	case stated <= 0 || stated >= triangle:
		copies := int64(1)
		if correction == Clip {
			copies = 4
		}
		return triangle, max(copies*triangle, 32*block)
	case !keepsCoordinates(n, stated*3/2+vector):
		return triangle, max(stated+denseFill*sparse, 32*block)
	}
	// Embed holds the transposed coordinates and five blocks. A comparison holds two transposes,
	// three vectors in each lane, a few more of its own, and two triangles among the nodes that changed most.
	embedding := sparse + 5*block
	comparison := 2*stated + (3*mostLanes+16)*vector + 2*linalg.SymmetricBytes(min(n, MostWrittenOut))
	return sparse, max(embedding, comparison)
}

// MostWrittenOut is the most nodes that a comparison of two kernels of coordinates passes to Among.
const MostWrittenOut = 2048
