package story

import (
	"embed"
	"strings"
	"sync"
)

//go:embed languages/*.txt
var languageFiles embed.FS

// role is a set of the things that a word can be. Each is a section of the files in languages.
type role uint32

const (
	common     role = 1 << iota // so frequent that it tells the language
	division                    // holds chapters or scenes: book, act
	chapter                     // chapter, scene
	unnumbered                  // a heading without a number: prologue
	number                      // one, first
)

var sections = [...]string{"[common]", "[division]", "[chapter]", "[unnumbered]", "[number]"}

// language gives the roles of words.
type language struct {
	words   map[string]role
	endings []ending // listed as *ending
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
			switch word[0] {
			case '[':
				current = sectionRole(word)
			case '*':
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
	l := &language{words: map[string]role{}}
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

func foldWord(word string) string { return strings.Map(fold, word) }
