//go:build !linux

package experiment

func ulimitMemory() uint64 { return unlimited }
