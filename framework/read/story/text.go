// Package story turns a novel or a script into a network of characters: it
// divides the text, finds the names of a cast, and counts their co-occurrences.
package story

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"rvf/framework/read/textfile"
	"rvf/framework/sdk"
)

// MaxSize is the largest text that is read, in bytes: some eighty times War and Peace.
const MaxSize = 256 << 20

// Text holds a file's lines, normalised.
type Text []line

type line struct {
	words      string // not empty
	afterBlank bool
	indented   bool
	// part names the part that starts here, if one does.
	part string
	// onlyHeading is set for a line such as "Chapter 3", which tells nothing of the story.
	onlyHeading bool
}

// Break says what ends a paragraph.
type Break string

// The ways to end a paragraph.
const (
	LineBreak Break = "line"   // each line is a paragraph
	BlankLine Break = "blank"  // the text is hard-wrapped
	Indent    Break = "indent" // also hard-wrapped: a blank or an indented line starts one
)

// Read reads a text.
func Read(path, encoding string) (Text, error) {
	file, err := textfile.Open(path, encoding)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if file.Size > MaxSize {
		return nil, sdk.Errorf(0, "the text is larger than the limit of %d MiB; split it into volumes", MaxSize>>20)
	}
	var text Text
	lines, blank := textfile.NewLines(file), true
	for raw, ok := lines.Next(); ok; raw, ok = lines.Next() {
		words := normalise(string(raw))
		if words != "" {
			first, _ := utf8.DecodeRune(raw)
			text = append(text, line{words: words, afterBlank: blank, indented: unicode.IsSpace(first)})
		}
		blank = words == ""
	}
	if len(text) == 0 && lines.Err() == nil {
		return nil, sdk.Errorf(0, "the text is empty; save it again as plain text")
	}
	return text, lines.Err()
}

// normalise gives a text and a name one spelling: NFKC, one kind of apostrophe
// and of hyphen, no invisible marks, and single spaces.
func normalise(text string) string {
	text = strings.Map(func(r rune) rune {
		switch r {
		case '’', 'ʼ':
			return '\''
		case '‐', '‑':
			return '-'
		case '\u00ad', '\u200b', '\u200e', '\u200f', '\u2060', '\ufeff':
			return -1
		}
		if unicode.IsSpace(r) {
			return ' '
		}
		return r
	}, text)
	if text = norm.NFKC.String(text); strings.Contains(text, "  ") {
		return strings.Join(strings.Fields(text), " ")
	}
	return strings.TrimSpace(text)
}

// DetectBreak tells what ends a paragraph. A text is hard-wrapped if most line
// breaks between two lines of text fall within a sentence, or if over a fifth
// come before a small letter.
func (t Text) DetectBreak() (Break, error) {
	const (
		longestWrap      = 200 // characters
		longestParagraph = 30  // lines, on average
	)
	var blocks, within, between, lowerCase, indents int
	for i, l := range t {
		if l.afterBlank {
			blocks++
			continue
		}
		first, _ := utf8.DecodeRuneInString(l.words)
		previous := t[i-1].words
		last, _ := utf8.DecodeLastRuneInString(previous)
		switch {
		case utf8.RuneCountInString(previous) > longestWrap:
			between++
		case unicode.IsLower(first):
			lowerCase++
			within++
		case isCapitals(previous) || classOf(last) != gap || strings.ContainsRune(",-、", last):
			within++ // capitals are a speaker's name above the speech
		case last != ';' && last != ':':
			between++
		}
		if l.indented {
			indents++
		}
	}
	prose := 5*lowerCase > within+between
	switch {
	case within <= between && !prose:
		return LineBreak, nil
	case blocks > 1 && len(t) <= longestParagraph*blocks:
		return BlankLine, nil
	case !prose:
		return LineBreak, nil
	case longestParagraph*indents >= len(t) && 2*indents <= len(t):
		return Indent, nil
	}
	return "", sdk.Errorf(0, "the lines break in mid-sentence, but few blank lines or indents show where paragraphs end; set the option paragraph_break to line, blank or indent, or the option unit to sentences")
}

func isCapitals(text string) bool {
	return !strings.ContainsFunc(text, unicode.IsLower) && strings.ContainsFunc(text, unicode.IsUpper)
}

// Paragraph is a paragraph on one line.
type Paragraph struct {
	// Part names the chapter or scene that starts with this paragraph, if one does.
	Part string
	Text string
}

// Paragraphs gives the paragraphs in order. That of a line such as "Chapter 3" has no text.
func (t Text) Paragraphs(by Break) iter.Seq[Paragraph] {
	return func(yield func(Paragraph) bool) {
		start := 0
		for end := 1; end <= len(t); end++ {
			if end < len(t) && !t[end].startsParagraph(by) && !t[start].onlyHeading {
				continue
			}
			paragraph := Paragraph{Part: t[start].part}
			if !t[start].onlyHeading {
				paragraph.Text = t[start:end].unwrap()
			}
			if !yield(paragraph) {
				return
			}
			start = end
		}
	}
}

func (l line) startsParagraph(by Break) bool {
	return by == LineBreak || l.afterBlank || by == Indent && l.indented || l.part != "" || l.onlyHeading
}

// unwrap joins lines, and mends a word that was hyphenated between two.
func (t Text) unwrap() string {
	if len(t) == 1 {
		return t[0].words
	}
	var joined strings.Builder
	for i, l := range t[:len(t)-1] {
		stem, hyphenated := strings.CutSuffix(l.words, "-")
		last, _ := utf8.DecodeLastRuneInString(stem)
		next, _ := utf8.DecodeRuneInString(t[i+1].words)
		hyphenated = hyphenated && unicode.IsLetter(last)
		switch {
		case hyphenated && unicode.IsLower(next):
			joined.WriteString(stem)
		case hyphenated || classOf(last) >= katakana && classOf(next) >= katakana:
			joined.WriteString(l.words)
		default:
			joined.WriteString(l.words)
			joined.WriteByte(' ')
		}
	}
	joined.WriteString(t[len(t)-1].words)
	return joined.String()
}
