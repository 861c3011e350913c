package story

import (
	"embed"
	"strings"
	"sync"
)

//go:embed languages/*.txt
var languageFiles embed.FS

// role is a set of the things that a word can be. Each is a section of the files in languages.
type role uint64

const (
	common        role = 1 << iota // so frequent that it tells the language
	division                       // holds chapters or scenes: book, act
	chapter                        // chapter, scene
	unnumbered                     // a heading without a number: prologue
	contentsTitle                  // ends the title of a table of contents
	number                         // one, first
	setting                        // starts a scene heading: INT
	transition                     // starts a transition: FADE
	direction                      // starts a stage direction: Exit
	ordinary                       // starts a direction, but may also start a name: TITLE
	shot                           // makes a direction of such a word: ON, CARD
	everyone                       // a cue for no one in particular: ALL
	and                            // joins two speakers
	abbreviation                   // a title that may have a full stop: Mr
	maleTitle                      // Mr, Captain
	femaleTitle                    // Miss, Lady
	otherTitle                     // of either sex: Doctor
	wifeTitle                      // may come before the husband's name: Mrs
	fixedTitle                     // is never left off a first name: Sir
	particle                       // within a name: de, von
	speechVerb                     // said
	personVerb                     // follows a person: smiled
	beforePerson                   // dear, with
	relative                       // who
	article                        // the, my
	locative                       // comes before places: in
	placeNoun                      // part of a place's name: Street
	calendar                       // Monday, Easter
	noName                         // has a capital but names no character: English, Heaven
	maleName                       // common first names
	femaleName
	narrator // I
	he       // masculine pronouns
	she      // feminine pronouns

	title = maleTitle | femaleTitle | otherTitle
)

// sections are in the order of the roles.
var sections = [...]string{
	"[common]", "[division]", "[chapter]", "[unnumbered]", "[contents]", "[number]",
	"[setting]", "[transition]", "[direction]", "[ordinary]", "[shot]",
	"[everyone]", "[and]", "[abbreviation]", "[male-title]", "[female-title]", "[other-title]", "[wife-title]",
	"[fixed-title]", "[particle]", "[speech-verb]", "[person-verb]",
	"[before-person]", "[relative]", "[article]", "[locative]", "[place-noun]",
	"[calendar]", "[no-name]", "[male-name]", "[female-name]", "[narrator]", "[he]", "[she]",
}

// language gives the roles of words.
type language struct {
	words   map[string]role
	endings []ending // listed as *ending
	// fullNames gives the first names that a short one may stand for. They are listed as name=short,short.
	fullNames map[string][]string
	// synonyms gives the usual form of a title. They are listed as dr>doctor.
	synonyms map[string]string
	// capitalNouns is set, by the word !capital-nouns, where every noun has a capital.
	capitalNouns bool
	// smallTitles is set, by the word !small-titles, where a title needs no capital.
	smallTitles bool
}

type ending struct {
	letters string
	role    role
}

// of returns the roles of a word in any letter case.
func (l *language) of(word string) role {
	word = foldWord(word)
	roles := l.words[word]
	for _, e := range l.endings {
		if strings.HasSuffix(word, e.letters) {
			roles |= e.role
		}
	}
	return roles
}

func (l *language) is(word string, roles role) bool { return l.of(word)&roles != 0 }

// learn adds the words of a file in languages.
func (l *language) learn(name string) {
	content, err := languageFiles.ReadFile("languages/" + name + ".txt")
	if err != nil {
		panic(err) // the files are part of the program
	}
	var current role
	for line := range strings.Lines(string(content)) {
		line, _, _ = strings.Cut(line, "#")
		for word := range strings.FieldsSeq(foldWord(line)) {
			name, shortNames, hasShortNames := strings.Cut(word, "=")
			other, usual, isSynonym := strings.Cut(word, ">")
			switch {
			case isSynonym:
				l.synonyms[other] = usual
			case word == "!capital-nouns":
				l.capitalNouns = true
			case word == "!small-titles":
				l.smallTitles = true
			case hasShortNames:
				for short := range strings.SplitSeq(shortNames, ",") {
					l.fullNames[short] = append(l.fullNames[short], name)
				}
			case word[0] == '[':
				current = sectionRole(word)
			case word[0] == '*':
				l.endings = append(l.endings, ending{word[1:], current})
			default:
				l.words[word] |= current
			}
		}
	}
}

func sectionRole(title string) role {
	for i, section := range sections {
		if section == title {
			return 1 << i
		}
	}
	panic("unknown section " + title)
}

func newLanguage(names ...string) *language {
	l := &language{words: map[string]role{}, fullNames: map[string][]string{}, synonyms: map[string]string{}}
	for _, name := range names {
		l.learn(name)
	}
	return l
}

func languageNames() []string {
	files, _ := languageFiles.ReadDir("languages")
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = strings.TrimSuffix(file.Name(), ".txt")
	}
	return names
}

// anyLanguage holds the words of all languages, which serves where they cannot be confused.
var anyLanguage = sync.OnceValue(func() *language { return newLanguage(languageNames()...) })
