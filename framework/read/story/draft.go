package story

import (
	"cmp"
	"encoding/csv"
	"io"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// mentionsColumn helps the user to edit a draft, and is not read back.
const mentionsColumn = "mentions"

// Candidate is a capitalised name that recurs.
type Candidate struct {
	Name     string
	Mentions int
}

// Draft lists the runs of capitalised words that come at least least times,
// the most frequent first and each followed by the longer forms that contain it.
// It never decides that two names are one character.
func Draft(texts []Text, least int) []Candidate {
	isName := nameWords(texts)
	counts, spellings := map[string]int{}, map[string]string{}
	for paragraph := range allParagraphs(texts) {
		start, end := 0, 0
		flush := func() {
			name := paragraph[start:end]
			if key := strings.Map(fold, name); name != "" && !isTitle(name) && utf8.RuneCountInString(name) <= maxAlias {
				if counts[key]++; spellings[key] == "" || isCapitals(spellings[key]) {
					spellings[key] = name
				}
			}
		}
		for w := range words(paragraph) {
			if !w.capital || !isName(w.text) {
				continue
			}
			last, between := paragraph[start:end], paragraph[end:w.start]
			joins := between == " " || between == "-" || between == ". " && isTitle(last)
			if last == "" || !joins || isCapitals(last) != isCapitals(w.text) {
				flush()
				start = w.start
			}
			end = w.start + len(w.text)
		}
		flush()
	}
	maps.DeleteFunc(counts, func(_ string, count int) bool { return count < least })
	var draft []Candidate
	for _, key := range inFamilies(counts) {
		draft = append(draft, Candidate{spellings[key], counts[key]})
	}
	return draft
}

// allParagraphs keeps a speaker's name apart from the speech, and joins wrapped prose.
func allParagraphs(texts []Text) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, text := range texts {
			by, err := text.DetectBreak()
			if err != nil {
				by = BlankLine // names are found wherever paragraphs end
			}
			for paragraph := range text.Paragraphs(by) {
				if !yield(paragraph.Text) {
					return
				}
			}
		}
	}
}

// nameWords returns a test for words that are capitalised as names are: more
// often within a sentence than they are written small anywhere, or always.
func nameWords(texts []Text) func(word string) bool {
	type usage struct{ small, capital, opening int }
	usages := map[string]usage{}
	for paragraph := range allParagraphs(texts) {
		for w := range words(paragraph) {
			key := strings.Map(fold, w.text)
			u := usages[key]
			switch {
			case !w.capital:
				u.small++
			case w.opening && !isCapitals(w.text):
				u.opening++
			default:
				u.capital++
			}
			usages[key] = u
		}
	}
	return func(word string) bool {
		u := usages[strings.Map(fold, word)]
		return utf8.RuneCountInString(word) > 1 && !isStageWord(word) && (u.capital > u.small || u.small == 0)
	}
}

func isStageWord(word string) bool {
	switch strings.ToUpper(word) {
	case "INT", "EXT", "CONT", "CONTINUED", "CONTINUOUS", "CUT", "FADE", "DISSOLVE", "POV", "DAY", "NIGHT",
		"ACT", "SCENE", "ENTER", "EXIT", "EXEUNT", "CHAPTER", "OH", "AH":
		return true
	}
	return strings.Trim(word, "IVX") == ""
}

type word struct {
	text    string
	start   int
	capital bool
	opening bool // of a sentence or a speech, so that its capital says little
}

func words(paragraph string) iter.Seq[word] {
	inWord := func(r rune) bool { return classOf(r) == spaced }
	return func(yield func(word) bool) {
		for end, previous, afterNumber := 0, "", false; ; {
			skipped := strings.IndexFunc(paragraph[end:], inWord)
			if skipped < 0 {
				return
			}
			start, between := end+skipped, paragraph[end:end+skipped]
			end = len(paragraph) - len(strings.TrimLeftFunc(paragraph[start:], inWord))
			first, _ := utf8.DecodeRuneInString(paragraph[start:])
			opening := previous == "" || afterNumber || strings.ContainsAny(between, `.!?:"“‘«„(—`) && !isTitle(previous)
			opening = opening || len(previous) > 1 && isCapitals(previous) // a speaker's name
			// The number of a verse or a line leaves the next word its opening.
			previous, afterNumber = paragraph[start:end], opening && unicode.IsDigit(first)
			if !yield(word{previous, start, unicode.IsUpper(first), opening}) {
				return
			}
		}
	}
}

// inFamilies orders names by count, but puts each right below the most frequent name that is one of its words.
func inFamilies(counts map[string]int) []string {
	heads := map[string]string{}
	for name := range counts {
		heads[name] = name
		for part := range strings.FieldsSeq(name) {
			if counts[part] > counts[heads[name]] {
				heads[name] = part
			}
		}
	}
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[heads[b]]-counts[heads[a]], cmp.Compare(heads[a], heads[b]), counts[b]-counts[a], cmp.Compare(a, b))
	})
}

// WriteDraft writes a cast list that ReadCast reads. A byte-order mark makes
// spreadsheets keep its accents.
func WriteDraft(w io.Writer, draft []Candidate) error {
	rows := [][]string{{"name", mentionsColumn, "aliases"}}
	for _, c := range draft {
		rows = append(rows, []string{c.Name, strconv.Itoa(c.Mentions), ""})
		if len(c.Name) != utf8.RuneCountInString(c.Name) {
			rows[0][0] = "\ufeffname"
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
