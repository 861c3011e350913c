package match

import (
	"cmp"
	"context"
	"math"
	"slices"
	"unicode/utf8"
)

const (
	// Below possible a pair is not shown, and below likely it is only a candidate.
	possible = 0.3
	likely   = 0.7
	// margin is how far a likely pair must lead each rival.
	margin = 0.03
	// crowd is the most names under one index entry that are worth comparing.
	crowd = 40
	// candidates is how many partners are kept for a node of the second list.
	candidates = 4
)

// Pair suggests that two nodes, given by their index, are one.
type Pair struct {
	A, B  int
	Score float64
	Why   string
	// Likely is set for a high score without a close rival. A node is in at most one such pair.
	Likely bool
}

// Rank returns the possible pairs, the likely first and those by weight. Its time
// grows with the number of names, since an index finds those worth comparing.
func Rank(a, b []Node) []Pair {
	if len(a) == 0 || len(b) == 0 {
		return nil
	}
	known := newPool()
	for _, v := range a {
		known.add(v)
	}
	return known.rank(context.Background(), b, func(int) bool { return true })
}

// pool indexes the names among which partners are sought.
type pool struct {
	nodes []Node
	index map[string][]int32
	uses  map[string]int // how many names have a word
}

func newPool() *pool { return &pool{index: map[string][]int32{}, uses: map[string]int{}} }

func (known *pool) add(v Node) {
	i := int32(len(known.nodes))
	known.nodes = append(known.nodes, v)
	v.entries(func(entry string) {
		if held := known.index[entry]; len(held) <= crowd && (held == nil || held[len(held)-1] != i) {
			known.index[entry] = append(held, i)
		}
	})
	for _, word := range v.words {
		known.uses[word]++
	}
}

// rank is Rank between the pool's nodes that are free, and b. It stops early when cancelled.
func (known *pool) rank(ctx context.Context, b []Node, free func(int) bool) []Pair {
	a, index, rarity := known.nodes, known.index, known.rarities(b)
	var pairs []Pair
	compared := slices.Repeat([]int{-1}, len(a))
	for j := range b {
		if ctx.Err() != nil {
			return nil
		}
		start := len(pairs)
		b[j].entries(func(entry string) {
			held := index[entry]
			if len(held) > crowd {
				return
			}
			for _, i := range held {
				if compared[i] == j || !free(int(i)) {
					continue
				}
				compared[i] = j
				score, why := likeness(&a[i], &b[j], rarity)
				score *= prominence(a[i].Weight, b[j].Weight)
				if score >= possible {
					pairs = append(pairs, Pair{A: int(i), B: j, Score: score, Why: why})
				}
			}
		})
		slices.SortFunc(pairs[start:], byScore)
		pairs = pairs[:min(len(pairs), start+candidates)]
	}
	markLikely(pairs, len(a), len(b))
	weight := func(p Pair) float64 {
		if !p.Likely {
			return 0
		}
		return a[p.A].Weight + b[p.B].Weight
	}
	slices.SortStableFunc(pairs, func(p, q Pair) int { return cmp.Compare(weight(q), weight(p)) })
	return pairs
}

func byScore(p, q Pair) int { return cmp.Or(cmp.Compare(q.Score, p.Score), p.A-q.A, p.B-q.B) }

// entries lists what a like name would share: the whole, a word, a word's
// start, or a word less one letter.
func (v *Node) entries(visit func(string)) {
	visit(v.joined)
	visit(v.sorted)
	for i, word := range v.words {
		if !HasWord(word) {
			continue
		}
		visit(word)
		if letters := utf8.RuneCountInString(word); letters < 4 || letters > maxWordLetters {
			continue
		}
		// A slip in a common word is still found beside its neighbour.
		neighbour := ""
		if len(v.words) > 1 {
			neighbour = v.words[max(i-1, 1-i)]
			visit(neighbour + " " + word)
		}
		letter := 0
		for at, r := range word {
			letter++
			if letter == 4 {
				visit(word[:at])
			}
			shorter := word[:at] + word[at+utf8.RuneLen(r):]
			visit(shorter)
			if neighbour != "" {
				visit(neighbour + " " + shorter)
			}
		}
	}
}

// rarities weighs a word by 1/√k, where k names of one list have it.
func (known *pool) rarities(b []Node) func(string) float64 {
	uses := map[string]int{}
	for _, v := range b {
		for _, word := range v.words {
			uses[word]++
		}
	}
	return func(word string) float64 { return 1 / math.Sqrt(float64(max(known.uses[word], uses[word]))) }
}

// prominence lowers a score by up to a fifth where one node is a lead and the other an extra.
func prominence(f, g float64) float64 { return 0.8 + 0.2*math.Sqrt(min(f, g)/max(f, g)) }

// markLikely takes the pairs from the best down, each if its nodes are free and
// it leads every pair that still competes for one of them.
func markLikely(pairs []Pair, nodesA, nodesB int) {
	slices.SortFunc(pairs, byScore)
	ofA, ofB := make([][]int, nodesA), make([][]int, nodesB)
	for k, p := range pairs {
		ofA[p.A], ofB[p.B] = append(ofA[p.A], k), append(ofB[p.B], k)
	}
	takenA, takenB := make([]bool, nodesA), make([]bool, nodesB)
	free := func(p Pair) bool { return !takenA[p.A] && !takenB[p.B] }
	for k, p := range pairs {
		if p.Score < likely || !free(p) {
			continue
		}
		rival := func(other int) bool {
			return other != k && free(pairs[other]) && pairs[other].Score > p.Score-margin
		}
		if !slices.ContainsFunc(ofA[p.A], rival) && !slices.ContainsFunc(ofB[p.B], rival) {
			pairs[k].Likely, takenA[p.A], takenB[p.B] = true, true, true
		}
	}
}
