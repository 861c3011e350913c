package experiment

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// UlimitMemory is what `ulimit -v` and `ulimit -d` leave for a run, if either is set.
func UlimitMemory() (bytes uint64, isSet bool) {
	bytes = ulimitMemory()
	return bytes, bytes < unlimited
}

// ulimitMemory allows for the address space that Go and its threads' stacks reserve and never use.
func ulimitMemory() uint64 {
	stacks := uint64(runtime.NumCPU()) * 16 << 20
	bytes := uint64(unlimited)
	for resource, overhead := range map[int]uint64{unix.RLIMIT_AS: 1600 << 20, unix.RLIMIT_DATA: 270 << 20} {
		var limit unix.Rlimit
		if unix.Getrlimit(resource, &limit) == nil {
			bytes = min(bytes, limit.Cur-min(limit.Cur, overhead+stacks))
		}
	}
	return bytes
}
