package story

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isRole knows "Old woman" and "The second guard".
func isRole(name string) bool {
	first, _, _ := strings.Cut(name, " ")
	return strings.Count(name, " ") < 3 && isSpeaker(first) && isSpeaker(strings.ToUpper(name))
}

// withoutExtension drops what a typist did not put in round brackets: "ADA V.O.", "ADA [ON PHONE]".
func withoutExtension(line string) string {
	line = strings.TrimRight(line, " *") // marks a revision
	if name, _, ok := strings.Cut(line, " ["); ok && strings.HasSuffix(line, "]") && isCapitals(line) {
		line = name
	}
	for _, extension := range [...]string{" CONT'D", " CONT'D.", " CONT.", " V.O.", " O.S.", " O.C.", " VO", " OS"} {
		line = strings.TrimSuffix(line, extension)
	}
	return line
}

// isNameInCapitals allows small letters before a capital, as in McCOY.
func isNameInCapitals(name string) bool {
	for _, end := range wordSpans(name) {
		if unicode.IsLower(lastRune(name[:end])) {
			return false
		}
	}
	return strings.ContainsFunc(name, unicode.IsUpper)
}

// cutName returns the name that a line starts with, if the line ends there or
// a full stop or a colon follows. A direction in brackets may come between.
func cutName(line string) (name string, punctuated bool) {
	line = withoutExtension(strings.TrimLeft(line, "_*"))
	if whole, _, _ := strings.Cut(line, "("); isNameInCapitals(whole) && isLoneName(line, whole) {
		return strings.TrimRight(whole, " ^_*"), false
	}
	for at, r := range line {
		if at > longestCue {
			return "", false
		}
		name = strings.TrimRight(line[:at], " _*")
		switch {
		case r == '.' && (strings.HasPrefix(line[at+1:], "]") || strings.HasPrefix(line[at+1:], ".")):
			return "", false // the end of a stage direction, or an ellipsis
		case r == ':', r == '.' && !continuesName(name, line[at+1:]):
			return name, true
		case r == '(' || r == '[':
			return name, isCapitals(name) || strings.Contains(line, ").") || strings.Contains(line, "):")
		case r == ',' && isCapitals(name) && isShortSentence(line):
			return name, true // SOSIE, à part.
		}
	}
	return strings.TrimRight(line, " _*"), false
}

func isShortSentence(line string) bool {
	return len(line) < 2*longestCue && strings.HasSuffix(line, ".") && !isCapitals(line)
}

// isLoneName reports whether a line in capitals is a name and nothing but extensions such as "(V.O.)".
func isLoneName(line, name string) bool {
	if name != line && !strings.HasSuffix(strings.TrimRight(line, " ^_*"), ")") {
		return false
	}
	name = strings.TrimRight(name, " ^_*")
	stem, dotted := strings.CutSuffix(name, ".")
	isShortened := strings.HasSuffix(stem, " JR") || strings.HasSuffix(stem, " SR") || isInitials(name)
	return !strings.ContainsAny(name, ":!?[") && (!dotted || isShortened)
}

// isInitials knows "J.R.".
func isInitials(name string) bool {
	return strings.Count(name, ".") > 1 && 2*strings.Count(name, ".") == utf8.RuneCountInString(name)
}

// continuesName reports whether a full stop between two texts ends a title or an initial within a name.
func continuesName(before, after string) bool {
	next, _, _ := strings.Cut(strings.TrimSpace(after), " ")
	isAlike := isCapitals(before) == isCapitals(next) && next != "I"
	return isAlike && unicode.IsUpper(firstRune(next)) && endsInAbbreviation(before)
}

// isSpeaker reports whether a text can be the name of a speaker.
func isSpeaker(name string) bool {
	words := strings.Fields(name)
	if len(words) == 0 || len(words) > mostWords || len(name) > longestCue {
		return false
	}
	if classOf(firstRune(name)) == gap || !strings.ContainsFunc(name, unicode.IsLetter) {
		return false
	}
	if strings.ContainsAny(name, `!?;"“”«»[]—。`) || strings.Contains(name, "--") || strings.HasSuffix(name, ",") {
		return false
	}
	for i, word := range words {
		roles := anyLanguage().of(word)
		isSmall := unicode.IsLower(firstRune(word)) && (i == 0 || i == len(words)-1 || roles&(particle|and) == 0)
		if isSmall || (i == 0 || unicode.IsDigit(firstRune(name))) && isDirection(words[i:]) {
			return false
		}
	}
	_, isHeading := namedHeading(name)
	return !isHeading
}

// isDirection knows "EXIT ADA", "TITLE" and "BACK TO SCENE", but not "TITLE CLERK".
func isDirection(words []string) bool {
	roles := anyLanguage().of(words[0])
	if roles&ordinary == 0 || len(words) == 1 {
		return roles&direction != 0
	}
	const ofDirection = shot | direction | ordinary | article | locative | particle | and
	return anyLanguage().is(words[1], ofDirection) || !unicode.IsLetter(firstRune(words[1]))
}

// mayBeDirection holds for a cue such as "TIME" or "BACK DOOR MAN".
func (c cue) mayBeDirection() bool {
	first, _, _ := strings.Cut(c.name, " ")
	return c.layout != forced && anyLanguage().is(first, ordinary)
}

// withoutLabels drops the cues such as "TIME: Night.": an ordinary word that never answers anyone in a scene.
// Its assumptions name the cues that could be read either way.
func (t Text) withoutLabels(cues []cue, firstScene int) (kept []cue, assumptions []string) {
	answers := map[string]bool{}
	spoken, from := false, 0
	for _, c := range cues {
		startsScene := slices.ContainsFunc(t[from:c.line], func(l line) bool { return l.part != "" })
		spoken, from = spoken && !startsScene, c.line
		if !c.mayBeDirection() {
			spoken = true
		} else if c.line >= firstScene || c.layout.isScreenplay() {
			answers[c.name] = answers[c.name] || spoken || strings.Contains(c.name, " ")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(answers)) {
		format := "%q is a direction and not a speaker; if it speaks, write it after @ on a line above its speech"
		if answers[name] {
			format = "%q is a speaker and not a direction; if it does not speak, start its lines with !"
		}
		assumptions = append(assumptions, fmt.Sprintf(format, name))
	}
	return slices.DeleteFunc(cues, func(c cue) bool { return c.mayBeDirection() && !answers[c.name] }), assumptions
}
