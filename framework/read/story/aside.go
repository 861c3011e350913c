package story

import "strings"

// The reasons to set a name aside.
const (
	ordinaryWord = "an ordinary word"
	aPlace       = "a place?"
	aDate        = "a day or a month?"
	aFamily      = "a family or a group?"
	aThing       = "a thing or a group?"
	noEvidence   = "never speaks or acts"
	tooRare      = "rare names that contain a character's name"
)

// whyNoPerson returns the reason to set a form aside, or "" if it may name a person.
func (s *survey) whyNoPerson(f *form) string {
	// One verb of speech in thirty uses can be chance, as in "the news from Bath said".
	speaks := f.speeches >= 2 && 30*f.speeches >= f.count || f.speeches == 1 && f.count <= 8 && f.located == 0
	switch {
	case f.cues > 0:
		return ""
	case len(f.words) == 0: // a title alone
		if 2*f.withDefinite > f.count && !f.hasTitle(abbreviation) && !s.language.capitalNouns {
			return ""
		}
		return ordinaryWord
	case f.hasTitle(placeNoun) && !speaks: // St.
		return aPlace
	case s.language.is(f.surname(), noName) && f.title == nil:
		return ordinaryWord
	case f.isBare() && s.isOrdinary(f):
		return ordinaryWord
	case 3*f.articles >= f.count && s.isPlural(f):
		return aFamily
	case f.title != nil:
		return ""
	case f.isBare() && s.usages[f.key] != nil && s.usages[f.key].roles&calendar != 0 && f.speeches < 3:
		return aDate
	case speaks:
		return ""
	case f.hasPlaceNoun && 3*f.acts < f.count:
		return aPlace
	case f.firstName != 0 && f.articles == 0:
		return ""
	case 4*f.located >= f.count+2*f.acts && (f.isBare() || f.located > 1):
		return aPlace
	case 2*f.articles >= f.count && (f.isBare() || !s.speaksAs(f.surname())):
		return aThing
	}
	return ""
}

// isOrdinary holds for a word whose capitals do not make it a name.
func (s *survey) isOrdinary(f *form) bool {
	u := s.usages[f.key]
	if u == nil {
		return false // it has a hyphen or a particle
	}
	onlyOpens := f.inside == 0 && f.speeches+f.acts == 0
	speaks := f.speeches >= 2 && 10*f.speeches >= f.count
	isSurname := s.surnames[f.key] && f.inside >= 3 && 10*(f.speeches+f.acts) >= f.count
	isNation := s.language.is(strings.TrimSuffix(f.key, "s"), noName)
	return u.roles&noName != 0 || isNation || onlyOpens || !u.isName() && !speaks && !isSurname
}

// isPlural knows "the Vales" and "the Romans", but not "the Walrus".
func (s *survey) isPlural(f *form) bool {
	stem, ok := strings.CutSuffix(f.surname(), "s")
	isStemKnown := s.usages[stem] != nil && s.usages[stem].capital > 0
	return ok && (isStemKnown || !strings.ContainsRune("sui", lastRune(stem)))
}

func (s *survey) speaksAs(word string) bool {
	return s.forms[word] != nil && s.forms[word].speeches > 1
}

// isAttested reports whether anything shows that a group of forms names a person.
func (g *grouping) isAttested(p *person) bool {
	speeches := p.speeches()
	acts := p.sum(func(f *form) int { return f.acts + f.called })
	hasPersonalName := p.has(func(f *form) bool { return f.title != nil && f.words != nil || f.firstName != 0 })
	if g.language.capitalNouns {
		return hasPersonalName || speeches > 0 && 10*(speeches+acts) >= p.count()
	}
	isNeverPlace := p.sum(func(f *form) int { return f.located + f.articles }) == 0
	isActive := isNeverPlace && speeches+acts > 0 || 10*(2*speeches+acts) >= p.count()
	return hasPersonalName || isActive || len(p.rivals) > 0 && p.usual().words != nil
}
