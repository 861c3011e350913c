package story

import "strings"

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
		case !inLicence:
			kept = append(kept, t[i])
		}
	}
	return kept
}

func startsGutenbergBook(line string) bool {
	isOldMark := strings.HasPrefix(line, "*END") && strings.Contains(line, "THE SMALL PRINT")
	return isOldMark || isGutenbergMark(line, "START OF")
}

func endsGutenbergBook(line string) bool { return isGutenbergMark(line, "END OF") }

func isGutenbergMark(line, start string) bool {
	line = strings.TrimLeft(line, "* ")
	return hasPrefixFold(line, start) && strings.Contains(strings.ToUpper(line), "PROJECT GUTENBERG")
}

// endOfCredits returns the last line of a start mark, which may be wrapped, and of the volunteers' credits below it.
func (t Text) endOfCredits(i int) int {
	if !strings.HasSuffix(t[i].words, "*") && !t.endsBlock(i) && strings.HasSuffix(t[i+1].words, "***") {
		i++
	}
	const longestCredits = 8 // lines
	for _, start := range [...]string{"Produced by", "E-text prepared by", "Transcribed from", "This etext was"} {
		if i+1 == len(t) || !hasPrefixFold(t[i+1].words, start) {
			continue
		}
		for end := i + 1; end < min(len(t), i+1+longestCredits); end++ {
			if t.endsBlock(end) {
				return end
			}
		}
		return i + 1
	}
	return i
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}
