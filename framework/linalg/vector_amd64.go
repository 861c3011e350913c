package linalg

import "golang.org/x/sys/cpu"

func instructionSets() (sets []instructionSet) {
	if x := cpu.X86; x.HasAVX2 && x.HasFMA && x.HasBMI2 {
		if x.HasAVX512F && x.HasAVX512DQ && x.HasAVX512VL {
			sets = append(sets, instructionSet{
				name: "avx512", lanes: 8, gemmRows: 8, bandRows: 8,
				gemm: []gemmKernel{gemm1AVX512, gemm2AVX512, gemm3AVX512},
				band: bandAVX512, combine: combineAVX512, gather: gatherAVX512, axpy: axpyAVX512,
				dot: dotAVX512, dotAxpy: dotAxpyAVX512, moments: momentsAVX512,
			})
		}
		sets = append(sets, instructionSet{
			name: "avx2", lanes: 4, gemmRows: 4, bandRows: 2,
			gemm: []gemmKernel{gemm1AVX2, gemm2AVX2, gemm3AVX2},
			band: bandAVX2, combine: combineAVX2, gather: gatherAVX2, axpy: axpyAVX2,
			dot: dotAVX2, dotAxpy: dotAxpyAVX2, moments: momentsAVX2,
		})
	}
	return append(sets, portable())
}
