//go:build !amd64

package linalg

func instructionSets() []instructionSet { return []instructionSet{portable()} }
