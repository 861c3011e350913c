package story

import (
	"cmp"
	"iter"
	"strings"
	"unicode/utf8"
)

// form is one way of naming someone or something, with the evidence of what it names.
type form struct {
	key, spelling string
	title         *usage   // the first, if any
	words         []string // folded, without titles, particles and initials
	hasPlaceNoun  bool
	// firstName is maleName or femaleName if the first of the words is a common first name.
	firstName role

	count    int
	speeches int // beside a verb of speech, or as a cue
	cues     int
	acts     int // beside another verb that people do, or with 's
	called   int // between a comma and the end of a clause, as in "Go, Ada!"
	articles int
	located  int // after a preposition of place
	inside   int // not at the start of a sentence
	he, she  int // the pronoun that comes next

	sentences []int // in which it is used

	// definite is an article such as "the", and withDefinite counts the uses that have it.
	definite     string
	withDefinite int

	person *person
}

// noteForms finds each run of titles and names, and notes what stands around it.
func (s *survey) noteForms(paragraphs iter.Seq[string]) {
	var tokens []token
	for paragraph := range paragraphs {
		tokens = s.tokens(tokens, paragraph)
		for i := 0; i < len(tokens); i++ {
			s.sentence += count(tokens[i].opening)
			s.narratorSpeeches += count(narratorSpeaks(tokens[i:]))
			end := s.endOfName(tokens, i)
			if end == i {
				continue
			}
			last := tokens[end-1]
			if f := s.formOf(paragraph[tokens[i].start:last.start+len(last.text)], tokens[i:end]); f != nil {
				f.note(tokens, i, end)
				f.sentences = append(f.sentences, s.sentence)
			}
			i = end - 1
		}
	}
}

// narratorSpeaks reports whether "said I" or "I said" follows a speech.
func narratorSpeaks(tokens []token) bool {
	if len(tokens) < 2 || !tokens[0].opening || !strings.HasPrefix(tokens[0].before, ",") {
		return false
	}
	return tokens[0].is(narrator) && tokens[1].is(speechVerb) || tokens[0].is(speechVerb) && tokens[1].is(narrator)
}

// endOfName returns the end of the name that starts at tokens[start], or start if there is none.
func (s *survey) endOfName(tokens []token, start int) int {
	end, named := start, false
	for i := start; i < min(len(tokens), start+mostWords); i++ {
		t := tokens[i]
		if i > start && !continuesRun(tokens[i-1], t) {
			break
		}
		afterTitle := i > start && !named && tokens[i-1].hasCapital
		switch {
		case t.is(title) && !named && (t.hasCapital || i == start && s.language.smallTitles):
			if t.hasCapital && len(t.text) > 1 {
				end = i + 1
			}
		case t.is(particle) && i > start && !t.hasCapital:
			if t.key == "of" && named { // "Jesus of Nazareth" holds a place
				return end
			}
		case t.hasCapital && utf8.RuneCountInString(t.text) == 1 && !t.is(noName|article):
			// An initial, which a name must follow.
		case named && t.is(title) && i+1 < len(tokens) && tokens[i+1].hasCapital && continuesRun(t, tokens[i+1]):
			return end // another name starts
		case i == start && t.small > 10*(t.capital+1):
			return end // a speech starts, with no quotation mark
		case s.isNameWord(t, afterTitle):
			end, named = i+1, true
			if t.opening && t.capital == 0 && !afterTitle {
				return end // perhaps "Alas" of "Alas Ada"
			}
		default:
			return end
		}
	}
	return end
}

func continuesRun(previous, t token) bool {
	isApostrophe := t.before == "'" && utf8.RuneCountInString(previous.text) == 1 // O'Brien
	isHyphen := t.before == "-" && t.hasCapital && previous.hasCapital
	isJoined := t.before == " " || isHyphen || isApostrophe || followsAbbreviation(previous, t)
	isAlike := previous.shouted == t.shouted || utf8.RuneCountInString(previous.text) == 1
	startsAnother := t.is(abbreviation) && !previous.is(title)
	return isJoined && isAlike && !startsAnother
}

func (s *survey) isNameWord(t token, afterTitle bool) bool {
	switch {
	case !t.hasCapital || utf8.RuneCountInString(t.text) == 1 || isRoman(t.text):
		return false
	case t.is(common|article) || t.is(division|chapter|direction|setting|transition) && !afterTitle:
		return false
	case !afterTitle && !t.is(title) && s.language.is(strings.TrimSuffix(t.key, "s"), title): // Captains
		return false
	case t.shouted:
		return t.capital > t.small || afterTitle
	case t.opening || s.language.capitalNouns && !afterTitle:
		return t.isName()
	}
	return true
}

