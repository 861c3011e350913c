package story

import (
	"maps"
	"slices"
	"strings"
)

// grouping decides which forms name one person, from the fullest forms to the barest.
type grouping struct {
	*survey
	least  int
	people []*person
	// byWord lists the people who have a word as a first name or a surname, and byTitle those who have a title.
	byWord  map[string][]*person
	byTitle map[*usage][]*person
	aside   map[*form]string // with the reason
}

func (s *survey) group(least int) *grouping {
	g := &grouping{
		survey: s, least: least,
		byWord: map[string][]*person{}, byTitle: map[*usage][]*person{}, aside: map[*form]string{},
	}
	var forms []*form
	for _, f := range slices.SortedFunc(maps.Values(s.forms), byCount) {
		if reason := s.whyNoPerson(f); reason != "" {
			g.aside[f] = reason
		} else {
			forms = append(forms, f)
		}
	}
	type name struct {
		title *usage
		words string
	}
	placed := map[name]*person{} // so that "Dr. Vale" joins "Doctor Vale", and ELISE joins Élise
	each := func(test func(*form) bool, place func(*form)) {
		for _, f := range forms {
			if f.person != nil || !test(f) {
				continue
			}
			key := name{f.title, withoutAccents(strings.Join(f.words, " "))}
			if placed[key] != nil {
				g.add(placed[key], f)
				continue
			}
			place(f)
			placed[key] = f.person
		}
	}
	isTitledWord := func(f *form) bool { return f.title != nil && len(f.words) == 1 }
	fullNames := map[[2]string]*person{}
	placeFullName := func(f *form) { g.placeFullName(f, fullNames) }
	each(func(f *form) bool { return len(f.words) > 1 && !f.hasTitle(wifeTitle) }, placeFullName)
	each(func(f *form) bool { return len(f.words) > 1 }, placeFullName)
	each(func(f *form) bool { return isTitledWord(f) && g.isFirstName(f) }, g.placeFirstName)
	each(func(f *form) bool { return f.isBare() && g.isFirstName(f) }, g.placeFirstName)
	each(func(f *form) bool { return isTitledWord(f) && !f.hasTitle(wifeTitle) }, g.placeTitledSurname)
	each(isTitledWord, g.placeTitledSurname)
	each((*form).isBare, g.placeBareName)
	each(func(*form) bool { return true }, g.placeBareTitle)
	g.joinShortNames()
	return g
}

// add gives a form to a person, or to a new one if that is nil.
func (g *grouping) add(p *person, f *form) *person {
	if p == nil {
		p = &person{}
		g.people = append(g.people, p)
	}
	for i, word := range f.words {
		isKnown := p.has(func(other *form) bool { return slices.Contains(other.words, word) })
		if !isKnown && (i == 0 || i == len(f.words)-1) {
			g.byWord[word] = append(g.byWord[word], p)
		}
	}
	if f.title != nil && !p.bears(f.title) {
		g.byTitle[f.title] = append(g.byTitle[f.title], p)
	}
	p.forms = append(p.forms, f)
	f.person = p
	return p
}

// choose gives a form to the candidate who far outweighs the others, or else flags it as ambiguous.
func (g *grouping) choose(f *form, candidates []*person, weight func(*form) int) {
	const lead = 5
	var best *person
	total, most := 0, 0
	for _, p := range candidates {
		w := p.sum(weight)
		total += w - 1 // a single use may be chance
		if w > most {
			best, most = p, w
		}
	}
	others := total - (most - 1)
	if len(candidates) < 2 || most > 1 && most >= lead*others {
		g.add(best, f)
		return
	}
	g.add(nil, f).rivals = candidates
}

// candidates lists the people with a form's word in their names who pass a test and may be of its sex.
func (g *grouping) candidates(f *form, test func(*person) bool) (found []*person) {
	for _, p := range g.byWord[f.words[0]] {
		bothHaveCues := bothSpeak(f.cues, p.sum(func(other *form) int { return other.cues }))
		if !bothHaveCues && !sexesDiffer(sex(f), sex(p.forms...)) && test(p) {
			found = append(found, p)
		}
	}
	return found
}

