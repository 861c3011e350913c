package story

import (
	"cmp"
	"context"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"rvf/framework/read/textfile"
)

// Source is a version of a story, as Draft sees it.
type Source struct {
	Name string

	text   Text    // nil for a play in TEI
	script *Script // nil for prose
}

// ReadSource reads prose, a script or a play in TEI.
func ReadSource(ctx context.Context, path, encoding string) (s Source, err error) {
	s.Name = filepath.Base(path)
	if ending := textfile.Ending(path); ending == ".xml" || ending == ".tei" {
		s.script, err = ReadTEI(ctx, path, encoding)
		return s, err
	}
	s.text, _, err = ReadStory(path, encoding)
	if err != nil {
		return s, err
	}
	s.text.markHeadings(2)
	const longestSpeech = 15 // lines, on average
	script, speeches := s.text.Script(path), 0
	for _, speaker := range script.Speakers {
		speeches += speaker.Speeches - 1 // a name that comes once shows nothing
	}
	if isFountain(path) || speeches > 0 && longestSpeech*speeches >= len(s.text) {
		s.script = script
	}
	return s, nil
}

// Recognise reads a file that is a script or prose.
func Recognise(ctx context.Context, path string) (s Source, isStory bool) {
	if !slices.Contains([]string{".txt", ".text", ".md", ".fountain", ".xml", ".tei"}, textfile.Ending(path)) {
		return s, false
	}
	s, err := ReadSource(ctx, path, "")
	return s, err == nil && (s.IsScript() || s.text.isProse())
}

// isProse holds where lines have more words than those of an edge list, and most start with a small letter.
func (t Text) isProse() bool {
	words, small := 0, 0
	t = t[:min(len(t), 2000)]
	for _, l := range t {
		for word := range strings.FieldsSeq(l.words) {
			words++
			small += count(unicode.IsLower(firstRune(word)))
		}
	}
	return words > 4*len(t) && 2*small > words
}

// HasText is false for a play in TEI.
func (s Source) HasText() bool { return s.text != nil }

// IsScript reports whether the source is a play or a screenplay.
func (s Source) IsScript() bool { return s.script != nil }

// ReadStory is Read, but also leaves out what a .fountain file marks as not story.
func ReadStory(path, encoding string) (text Text, notes []string, err error) {
	text, notes, err = Read(path, encoding)
	if err != nil || !isFountain(path) {
		return text, notes, err
	}
	text, err = text.WithoutNotes()
	return text, append(notes, "left out: any title page, notes, synopses, cut lines and transitions"), err
}

func isFountain(path string) bool { return textfile.Ending(path) == ".fountain" }

// story gives the paragraphs that are evidence: not the headings, nor the title pages before the first.
func (s Source) story() iter.Seq[string] {
	front := slices.IndexFunc(s.text, func(l line) bool { return l.part != "" })
	if front > len(s.text)/20 {
		front = 0
	}
	t := s.text
	const longestTitle = 3 // lines
	inTitle := make([]bool, len(t))
	for i, l := range t {
		for end := i; l.part != "" && end < min(len(t), i+longestTitle); end++ {
			if t.endsBlock(end) {
				copy(inTitle[i:], slices.Repeat([]bool{true}, end+1-i))
				break
			}
		}
	}
	return t.without(func(i int) bool { return i < front || inTitle[i] }).texts()
}

// counted gives the paragraphs in which mentions are counted. For a play in TEI, those are its cues.
func (s Source) counted() iter.Seq[string] {
	if s.text != nil {
		return s.text.texts()
	}
	var cues []string
	for _, speaker := range s.script.Speakers {
		name := normalise(cmp.Or(speaker.Name, speaker.ID))
		cues = append(cues, slices.Repeat([]string{name}, speaker.Speeches)...)
	}
	return slices.Values(cues)
}