// formOf returns the form that is spelled so, or nil if no cast list could hold it.
func (s *survey) formOf(spelling string, tokens []token) *form {
	if utf8.RuneCountInString(spelling) > maxAlias || strings.ContainsAny(spelling, ",;|") {
		return nil
	}
	key := nameKey(strings.ReplaceAll(strings.ReplaceAll(spelling, ".", ". "), "  ", " "))
	f := s.forms[key]
	if f != nil {
		// A title in small letters finds both spellings.
		if isCapitals(f.spelling) && !isCapitals(spelling) || !tokens[0].hasCapital {
			f.spelling = spelling
		}
		return f
	}
	f = &form{key: key, spelling: spelling}
	s.forms[key] = f
	for i, t := range tokens {
		isLast := i == len(tokens)-1
		switch {
		case t.is(title) && f.words == nil && (!isLast || i == 0):
			if f.title == nil {
				f.title = s.usageOf(cmp.Or(s.language.synonyms[t.key], t.key))
			}
		case t.before == "-" && f.words != nil:
			f.words[len(f.words)-1] += "-" + t.key
		case isLast || !t.is(particle|article) && utf8.RuneCountInString(t.text) > 1:
			if f.words == nil {
				f.firstName = t.roles & (maleName | femaleName)
			}
			word := t.key
			if i > 0 && tokens[i-1].key == "of" {
				word = "of " + word // the King of France is not France
			}
			f.words = append(f.words, word)
			f.hasPlaceNoun = f.hasPlaceNoun || t.is(placeNoun) && len(tokens) > 1
		}
	}
	if len(f.words) > 0 && !f.isBare() {
		s.surnames[f.surname()] = true
		s.daughters[f.surname()] = s.daughters[f.surname()] || f.isMiss()
	}
	return f
}

// note records one use of the form, at tokens[start:end].
func (f *form) note(tokens []token, start, end int) {
	before := wordBefore(tokens, start)
	hasArticle := before.is(article)
	if hasArticle {
		if f.definite == "" && before.is(common) {
			f.definite = before.key
		}
		f.withDefinite += count(before.key == f.definite)
		before = wordBefore(tokens, start-1)
	}
	var after token
	if end < len(tokens) {
		after = tokens[end]
	}
	isPossessive := after.before == "'" && after.key == "s"
	f.called += count(tokens[start].before == ", " && (after.usage == nil || after.opening))
	if after.before != " " && !after.is(relative) {
		after = token{}
	}
	// "said Ada" closes a speech; "asked Ada" in the middle of a sentence may be done to her.
	closesSpeech := before.is(speechVerb) && (before.before != " " || !hasArticle && after.usage == nil)
	f.count++
	f.inside += count(!tokens[start].opening)
	f.articles += count(hasArticle)
	f.speeches += count(closesSpeech && !isPossessive || after.is(speechVerb))
	f.acts += count(isPossessive || before.is(beforePerson|speechVerb) || after.is(personVerb|relative))
	f.located += count(before.is(locative) && !isPossessive)
	const reach = 12 // words
	for _, t := range tokens[end:min(len(tokens), end+reach)] {
		if t.is(he | she) {
			f.he += count(t.is(he))
			f.she += count(t.is(she))
			return
		}
		if t.hasCapital && (t.capital > t.small || t.is(title)) || strings.ContainsAny(t.before, `"“”«»`) {
			return
		}
	}
}

// noteSpeakers takes each speaker of a script for a person.
func (s *survey) noteSpeakers(script *Script) {
	for _, speaker := range script.Speakers {
		name := speaker.Name
		if name == "" {
			name = speaker.ID
		}
		// A spreadsheet would take a name that starts with = for a formula.
		name = strings.TrimLeftFunc(normalise(name), func(r rune) bool { return classOf(r) == gap })
		if name == "" {
			continue
		}
		if f := s.formOf(name, s.tokens(nil, name)); f != nil {
			f.count += speaker.Speeches
			f.cues += speaker.Speeches
			f.speeches += speaker.Speeches
		}
	}
}

// unifySurnames takes "Bennett" for "Bennet", where no source has both. The forms come most frequent first.
func (s *survey) unifySurnames(forms []*form) {
	const shortest = 5               // letters
	spellings := map[string]*usage{} // by the surname, and by the surname without each one of its letters
	for _, f := range forms {
		if f.words == nil || !s.surnames[f.surname()] || s.usages[f.surname()] == nil || len(f.surname()) < shortest {
			continue
		}
		own := s.usages[f.surname()]
		for cut := range len(own.key) + 1 {
			key := own.key[:cut] + own.key[min(cut+1, len(own.key)):]
			usual := cmp.Or(spellings[key], own)
			spellings[key] = usual
			if usual.sources&own.sources == 0 && len(usual.key) != len(own.key) {
				f.words[len(f.words)-1] = usual.key
			}
		}
	}
}
