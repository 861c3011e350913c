package story

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	longestHeading = 100 // characters
	// shortestPart is the fewest lines from one heading to the next, outside a table of contents.
	shortestPart = 5
)

// heading is a line that starts a part.
type heading struct {
	line  int    // index in the text
	label string // the start of the line that makes it a heading: "Chapter 3" of "Chapter 3. The Ball"
	outer bool   // it holds other parts, as an act holds scenes
}

// MarkHeadings divides the text at its chapters, acts and scenes. A text with fewer than two has no parts.
func (t Text) MarkHeadings() {
	for _, recognise := range []func(string) (heading, bool){namedHeading, markdownHeading, bareNumber} {
		var found []heading
		for i, l := range t {
			if h, ok := recognise(l.words); ok && t.mayBeHeading(i) {
				h.line = i
				found = append(found, h)
			}
		}
		if found = withoutContents(found); len(found) > 1 {
			t.mark(found)
			return
		}
	}
}

// MarkPattern starts a part at each line that the pattern matches, and returns their number.
func (t Text) MarkPattern(pattern *regexp.Regexp) int {
	var found []heading
	for i, l := range t {
		if at := pattern.FindStringIndex(l.words); at != nil {
			found = append(found, heading{line: i, label: l.words[at[0]:at[1]]})
		}
	}
	t.mark(found)
	return len(found)
}

// mayBeHeading is false for a long line, and for one that continues a sentence.
func (t Text) mayBeHeading(i int) bool {
	if utf8.RuneCountInString(t[i].words) > longestHeading {
		return false
	}
	if i == 0 || t[i].afterBlank {
		return true
	}
	last, _ := utf8.DecodeLastRuneInString(t[i-1].words)
	return !unicode.IsLower(last) && last != ','
}

// mark names the parts, as "Act II, Scene 1".
func (t Text) mark(headings []heading) {
	outer := ""
	for i, h := range headings {
		l := &t[h.line]
		l.onlyHeading = !hasWords(strings.Replace(l.words, h.label, "", 1))
		l.part = shorten(strings.Trim(l.words, "#_*=.: "), 60)
		if !h.outer {
			l.part = outer + l.part
			continue
		}
		outer = strings.Trim(h.label, "#_*=.: ") + ", "
		if i+1 < len(headings) && headings[i+1].line-h.line < shortestPart {
			l.part = "" // its first chapter follows at once
		}
	}
}

// withoutContents drops a table of contents: headings that stand close together and come again later.
func withoutContents(headings []heading) []heading {
	lastUse := map[string]int{}
	key := func(h heading) string { return foldWord(strings.Trim(h.label, "#_*=.: ")) }
	for i, h := range headings {
		lastUse[key(h)] = i
	}
	listed := map[string]bool{}
	for i, h := range headings {
		crowded := i+1 < len(headings) && headings[i+1].line-h.line < shortestPart
		endsList := len(listed) > 0 && !listed[key(h)] && h.line-headings[i-1].line < shortestPart
		if lastUse[key(h)] == i || !crowded && !endsList {
			if len(listed) < 2 {
				return headings
			}
			return headings[i:]
		}
		listed[key(h)] = true
	}
	return headings
}

// namedHeading knows "Chapter 3", "ACT II. A street", "Erstes Kapitel", "Prologue" and "第三回".
func namedHeading(line string) (heading, bool) {
	if label, ok := numberedInChinese(line); ok {
		return heading{label: label}, true
	}
	start := strings.TrimLeft(line, "#_*= ")
	if first, _ := utf8.DecodeRuneInString(start); unicode.IsLower(first) {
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
		case kind != 0 && strings.EqualFold(word, "the"): // Chapter the First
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
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, " ,"))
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

// bareNumber knows a Roman numeral on a line of its own. An Arabic one may number a page or a verse.
func bareNumber(line string) (heading, bool) {
	return heading{label: line}, isRoman(strings.TrimSuffix(line, "."))
}

func isNumeral(word string) bool {
	return isRoman(strings.ToUpper(word)) && word != "civil" || strings.Trim(word, "0123456789") == ""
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
