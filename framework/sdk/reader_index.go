package sdk

import (
	"math/bits"
	"math/rand/v2"

	"rvf/framework/internal/bulk"
)

// nodeIndex finds nodes by id. Looking ids up takes a third of the time of reading an edge list.
// So a short id is held as a number in an open table, where a look-up reads one cache line.
type nodeIndex struct {
	// short has a power of 2 of slots, at most half of them in use.
	short []slot
	used  int
	// multiplier is random and odd, so that no file can make its ids collide.
	multiplier uint64
	long       map[string]int32
}

// slot is empty where number is 0.
type slot struct {
	number uint64
	node   int32
}

// asNumber returns 0 for an id that is empty or long, or whose final NUL would pass for padding.
func asNumber[Text string | []byte](id Text) (number uint64) {
	if len(id) == 0 || len(id) > 8 || id[len(id)-1] == 0 {
		return 0
	}
	for i := range len(id) {
		number |= uint64(id[i]) << (8 * i)
	}
	return number
}

// slotOf returns the slot that holds a number, or else the empty one where it belongs.
func (index *nodeIndex) slotOf(number uint64) *slot {
	mask := uint64(len(index.short) - 1)
	high, low := bits.Mul64(number, index.multiplier)
	for at, _ := bits.Mul64((high^low)*index.multiplier, mask+1); ; at = (at + 1) & mask {
		if s := &index.short[at]; s.number == number || s.number == 0 {
			return s
		}
	}
}

func findNode[Text string | []byte](index *nodeIndex, id Text) (node int32, found bool) {
	number := asNumber(id)
	if number == 0 || index.used == 0 {
		node, found = index.long[string(id)]
		return node, found
	}
	s := index.slotOf(number)
	return s.node, s.number != 0
}

// add takes an id that the index lacks.
func (index *nodeIndex) add(id string, node int32) {
	if index.long == nil {
		index.long, index.multiplier = map[string]int32{}, rand.Uint64()|1
	}
	number := asNumber(id)
	if number == 0 {
		index.long[id] = node
		return
	}
	index.used++
	if 2*index.used > len(index.short) {
		index.grow()
	}
	*index.slotOf(number) = slot{number, node}
}

func (index *nodeIndex) grow() {
	old := index.short
	index.short = bulk.Make[slot](max(2*len(old), 64))
	for _, s := range old {
		if s.number != 0 {
			*index.slotOf(s.number) = s
		}
	}
}
