package reporthtml

import "rvf/internal/english"

// index numbers the names that the page can light up.
type index struct {
	// shown has the name for each number.
	shown   []string
	numbers map[entry]int
}

// entry keeps nodes and versions apart: the Gospel of John is not the man.
type entry struct {
	name    string
	version bool
}

// node returns a node's number, which all its spellings share.
func (x *index) node(name string, spellings ...string) int {
	entries := []entry{{name: name}}
	for _, spelling := range spellings {
		entries = append(entries, entry{name: spelling})
	}
	return x.number(name, entries...)
}

// version returns a version's number, by its short name.
func (x *index) version(shortName string) int { return x.number(shortName, entry{shortName, true}) }

func (x *index) number(shown string, entries ...entry) int {
	number := len(x.shown)
	for _, e := range entries {
		if known, ok := x.numbers[e]; ok {
			number = known
			break
		}
	}
	if number == len(x.shown) {
		x.shown = append(x.shown, english.Printable(shown))
	}
	if x.numbers == nil {
		x.numbers = map[entry]int{}
	}
	for _, e := range entries {
		if _, taken := x.numbers[e]; !taken {
			x.numbers[e] = number
		}
	}
	return number
}