// placeFullName joins "Miss Ada Vale" to "Ada Vale", but not "Mrs. John Vale" to "John Vale".
func (g *grouping) placeFullName(f *form, fullNames map[[2]string]*person) {
	key := [2]string{f.words[0], f.surname()}
	p := fullNames[key]
	if p != nil {
		known := p.forms
		if firstName := g.forms[f.words[0]]; firstName != nil {
			known = append(slices.Clone(known), firstName)
		}
		if sexesDiffer(sex(f), sex(known...)) && f.title != nil || f.hasTitle(wifeTitle) && sex(known...) == 0 {
			g.add(nil, f)
			return
		}
	}
	fullNames[key] = g.add(p, f)
}

// isFirstName reports whether a form's word starts full names more often than it ends them.
// Where it does neither, the list of common first names decides.
func (g *grouping) isFirstName(f *form) bool {
	word := f.words[0]
	balance := 0
	for _, p := range g.byWord[word] {
		balance += p.sum(func(f *form) int {
			return f.count * count(len(f.words) > 1) * (count(f.words[0] == word) - count(f.surname() == word))
		})
	}
	return balance > 0 || balance == 0 && f.firstName != 0
}

// placeFirstName places "Ada", "Miss Ada" and "Sir John".
func (g *grouping) placeFirstName(f *form) {
	starts := func(other *form) int {
		return other.count * count(len(other.words) > 0 && other.words[0] == f.words[0])
	}
	g.choose(f, g.candidates(f, func(p *person) bool {
		if p.sum(starts) == 0 {
			return false
		}
		if f.hasTitle(wifeTitle | fixedTitle) {
			return p.bears(f.title)
		}
		if f.title != nil && f.firstName == 0 && !p.bears(f.title) && p.isTitled() {
			return false // Colonel Vale is not Mr. Vale Smith
		}
		return !p.usual().hasTitle(fixedTitle) && (!p.usual().hasTitle(wifeTitle) || sex(f) == femaleTitle)
	}), starts)
}

// placeTitledSurname joins "Miss Vale" to "Ada Vale", if no other Vale could be meant.
func (g *grouping) placeTitledSurname(f *form) {
	candidates := g.bearers(f)
	if len(candidates) != 1 || mayBeElder(f, candidates[0]) {
		g.add(nil, f).rivals = candidates
		return
	}
	p := candidates[0]
	if !p.bears(f.title) && p.usual().isBare() && min(f.count, p.usual().count) >= g.least {
		p.doubts = append(p.doubts, [2]*form{f, p.usual()})
	}
	g.add(p, f)
}

func (p *person) isTitled() bool { return p.has(func(f *form) bool { return f.title != nil }) }

func (p *person) bears(title *usage) bool {
	return p.has(func(f *form) bool { return f.title == title })
}

// bearers lists the people whom a title and a surname may mean.
func (g *grouping) bearers(f *form) []*person {
	hasDaughter := slices.ContainsFunc(g.byWord[f.surname()], func(p *person) bool {
		return p.has(func(other *form) bool { return other.hasTitle(femaleTitle) && !other.hasTitle(wifeTitle) })
	})
	found := g.candidates(f, func(p *person) bool {
		isFull := func(other *form) bool { return len(other.words) > 1 && other.surname() == f.surname() }
		mayBeRelative := f.hasTitle(wifeTitle) && (hasDaughter || sex(p.forms...) == 0)
		goesByOtherTitle := p.has(func(other *form) bool {
			return other.hasTitle(fixedTitle) || other.title != nil && slices.Equal(other.words, f.words)
		})
		return p.has(isFull) && (p.bears(f.title) || !mayBeRelative && !goesByOtherTitle)
	})
	found = preferring(found, func(p *person) bool {
		return p.bears(f.title) || !p.isTitled()
	})
	if f.hasTitle(maleTitle) && !f.hasTitle(abbreviation) { // a rank, which few share
		found = preferring(found, func(p *person) bool { return p.bears(f.title) })
	}
	return preferring(found, func(p *person) bool { return p.count() >= g.least })
}

