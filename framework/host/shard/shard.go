// Package shard splits an experiment's pairs among machines, and joins the
// partial results into the one that a single run would give.
package shard

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"rvf/framework/result"
)

// MaxCount is the most shards that an experiment may have.
const MaxCount = 1_000_000

const folderFormat = "shard-%d-of-%d"

// Pair indexes two of the configuration's networks, with A < B.
type Pair struct{ A, B int }

// Parse reads "I/N": shard I, counted from 1, of N.
func Parse(text string) (*result.Shard, error) {
	first, second, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(strings.TrimSpace(first))
	count, countErr := strconv.Atoi(strings.TrimSpace(second))
	switch {
	case indexErr != nil || countErr != nil:
		return nil, fmt.Errorf("the shard %q is not of the form I/N; write 2/8 for the second of eight", text)
	case count < 1 || count > MaxCount:
		return nil, fmt.Errorf("the shard %q needs a number of shards from 1 to %d", text, MaxCount)
	case index < 1 || index > count:
		return nil, fmt.Errorf("there is no shard %q: shards count from 1, so give 1/%d to %[2]d/%[2]d",
			text, count)
	}
	return &result.Shard{Index: index, Count: count}, nil
}

// Folder returns where a shard is written, unless a folder is given for it.
func Folder(output string, s result.Shard) string {
	return filepath.Join(output, fmt.Sprintf(folderFormat, s.Index, s.Count))
}

// Assign returns one shard's pairs, sorted by A, then B. The shards' sizes
// differ by one pair at most.
//
// A shard computes the kernel of every network it touches, and p pairs touch
// fewest, about 2√p, as a square block of the table of pairs. So the table is
// cut in two across its longer side, again and again. Consecutive pairs, and
// pairs against one network, fall into runs.
func Assign(networks int, pairs []Pair, s result.Shard) []Pair {
	// start is the number of pairs in the shards before shard i, counted from 0.
	start := func(i int) int { return int(int64(len(pairs)) * int64(i) / int64(s.Count)) }
	block := slices.Clone(pairs)
	for low, high := 0, s.Count; high-low > 1; {
		if rows, columns := sides(networks, block); columns > rows {
			slices.SortFunc(block, byColumn)
		} else {
			slices.SortFunc(block, byRow)
		}
		middle := (low + high) / 2
		if cut := start(middle) - start(low); s.Index <= middle {
			block, high = block[:cut], middle
		} else {
			block, low = block[cut:], middle
		}
	}
	slices.SortFunc(block, byRow)
	return block
}

func byRow(p, q Pair) int    { return cmp.Or(p.A-q.A, p.B-q.B) }
func byColumn(p, q Pair) int { return cmp.Or(p.B-q.B, p.A-q.A) }

// sides counts the distinct networks in each place of the pairs.
func sides(networks int, pairs []Pair) (rows, columns int) {
	isRow, isColumn := make([]bool, networks), make([]bool, networks)
	for _, p := range pairs {
		if !isRow[p.A] {
			isRow[p.A] = true
			rows++
		}
		if !isColumn[p.B] {
			isColumn[p.B] = true
			columns++
		}
	}
	return rows, columns
}
