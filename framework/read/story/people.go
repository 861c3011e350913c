package story

import (
	"cmp"
	"slices"
)

// person is a group of forms that name one character.
type person struct {
	forms []*form
	// doubts are the pairs of names that were joined on little evidence.
	doubts [][2]*form
	// rivals are those whom an ambiguous name may mean.
	rivals []*person
	// likely is someone who may well be the same person.
	likely *person
}

func (p *person) sum(value func(*form) int) (total int) {
	for _, f := range p.forms {
		total += value(f)
	}
	return total
}

func (p *person) count() int { return p.sum(func(f *form) int { return f.count }) }

func (p *person) speeches() int { return p.sum(func(f *form) int { return f.speeches }) }

func (p *person) cues() int { return p.sum(func(f *form) int { return f.cues }) }

// uses counts the uses of the forms that pass a test.
func (p *person) uses(test func(*form) bool) int {
	return p.sum(func(f *form) int { return f.count * count(test(f)) })
}

func (p *person) isTitled() bool { return p.has(func(f *form) bool { return f.title != nil }) }

func (p *person) bears(title *usage) bool {
	return p.has(func(f *form) bool { return f.title == title })
}

func (p *person) has(test func(*form) bool) bool { return slices.ContainsFunc(p.forms, test) }

// usual returns the most frequent form.
func (p *person) usual() *form { return slices.MinFunc(p.forms, byCount) }

func byCount(a, b *form) int { return cmp.Or(b.count-a.count, cmp.Compare(a.key, b.key)) }

func (f *form) hasTitle(roles role) bool { return f.title != nil && f.title.roles&roles != 0 }

func (f *form) isBare() bool { return f.title == nil && len(f.words) == 1 }

func (f *form) isTitledWord() bool { return f.title != nil && len(f.words) == 1 }

func (f *form) isFull() bool { return len(f.words) > 1 }

func (f *form) isMiss() bool { return f.hasTitle(femaleTitle) && !f.hasTitle(wifeTitle) }

func (f *form) startsWith(word string) bool { return len(f.words) > 0 && f.words[0] == word }

func (f *form) endsWith(word string) bool { return len(f.words) > 0 && f.surname() == word }

func (f *form) surname() string { return f.words[len(f.words)-1] }

// sex is maleTitle, femaleTitle or, where titles, first names and pronouns do not tell, 0.
func sex(forms ...*form) role {
	var he, she int
	var firstNames role
	for _, f := range forms {
		firstNames |= f.firstName
		if f.hasTitle(maleTitle | femaleTitle) {
			return f.title.roles & (maleTitle | femaleTitle)
		}
		he, she = he+f.he, she+f.she
	}
	switch {
	case firstNames == maleName && she < 4*he+4:
		return maleTitle
	case firstNames == femaleName && he < 4*she+4:
		return femaleTitle
	case he >= 2*she+2:
		return maleTitle
	case she >= 2*he+2:
		return femaleTitle
	}
	return 0
}

func sexesDiffer(a, b role) bool { return a != 0 && b != 0 && a != b }

// bothSpeak is evidence of two people, since a narrator keeps to one name in "said Ada".
func bothSpeak(a, b int) bool { return min(a, b) >= 3 && 6*min(a, b) >= max(a, b) }
