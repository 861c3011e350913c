package story

import (
	"slices"
	"strings"
)

// withoutGutenberg keeps what stands between Project Gutenberg's marks, in each
// book of the file. It reuses the text's memory.
func (t Text) withoutGutenberg() Text {
	kept := t[:0]
	finished, inLicence := 0, false // finished counts the kept lines of the books that have ended
	for i := 0; i < len(t); i++ {
		switch {
		case startsGutenbergBook(t[i].words):
			kept, inLicence = kept[:finished], false
			i = t.endOfCredits(i)
		case endsGutenbergBook(t[i].words):
			finished, inLicence = len(kept), true
		case strings.HasPrefix(t[i].words, "<<THIS ELECTRONIC VERSION"): // between the acts of old editions
			for !t.endsBlock(i) && !strings.HasSuffix(t[i].words, ">>") {
				i++
			}
		case !inLicence:
			kept = append(kept, t[i])
		}
	}
	return kept
}

func startsGutenbergBook(line string) bool {
	isOldMark := line[0] == '*' && strings.Contains(line, "SMALL PRINT") && strings.Contains(line, "END")
	return isOldMark || isGutenbergMark(line, "START OF")
}

func endsGutenbergBook(line string) bool {
	return isGutenbergMark(line, "END OF", "THE END OF", "ENDE DIESES") ||
		strings.HasPrefix(line, "*** START: FULL LICENSE")
}

func isGutenbergMark(line string, starts ...string) bool {
	line = strings.TrimLeft(line, "* ")
	if !slices.ContainsFunc(starts, func(start string) bool { return hasPrefixFold(line, start) }) {
		return false
	}
	return containsAnyOf(line, "project gutenberg", "projekt gutenberg")
}

// containsAnyOf ignores the letter case of the text.
func containsAnyOf(text string, phrases ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

// endOfCredits returns the last line of a start mark, which may be wrapped, and of the volunteers' credits below it.
func (t Text) endOfCredits(i int) int {
	if !strings.HasSuffix(t[i].words, "*") && !t.endsBlock(i) && strings.HasSuffix(t[i+1].words, "***") {
		i++
	}
	if i+1 == len(t) || !isCredit(t[i+1].words) {
		return i
	}
	const longestCredits = 8 // lines
	for end := i + 1; end < min(len(t), i+1+longestCredits); end++ {
		if t.endsBlock(end) {
			return end
		}
	}
	return i + 1
}

func isCredit(line string) bool {
	return hasPrefixFold(line, "Produced by") || hasPrefixFold(line, "Transcribed from") ||
		containsAnyOf(line, "etext", "e-text", "ebook", "e-book")
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}
