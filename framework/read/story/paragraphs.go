package story

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"rvf/framework/sdk"
)

// Break says what ends a paragraph.
type Break string

// The ways to end a paragraph.
const (
	LineBreak Break = "line"   // each line is a paragraph
	BlankLine Break = "blank"  // the text is hard-wrapped
	Indent    Break = "indent" // also hard-wrapped: a blank or an indented line starts one
)

// lineBreaks counts line breaks by where they fall.
type lineBreaks struct {
	within, between int // sentences
	beforeSmall     int // those within that come before a small letter
}

func (b *lineBreaks) add(above, below string) {
	const longestWrap = 200 // characters
	last := lastRune(above)
	switch {
	case len(above) > longestWrap && utf8.RuneCountInString(above) > longestWrap:
		b.between++
	case unicode.IsLower(firstRune(below)):
		b.beforeSmall++
		b.within++
	case isCapitals(above) || classOf(last) != gap || strings.ContainsRune(",-、", last):
		b.within++ // capitals are a speaker's name above the speech
	case last != ';' && last != ':':
		b.between++
	}
}

// DetectBreak tells what ends a paragraph. A text is hard-wrapped if most line
// breaks between two lines of text fall within a sentence, or if over a fifth
// come before a small letter.
func (t Text) DetectBreak() (Break, error) {
	const longestParagraph = 30    // lines, on average
	var flush, indented lineBreaks // by the line below
	var blocks, indents int
	for i, l := range t {
		switch {
		case l.afterBlank || i == 0:
			blocks++
		case l.isIndented:
			indents++
			indented.add(t[i-1].words, l.words)
		default:
			flush.add(t[i-1].words, l.words)
		}
	}
	within, between := flush.within+indented.within, flush.between+indented.between
	prose := 5*(flush.beforeSmall+indented.beforeSmall) > within+between
	manyIndents := longestParagraph*indents >= len(t)
	indentsStartSentences := indented.between > 2*indented.within && flush.within > flush.between
	switch {
	case manyIndents && indents > blocks && indentsStartSentences:
		return Indent, nil
	case within <= between && !prose:
		return LineBreak, nil
	case blocks > 1 && len(t) <= longestParagraph*blocks:
		return BlankLine, nil
	case !prose:
		return LineBreak, nil
	case manyIndents && 2*indents <= len(t):
		return Indent, nil
	}
	return "", sdk.Errorf(0, "the lines break in mid-sentence, but few blank lines or indents show where paragraphs "+
		"end; set the option paragraph_break to line, blank or indent, or the option unit to sentences")
}

// markIndents also marks a speech in Japanese, whose opening bracket may take the place of the indent.
func (t Text) markIndents() {
	margin := t.margin()
	isSpeech := func(l line) bool { return strings.HasPrefix(l.words, "「") }
	indented, flush := 0, 0 // speeches
	for _, l := range t {
		indented += count(isSpeech(l) && l.indent > margin)
		flush += count(isSpeech(l) && l.indent <= margin)
	}
	for i := 1; i < len(t); i++ {
		opensSpeech := flush > indented && isSpeech(t[i]) && strings.ContainsRune("。」!?", lastRune(t[i-1].words))
		t[i].isIndented = t[i].indent > margin || opensSpeech
	}
}

// margin is the least indent, if many lines that continue a sentence have it. A few titles may have less.
func (t Text) margin() int32 {
	var all, continuing [centredIndent]int // lines, by indent
	for i := 1; i < len(t); i++ {
		if l := t[i]; l.indent < centredIndent {
			all[l.indent]++
			continuing[l.indent] += count(!l.afterBlank && unicode.IsLetter(lastRune(t[i-1].words)))
		}
	}
	least := slices.IndexFunc(all[:], func(lines int) bool { return 10*lines > len(t) })
	if least < 0 || 10*continuing[least] <= len(t) {
		return 0
	}
	return int32(least)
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
			if end < len(t) && !t.startsParagraph(end, by) {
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

func (t Text) startsParagraph(i int, by Break) bool {
	atHeading := t[i].part != "" || t[i].onlyHeading || t[i-1].onlyHeading
	// A page may end within a word.
	stem, hyphenated := strings.CutSuffix(t[i-1].words, "-")
	inWord := hyphenated && unicode.IsLetter(lastRune(stem)) && unicode.IsLower(firstRune(t[i].words))
	return by == LineBreak || atHeading || !inWord && (t[i].afterBlank || by == Indent && t[i].isIndented)
}

// unwrap joins lines, and the halves of a word that was hyphenated between two.
func (t Text) unwrap() string {
	if len(t) == 1 {
		return t[0].words
	}
	size := 0
	for _, l := range t {
		size += len(l.words) + 1
	}
	var joined strings.Builder
	joined.Grow(size)
	for i, l := range t[:len(t)-1] {
		stem, hyphenated := strings.CutSuffix(l.words, "-")
		last, next := lastRune(stem), firstRune(t[i+1].words)
		hyphenated = hyphenated && unicode.IsLetter(last)
		switch {
		case hyphenated && unicode.IsLower(next):
			joined.WriteString(stem)
		case hyphenated || classOf(last) >= katakana || classOf(next) >= katakana && classOf(last) == gap:
			joined.WriteString(l.words)
		default:
			joined.WriteString(l.words)
			joined.WriteByte(' ')
		}
	}
	joined.WriteString(t[len(t)-1].words)
	return joined.String()
}

// texts gives the text of each paragraph, whatever ends them.
func (t Text) texts() iter.Seq[string] {
	by, err := t.DetectBreak()
	if err != nil {
		by = BlankLine // names are found wherever paragraphs end
	}
	return func(yield func(string) bool) {
		for paragraph := range t.Paragraphs(by) {
			if !yield(paragraph.Text) {
				return
			}
		}
	}
}
