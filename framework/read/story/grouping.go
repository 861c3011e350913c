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
	s.unifySurnames(forms)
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
	fullNames := map[[2]string]*person{}
	placeFullName := func(f *form) { g.placeFullName(f, fullNames) }
	each(func(f *form) bool { return f.isFull() && !f.hasTitle(wifeTitle) }, placeFullName)
	each((*form).isFull, placeFullName)
	each(func(f *form) bool { return f.isTitledWord() && g.isFirstName(f) }, g.placeFirstName)
	each(g.isFirstName, g.placeFirstName)
	each(func(f *form) bool { return f.isTitledWord() && !f.hasTitle(wifeTitle) }, g.placeTitledSurname)
	each((*form).isTitledWord, g.placeTitledSurname)
	each((*form).isBare, g.placeBareName)
	each(func(*form) bool { return true }, g.placeBareTitle)
	g.joinShortNames()
	g.linkByCompany()
	return g
}

// byFrequency lists the people, the most frequent first.
func (g *grouping) byFrequency() []*person {
	people := slices.DeleteFunc(slices.Clone(g.people), func(p *person) bool { return len(p.forms) == 0 })
	slices.SortStableFunc(people, func(a, b *person) int { return b.count() - a.count() })
	return people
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

// join gives all of one person's names to another, and asks the user to confirm it.
func (g *grouping) join(from, to *person) {
	to.doubts = append(append(to.doubts, from.doubts...), [2]*form{from.usual(), to.usual()})
	for _, f := range from.forms {
		g.add(to, f)
	}
	from.forms = nil
}

// choose gives a form to the candidate who has by far the most uses of the forms that
// support it, or else flags it as ambiguous.
func (g *grouping) choose(f *form, candidates []*person, supports func(*form) bool) {
	const lead = 4
	total := 0
	for _, p := range candidates {
		total += p.uses(supports) - 1 // a single use may be chance
	}
	for _, p := range candidates {
		uses := p.uses(supports)
		if len(candidates) == 1 || uses > 1 && uses >= lead*(total-uses+1) {
			g.add(p, f)
			return
		}
	}
	g.add(nil, f).rivals = candidates
}

// candidates lists the people with a form's word in their names who pass a test and may be of its sex.
func (g *grouping) candidates(f *form, test func(*person) bool) (found []*person) {
	for _, p := range g.byWord[f.words[0]] {
		if !bothSpeak(f.cues, p.cues()) && !sexesDiffer(sex(f), sex(p.forms...)) && test(p) {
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

// isFirstName reports whether a form starts with a word that starts full names more often than it ends them.
// Where it does neither, the list of common first names decides.
func (g *grouping) isFirstName(f *form) bool {
	if len(f.words) == 0 {
		return false
	}
	word, balance := f.words[0], 0
	for _, p := range g.byWord[word] {
		balance += p.uses(func(f *form) bool { return f.isFull() && f.startsWith(word) })
		balance -= p.uses(func(f *form) bool { return f.isFull() && f.endsWith(word) })
	}
	return balance > 0 || balance == 0 && f.firstName != 0
}

// placeFirstName places "Ada", "Miss Ada" and "Sir John".
func (g *grouping) placeFirstName(f *form) {
	startsAlike := func(other *form) bool { return other.startsWith(f.words[0]) }
	g.choose(f, g.candidates(f, func(p *person) bool {
		switch {
		case !p.has(startsAlike):
			return false
		case f.hasTitle(wifeTitle | fixedTitle):
			return p.bears(f.title)
		case f.title != nil && f.firstName == 0 && !p.bears(f.title) && p.isTitled():
			return false // Colonel Vale is not Mr. Vale Smith
		}
		return !p.usual().hasTitle(fixedTitle) && (!p.usual().hasTitle(wifeTitle) || sex(f) == femaleTitle)
	}), startsAlike)
}

// placeTitledSurname joins "Miss Vale" to "Ada Vale", if no other Vale could be meant.
func (g *grouping) placeTitledSurname(f *form) {
	candidates := g.bearers(f)
	if len(candidates) != 1 || g.mayBeRelative(f, candidates[0]) {
		g.add(nil, f).rivals = candidates
		return
	}
	p := candidates[0]
	if !p.bears(f.title) && p.usual().isBare() && min(f.count, p.usual().count) >= g.least {
		p.doubts = append(p.doubts, [2]*form{f, p.usual()})
	}
	g.add(p, f)
}

// bearers lists the people whom a title and a surname may mean.
func (g *grouping) bearers(f *form) []*person {
	hasDaughter := slices.ContainsFunc(g.byWord[f.surname()], func(p *person) bool { return p.has((*form).isMiss) })
	found := g.candidates(f, func(p *person) bool {
		hasSurname := p.has(func(other *form) bool { return other.isFull() && other.endsWith(f.surname()) })
		mayBeChild := f.hasTitle(wifeTitle) && (hasDaughter || sex(p.forms...) == 0)
		goesByOtherTitle := p.has(func(other *form) bool {
			return other.hasTitle(fixedTitle) || other.title != nil && slices.Equal(other.words, f.words)
		})
		return hasSurname && (p.bears(f.title) || !mayBeChild && !goesByOtherTitle)
	})
	found = preferring(found, func(p *person) bool { return p.bears(f.title) || !p.isTitled() })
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

// mayBeRelative reports whether a title and a surname may mean a person's parent, brother or sister.
func (g *grouping) mayBeRelative(f *form, p *person) bool {
	// The eldest is "Miss Vale" or "Mr. Vale", and the younger are "Miss Ada" and "Mr. John Vale".
	isYounger := p.uses(func(other *form) bool { return other.title == f.title }) >= max(8, f.count/12)
	c := companyOf(f.sentences, p.sentences())
	if f.isMiss() {
		areStrangers := c == company{} && len(f.sentences) >= 5 && !p.bears(f.title)
		return areStrangers || isYounger && g.forms[f.key+"s"] != nil // the Miss Vales
	}
	hasOwnName := p.has(func(other *form) bool { return other.firstName == femaleName }) // not Mrs. John Vale
	mayBeSister := sex(p.forms...) == 0 && g.daughters[f.surname()]
	oftenMeet := c.together >= max(2, 2*c.expected)
	firstNameSpeeches := p.sum(func(other *form) int { return other.speeches * count(other.isBare()) })
	converse := bothSpeak(f.speeches, firstNameSpeeches) && 4*c.together > c.expected
	return isYounger && f.speeches >= 3 && !hasOwnName || mayBeSister || oftenMeet || converse
}

// placeBareName places a word that starts no full name. A surname alone mostly means a man.
func (g *grouping) placeBareName(f *form) {
	endsAlike := func(other *form) bool { return other.endsWith(f.words[0]) }
	candidates := g.candidates(f, func(p *person) bool {
		asSurname := p.uses(endsAlike)
		// Two names that once stand side by side, as in "told Ada Bo had left", are no full name.
		isChance := asSurname == 1 && p.has((*form).isBare) && p.count() > g.least && f.count > g.least
		isOtherPerson := p.usual().hasTitle(wifeTitle|fixedTitle) && f.count > p.count() && sex(f) == 0
		return asSurname > 0 && !isChance && !isOtherPerson
	})
	g.choose(f, preferring(candidates, func(p *person) bool { return sex(p.forms...) != femaleTitle }), endsAlike)
}

// placeBareTitle joins "the Admiral" to the only admiral.
func (g *grouping) placeBareTitle(f *form) {
	g.choose(f, g.byTitle[f.title], func(other *form) bool { return other.title == f.title })
}

// joinShortNames joins "Lizzy" to "Elizabeth" and, where nouns have capitals, the genitive "Effis" to "Effi".
func (g *grouping) joinShortNames() {
	for _, p := range g.byFrequency() {
		short := p.usual()
		if len(short.words) == 0 {
			continue
		}
		stem, hasS := strings.CutSuffix(short.words[0], "s")
		isGenitive := hasS && g.language.capitalNouns && short.speeches == 0
		longNames := g.language.fullNames[short.words[0]]
		if isGenitive {
			longNames = []string{stem}
		}
		var found []*person
		for _, name := range longNames {
			if p.has(func(f *form) bool { return f.startsWith(name) }) {
				found = nil
				break
			}
			for _, long := range g.byWord[name] {
				if len(long.forms) > 0 && long != p && long.usual().startsWith(name) && mayBeOne(p, long) {
					found = append(found, long)
				}
			}
		}
		if found == nil {
			continue
		}
		found = preferring(found, func(p *person) bool { return !p.usual().hasTitle(fixedTitle) })
		long := slices.MaxFunc(found, func(a, b *person) int { return a.count() - b.count() })
		g.join(p, long)
		if isGenitive {
			long.doubts = long.doubts[:len(long.doubts)-1]
		}
	}
}

func mayBeOne(a, b *person) bool {
	shareSurname := a.has(func(f *form) bool {
		return f.isFull() && b.has(func(other *form) bool { return other.isFull() && other.endsWith(f.surname()) })
	})
	surnamesAgree := shareSurname || !a.has((*form).isFull) || !b.has((*form).isFull)
	sexesAgree := !sexesDiffer(sex(a.forms...), sex(b.forms...))
	return surnamesAgree && sexesAgree && !bothSpeak(a.speeches(), b.speeches())
}
