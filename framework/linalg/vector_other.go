//go:build !amd64 && !arm64

package linalg

func instructionSets() []instructionSet { return []instructionSet{portable()} }
