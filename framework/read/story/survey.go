package story

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// usage is how a text uses a word, in any letter case.
type usage struct {
	key   string
	roles role
	// small counts its uses as an ordinary word, and capital those with a capital within a sentence.
	small, capital int
	sources        uint64 // a bit for each source that has it
}

// isName holds for a word that has a capital as names do: mostly, or always.
func (u *usage) isName() bool { return u.capital > u.small || u.small == 0 }

// token is a word in a paragraph.
type token struct {
	*usage
	text       string
	before     string // what separates it from the word before
	start      int
	hasCapital bool
	shouted    bool // all in capitals
	opening    bool // of a sentence or a speech, so that its capital says little
}

func (t token) is(roles role) bool { return t.usage != nil && t.roles&roles != 0 }

// survey gathers the forms of names in texts of one language or several.
type survey struct {
	language  *language // of the text that is being read
	usages    map[string]*usage
	spellings map[string]*usage // the same, by spelling
	forms     map[string]*form
	surnames  map[string]bool // the words that end a longer form
	daughters map[string]bool // the words that end a form such as "Miss Vale"
	sentence  int             // counts the sentences that have been read
	// narratorSpeeches counts the speeches that end with "said I".
	narratorSpeeches int
}

func newSurvey() *survey {
	return &survey{
		usages: map[string]*usage{}, spellings: map[string]*usage{},
		forms: map[string]*form{}, surnames: map[string]bool{}, daughters: map[string]bool{},
	}
}

// languageOf returns the language whose common words are most frequent at the start of a text.
func languageOf(t Text) *language {
	const enough = 2000 // lines
	best, most := newLanguage("english"), 0
	for _, name := range languageNames() {
		l, found := newLanguage(name), 0
		for _, line := range t[:min(len(t), enough)] {
			for from, to := range wordSpans(line.words) {
				found += count(l.words[line.words[from:to]]&common != 0)
			}
		}
		if found > most {
			best, most = l, found
		}
	}
	return best
}

func (s *survey) usageOf(word string) *usage {
	u := s.spellings[word]
	if u == nil {
		key := foldWord(word)
		if s.usages[key] == nil {
			s.usages[key] = &usage{key: key, roles: s.language.of(key)}
		}
		u = s.usages[key]
		s.spellings[word] = u
	}
	return u
}

// tokens splits a paragraph into words, in the memory of an earlier call.
func (s *survey) tokens(tokens []token, paragraph string) []token {
	tokens = tokens[:0]
	var previous token
	for from, to := range wordSpans(paragraph) {
		t := token{text: paragraph[from:to], before: paragraph[previous.start+len(previous.text) : from], start: from}
		t.usage = s.usageOf(t.text)
		t.hasCapital = unicode.IsUpper(firstRune(t.text))
		t.shouted = t.hasCapital && utf8.RuneCountInString(t.text) > 1 && isCapitals(t.text)
		afterNumber := previous.opening && unicode.IsDigit(firstRune(previous.text)) // of a verse or a line
		afterStop := t.before != " " && opensSentence(t.before) && !followsAbbreviation(previous, t)
		t.opening = previous.usage == nil || afterNumber || afterStop || previous.shouted
		tokens = append(tokens, t)
		previous = t
	}
	return tokens
}

func opensSentence(punctuation string) bool {
	return strings.ContainsAny(punctuation, `.!?:"“‘«»„([—–`) ||
		strings.Contains(punctuation, " '") || strings.Contains(punctuation, "--")
}

func followsAbbreviation(previous, t token) bool {
	return (t.before == ". " || t.before == ".") && endsInAbbreviation(previous.text)
}

// noteUsages counts how each word is written.
func (s *survey) noteUsages(paragraphs iter.Seq[string], source int) {
	var tokens []token
	for paragraph := range paragraphs {
		tokens = s.tokens(tokens, paragraph)
		for i, t := range tokens {
			t.sources |= 1 << (source % 64)
			switch {
			case !t.hasCapital:
				t.small++
			case s.language.capitalNouns && followsArticle(tokens, i):
				t.small += 3 // names seldom have an article, but nouns often lack one
			case !t.opening && !t.shouted:
				t.capital++
			}
		}
	}
}

// followsArticle allows for an adjective between the two.
func followsArticle(tokens []token, i int) bool {
	if wordBefore(tokens, i).is(article) {
		return true
	}
	adjective := wordBefore(tokens, i)
	isOrdinary := adjective.usage != nil && !adjective.hasCapital && adjective.roles == 0
	return isOrdinary && wordBefore(tokens, i-1).is(article)
}

// wordBefore returns the word before tokens[i], unless punctuation comes between.
func wordBefore(tokens []token, i int) token {
	if i == 0 || tokens[i].before != " " && tokens[i].before != "'" {
		return token{}
	}
	return tokens[i-1]
}