// preferring keeps the people who pass a test, if any do.
func preferring(people []*person, test func(*person) bool) []*person {
	if !slices.ContainsFunc(people, test) {
		return people
	}
	return slices.DeleteFunc(people, func(p *person) bool { return !test(p) })
}

// mayBeElder reports whether a title and a surname may mean a person's parent or elder brother.
func mayBeElder(f *form, p *person) bool {
	if f.hasTitle(femaleTitle) && !f.hasTitle(wifeTitle) {
		return false
	}
	firstNameSpeeches := p.sum(func(other *form) int { return other.speeches * count(other.isBare()) })
	// The younger are "Mr. John Vale" and "Mrs. John Vale", where the story is also about the elder.
	asYounger := p.sum(func(other *form) int { return other.count * count(other.title == f.title) })
	hasOwnName := p.has(func(other *form) bool { return other.firstName == femaleName })
	isKeptApart := f.speeches >= 3 && asYounger >= max(8, f.count/12) && !hasOwnName
	return isKeptApart || bothSpeak(f.speeches, firstNameSpeeches)
}

// placeBareName places a word that starts no full name. A surname alone mostly means a man.
func (g *grouping) placeBareName(f *form) {
	ends := func(other *form) int {
		return other.count * count(len(other.words) > 0 && other.surname() == f.words[0])
	}
	candidates := g.candidates(f, func(p *person) bool {
		// Two names that once stand side by side, as in "told Ada Bo had left", are no full name.
		isChance := p.sum(ends) == 1 && p.has((*form).isBare) && p.count() > g.least && f.count > g.least
		isOtherPerson := p.usual().hasTitle(wifeTitle|fixedTitle) && f.count > p.count() && sex(f) == 0
		return p.sum(ends) > 0 && !isChance && !isOtherPerson
	})
	candidates = preferring(candidates, func(p *person) bool { return sex(p.forms...) != femaleTitle })
	g.choose(f, candidates, ends)
}

// placeBareTitle joins "the Admiral" to the only admiral.
func (g *grouping) placeBareTitle(f *form) {
	if f.title == nil {
		g.add(nil, f)
		return
	}
	g.choose(f, g.byTitle[f.title], func(other *form) int { return other.count * count(other.title == f.title) })
}

// joinShortNames joins "Lizzy" to "Elizabeth" and, where nouns have capitals, the genitive "Effis" to "Effi".
func (g *grouping) joinShortNames() {
	for _, p := range g.people {
		if len(p.forms) == 0 || len(p.usual().words) == 0 {
			continue
		}
		short := p.usual()
		longNames := g.language.fullNames[short.words[0]]
		if stem, ok := strings.CutSuffix(short.words[0], "s"); ok && g.language.capitalNouns && short.speeches == 0 {
			longNames = []string{stem}
		}
		for _, name := range longNames {
			long := g.forms[name]
			if long == nil || long.person == nil || long.person == p || !mayBeOne(p, long.person) {
				continue
			}
			if !g.language.capitalNouns {
				long.person.doubts = append(long.person.doubts, [2]*form{short, long})
			}
			for _, f := range p.forms {
				g.add(long.person, f)
			}
			long.person.doubts = append(long.person.doubts, p.doubts...)
			p.forms = nil
			break
		}
	}
}

func mayBeOne(a, b *person) bool {
	speeches := func(f *form) int { return f.speeches }
	isFull := func(f *form) bool { return len(f.words) > 1 }
	shareSurname := a.has(func(f *form) bool {
		return isFull(f) && b.has(func(other *form) bool { return isFull(other) && other.surname() == f.surname() })
	})
	surnamesAgree := shareSurname || !a.has(isFull) || !b.has(isFull)
	sexesAgree := !sexesDiffer(sex(a.forms...), sex(b.forms...))
	return surnamesAgree && sexesAgree && !bothSpeak(a.sum(speeches), b.sum(speeches))
}
