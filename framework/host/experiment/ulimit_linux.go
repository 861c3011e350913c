package experiment

import "golang.org/x/sys/unix"

// ulimitMemory is what `ulimit -v` and `ulimit -d` leave for a run. They count
// address space, of which Go takes the stated bytes beyond the memory in use.
func ulimitMemory() uint64 {
	least := uint64(unlimited)
	for resource, overhead := range map[int]uint64{unix.RLIMIT_AS: 1600 << 20, unix.RLIMIT_DATA: 300 << 20} {
		var limit unix.Rlimit
		if unix.Getrlimit(resource, &limit) == nil {
			// A small run fits wherever rvf starts at all.
			least = min(least, max(limit.Cur, overhead+2*processBytes)-overhead)
		}
	}
	return least
}
