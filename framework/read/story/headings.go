package story

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const longestHeading = 100 // characters

// heading is a line that starts a part.
type heading struct {
	line  int    // index in the text
	label string // the start of the line that makes it a heading: "Chapter 3" of "Chapter 3. The Ball"
	outer bool   // it holds other parts, as an act holds scenes
}

// markHeadings divides the text at its chapters, acts and scenes, and returns their number.
func (t Text) markHeadings(least int) int {
	found, contents := t.withoutContents(t.headings(namedHeading))
	// Within a block, "Est. 1920" and ".45" are part of a speech.
	scenes := slices.DeleteFunc(t.headings(sceneHeading), func(h heading) bool {
		firstWord, _, _ := strings.Cut(t[h.line].words, " ")
		return !t[h.line].afterBlank && !isCapitals(firstWord) && !isCapitals(t[h.line].words)
	})
	if len(scenes) > 0 && 2*len(scenes) >= len(found) {
		found, contents = scenes, nil
	}
	for _, recognise := range []func(string) (heading, bool){markdownHeading, bareNumber} {
		if len(found) < least {
			found, contents = t.withoutContents(t.headings(recognise))
		}
	}
	if len(found) < least && least > 1 { // in a script, where one heading is enough, such numbers are pages
		found, contents = t.withoutContents(t.headings(arabicNumber))
		if !t.areChapters(found) {
			return 0
		}
	}
	if len(found) < least {
		return 0
	}
	t.skipContents(contents)
	t.mark(found)
	return len(found)
}

func (t Text) headings(recognise func(line string) (heading, bool)) (found []heading) {
	for i, l := range t {
		h, ok := recognise(l.words)
		standsOut := isCapitals(l.words) || h.label == l.words
		continuesList := len(found) > 0 && found[len(found)-1].line == i-1
		if ok && h.fits(l.words) && (standsOut || continuesList || !t.continuesSentence(i)) {
			h.line = i
			found = append(found, h)
		}
	}
	return found
}

// fits refuses a long line, unless a label in capitals starts it, as where "SCENE II." goes on to describe the stage.
func (h heading) fits(line string) bool {
	return utf8.RuneCountInString(line) <= longestHeading || isCapitals(h.label) || isCapitals(line)
}

// markPattern starts a part at each line that the pattern matches, and returns their number.
func (t Text) markPattern(pattern *regexp.Regexp) int {
	var found []heading
	for i, l := range t {
		if at := pattern.FindStringIndex(l.words); at != nil {
			found = append(found, heading{line: i, label: l.words[at[0]:at[1]]})
		}
	}
	t.mark(found)
	return len(found)
}

func (t Text) continuesSentence(i int) bool {
	if i == 0 || t[i].afterBlank {
		return false
	}
	last := lastRune(t[i-1].words)
	return unicode.IsLower(last) || last == ','
}

// decoration may stand around a heading.
const decoration = "#_*=.:[] "

// mark names the parts, as "Act II, Scene 1".
func (t Text) mark(headings []heading) {
	outer := ""
	for i, h := range headings {
		l := &t[h.line]
		l.onlyHeading = !hasWords(strings.Replace(l.words, h.label, "", 1))
		l.part = shorten(cmp.Or(strings.Trim(l.words, decoration), "Part "+strconv.Itoa(i+1)), 60)
		if !h.outer {
			l.part = outer + l.part
			continue
		}
		outer = h.label + ", "
		holdsNext := i+1 < len(headings) && !headings[i+1].outer && headings[i+1].line-h.line <= 2
		if l.onlyHeading && holdsNext {
			l.part = ""
		}
	}
}

