package sdk

import "encoding/binary"

// nodeIndex finds nodes by id. A short id is held as a number, because in a
// large network most of a look-up's time goes to fetching a string's bytes.
type nodeIndex struct {
	short map[uint64]int32
	long  map[string]int32
}

func asNumber[Text string | []byte](id Text) (number uint64, isShort bool) {
	var padded [8]byte
	if len(id) > len(padded) || len(id) > 0 && id[len(id)-1] == 0 { // a final NUL would pass for padding
		return 0, false
	}
	copy(padded[:], id)
	return binary.LittleEndian.Uint64(padded[:]), true
}

func findNode[Text string | []byte](index *nodeIndex, id Text) (node int32, found bool) {
	if number, isShort := asNumber(id); isShort {
		node, found = index.short[number]
	} else {
		node, found = index.long[string(id)]
	}
	return node, found
}

func (index *nodeIndex) add(id string, node int32) {
	if index.short == nil {
		index.short, index.long = map[uint64]int32{}, map[string]int32{}
	}
	if number, isShort := asNumber(id); isShort {
		index.short[number] = node
	} else {
		index.long[id] = node
	}
}
