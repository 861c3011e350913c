package story

import (
	"slices"
	"strings"
	"unicode"
)

// withoutPageHeads drops the page numbers and running heads of a text whose pages are marked, as
// pdftotext marks them. They are the lines that, numbers aside, mostly stand at the edge of a page.
func (t Text) withoutPageHeads() Text {
	const fewestPages = 3
	atEdge := map[string]int{}
	for i := range t {
		if t.isAtPageEdge(i) {
			atEdge[withoutDigits(t[i].words)]++
		}
	}
	repeated := t.repeatedHeadings()
	if len(atEdge) == 0 && len(repeated) == 0 {
		return t
	}
	anywhere := map[string]int{}
	for _, l := range t {
		if key := withoutDigits(l.words); atEdge[key] >= fewestPages {
			anywhere[key]++
		}
	}
	return t.without(func(i int) bool {
		if repeated[i] || !t.isAtPageEdge(i) {
			return repeated[i]
		}
		_, isChapter := namedHeading(t[i].words)
		_, isScene := sceneHeading(t[i].words)
		key := withoutDigits(t[i].words)
		isHead := atEdge[key] >= fewestPages && 3*atEdge[key] >= 2*anywhere[key]
		return !hasWords(key) || isHead && !isChapter && !isScene
	})
}

// repeatedHeadings finds the running heads that repeat the heading of their own chapter, act or scene.
func (t Text) repeatedHeadings() map[int]bool {
	repeated := map[int]bool{}
	var outer, inner heading // in force
	for i, l := range t {
		h, ok := namedHeading(l.words)
		if !ok {
			continue
		}
		first := -1                                           // the line that this one repeats
		for rest := l.words; ok; h, ok = namedHeading(rest) { // ACT I, SCENE 2
			current := &inner
			if h.outer {
				current = &outer
			}
			first = current.line
			if !strings.EqualFold(h.label, current.label) {
				inner, first = heading{}, -1
				*current = heading{line: i, label: h.label}
			}
			_, rest, _ = strings.Cut(rest, h.label)
			rest = strings.TrimLeft(rest, " .,:-–—")
		}
		switch {
		case first < 0:
		case t.headsPage(i):
			repeated[i] = true
		case t.headsPage(first): // it names a chapter that starts lower on its page
			repeated[first] = true
		}
	}
	return repeated
}

// headsPage also holds beside a page number, since a scanned text may not mark its pages.
func (t Text) headsPage(i int) bool {
	isPageNumber := func(l line) bool { return withoutDigits(l.words) == "" }
	return t.isAtPageEdge(i) || slices.ContainsFunc(t[max(0, i-1):min(len(t), i+2)], isPageNumber)
}

// isAtPageEdge holds for the first line of a page, and for a page number below it or at the foot of the page.
func (t Text) isAtPageEdge(i int) bool {
	isNumber := func(i int) bool { return !strings.ContainsFunc(t[i].words, unicode.IsLetter) }
	isSecond := i > 0 && t[i-1].startsPage
	isLast := i+1 < len(t) && t[i+1].startsPage
	return t[i].startsPage || isSecond && (isNumber(i) || isNumber(i-1)) || isLast && isNumber(i)
}

// withCuesUnglued undoes a fault of pdftotext. It takes the dash of a speech that breaks off for
// a hyphen, and glues the next speaker or scene heading to it: "But I -ADA".
func (t Text) withCuesUnglued() Text {
	if !slices.ContainsFunc(t, func(l line) bool { return l.startsPage }) {
		return t
	}
	names := map[string]bool{}
	for _, l := range t {
		if isCapitals(l.words) {
			name, _ := cutName(l.words)
			names[name] = true
		}
	}
	unglued := make(Text, 0, len(t))
	for _, l := range t {
		at := gluedAt(l.words, names)
		if at > 0 {
			speech := l
			speech.words = l.words[:at]
			unglued = append(unglued, speech)
			l = line{words: l.words[at:], number: l.number}
		}
		unglued = append(unglued, l)
	}
	return unglued
}

// gluedAt returns where one of the names or a scene heading follows a hyphen and ends the line, or 0.
func gluedAt(words string, names map[string]bool) int {
	for at := max(1, len(words)-longestHeading); at < len(words); at++ {
		if words[at-1] != '-' || !unicode.IsUpper(firstRune(words[at:])) || isCapitals(words) {
			continue
		}
		name, punctuated := cutName(words[at:])
		_, isScene := sceneHeading(words[at:])
		if names[name] && !punctuated || isScene && isCapitals(words[at:]) {
			return at
		}
	}
	return 0
}

func withoutDigits(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, text))
}