// namedHeading knows "Chapter 3", "ACT II. A street", "Erstes Kapitel", "Prologue" and "第三回".
func namedHeading(line string) (heading, bool) {
	if label, ok := numberedInChinese(line); ok {
		return heading{label: label}, true
	}
	start := strings.TrimLeft(line, "#_*=[ ")
	if unicode.IsLower(firstRune(start)) {
		return heading{}, false
	}
	var kind role
	end, numbered := 0, false
scan:
	for from, to := range wordSpans(start) {
		word := start[from:to]
		roles := anyLanguage().of(word)
		switch {
		case end == 0 && from > 0, len(strings.Trim(start[end:from], " .-")) > 0:
			break scan
		case kind != 0 && numbered && start[end:from] != "-":
			break scan
		case kind == 0 && roles&(division|chapter|unnumbered) != 0:
			kind = roles
		case roles&number != 0 || isNumeral(word):
			numbered = true
		case kind != 0 && strings.EqualFold(word, "the"), word == "THE": // Chapter the First, THE FIRST ACT
		default:
			break scan
		}
		end = to
	}
	if kind == 0 || numbered == (kind&unnumbered != 0) || !isHeadingTitle(start[end:]) {
		return heading{}, false
	}
	return heading{label: start[:end], outer: kind&division != 0}, true
}

// isHeadingTitle tells what follows "Part 2" in a heading from the rest of a sentence.
func isHeadingTitle(rest string) bool {
	first := firstRune(strings.TrimLeft(rest, " ,"))
	return !unicode.IsLower(first) && first != '\''
}

// numberedInChinese also serves Japanese.
func numberedInChinese(line string) (label string, ok bool) {
	digits, ok := strings.CutPrefix(line, "第")
	if !ok {
		return "", false
	}
	rest := strings.TrimLeft(digits, "0123456789〇零一二三四五六七八九十百千 ")
	unit, size := utf8.DecodeRuneInString(rest)
	title := rest[size:]
	ok = rest != digits && strings.ContainsRune("章回話话幕", unit) && !strings.HasSuffix(title, "。")
	return line[:len(line)-len(title)], ok
}

func markdownHeading(line string) (heading, bool) {
	title := strings.TrimLeft(line, "#")
	return heading{label: line}, title != line && strings.HasPrefix(title, " ")
}

// bareNumber knows "IV", "IV. The Ball" and "FOUR".
func bareNumber(line string) (heading, bool) {
	label, title, _ := strings.Cut(line, ".")
	switch {
	case title == "":
		return heading{label: line}, isRoman(label) || isCapitals(label) && anyLanguage().is(label, number)
	case !isRoman(label) || label == "C" || label == "L": // more often initials
		return heading{}, false
	}
	return heading{label: label}, title[0] == ' ' && unicode.IsUpper(firstRune(title[1:])) && len(title) <= longestCue
}

// arabicNumber knows "4" and "4. The Ball", but not a year.
func arabicNumber(line string) (heading, bool) {
	label, title, _ := strings.Cut(line, ".")
	isTitle := strings.HasPrefix(title, " ") && !unicode.IsLower(firstRune(title[1:]))
	isNumber := label != "" && len(label) < 4 && withoutDigits(label) == ""
	return heading{label: label}, isNumber && (title == "" || isTitle)
}

// areChapters tells numbered chapters from pages, verses and lists. They count up from 1,
// stand well apart, and seldom break into a sentence.
func (t Text) areChapters(found []heading) bool {
	previous, breaks := 0, 0
	for i, h := range found {
		number, _ := strconv.Atoi(h.label)
		isCrowded := i > 0 && h.line-found[i-1].line < shortestPart
		if number != 1 && number != previous+1 || isCrowded || h.line+1 == len(t) {
			return false
		}
		previous = number
		followsWord := number > 1 && unicode.IsLower(lastRune(t[h.line-1].words))
		breaks += count(followsWord || unicode.IsLower(firstRune(t[h.line+1].words)))
	}
	return previous > 1 && len(found) > 2 && 4*breaks < len(found)
}

func isNumeral(word string) bool {
	return isRoman(strings.ToUpper(word)) || strings.Trim(word, "0123456789") == ""
}

func isRoman(word string) bool { return word != "" && strings.Trim(word, "IVXLC") == "" }

func shorten(text string, most int) string {
	for at := range text {
		if most--; most < 0 {
			return strings.TrimSpace(text[:at]) + "…"
		}
	}
	return text
}
