package story

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// cue is a speaker's name before a speech.
type cue struct {
	line   int // index in the text
	name   string
	layout layout
	above  bool // it has a line of its own, right above the speech
}

// layout is the way in which a cue is typed. A script keeps to one, which tells
// its cues from other lines that look like them.
type layout struct {
	capitals   bool // ADA, not Ada
	punctuated bool // "ADA." or "ADA:", with the speech beside or below it
	detached   bool // not punctuated, and with a blank line below
	crowded    bool // with no blank line above
	centred    bool // indented as in a typed screenplay
}

func (l layout) isScreenplay() bool { return l.capitals && !l.punctuated && !l.detached }

// forced is the layout of Fountain's "@McClane", which is always a cue.
var forced = layout{punctuated: true, detached: true}

const (
	longestCue = 60 // bytes
	mostWords  = 6  // in a speaker's name
	// centredIndent is, in columns, more than a margin and less than the indent of a typed cue.
	centredIndent = 16
)

// cues returns the cues in the layout that the text uses most, and the names that it doubts.
func (t Text) cues() (cues []cue, doubted []string) {
	var found []cue
	awaited := -1 // the line of the speech below a lone name, which may itself start with "Yes."
	for i := range t {
		c, ok := t.cueAt(i)
		isSentence := c.layout.punctuated && !c.layout.capitals
		if !ok || isSentence && i == awaited {
			continue
		}
		found = append(found, c)
		isLoneSentence := isSentence && !c.layout.crowded && len(t[i].words) <= len(c.name)+len("_._")
		if isLoneSentence || c.layout.isScreenplay() {
			awaited = i + 1
		}
	}
	speeches := map[cue]int{}
	for _, c := range found {
		speeches[cue{name: c.name, layout: c.layout}]++
	}
	recurs := func(c cue) bool { return speeches[cue{name: c.name, layout: c.layout}] > 1 }
	usual := usualLayout(found, recurs)
	for _, c := range found {
		// Any short sentence looks like "Ada." and any title like a detached name, so these must recur.
		isClear := c.layout.capitals && !c.layout.detached || strings.Contains(t[c.line].words, c.name+":")
		// A play may leave the full stop off a name before a direction.
		isKnown := usual.punctuated && c.above && speeches[cue{name: c.name, layout: usual}] > 0
		switch {
		case c.layout == forced || isKnown || usual.admits(c.layout) && (isClear || c.above || recurs(c)):
			cues = append(cues, c)
		case usual.admits(c.layout):
			doubted = append(doubted, c.name)
		}
	}
	return cues, doubted
}

func usualLayout(found []cue, recurs func(cue) bool) (usual layout) {
	votes := map[layout]int{}
	for _, c := range found {
		if c.layout == forced {
			continue
		}
		// A name in capitals, a name that recurs and a blank line above are each evidence of a cue.
		opensBlock := !c.layout.crowded && !c.layout.detached
		votes[c.layout] += count(c.layout.capitals) + 2*count(recurs(c)) + count(opensBlock)
		if votes[c.layout] > votes[usual] {
			usual = c.layout
		}
	}
	return usual
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func (usual layout) admits(other layout) bool {
	if usual.crowded || usual.centred || usual.capitals && usual.punctuated {
		other.crowded = usual.crowded
	}
	if !usual.centred || usual.punctuated {
		other.centred = usual.centred
	}
	return other == usual
}

func (t Text) cueAt(i int) (c cue, ok bool) {
	l := t[i]
	if l.part != "" || l.onlyHeading || l.words[0] == '!' {
		return c, false
	}
	if name, isForced := strings.CutPrefix(l.words, "@"); isForced {
		name, _, _ = strings.Cut(name, "(")
		name = strings.Trim(name, " ^")
		return cue{line: i, name: name, layout: forced}, name != "" && !t.endsBlock(i)
	}
	c.line = i
	c.name, c.layout.punctuated = cutName(l.words)
	c.layout.capitals = isNameInCapitals(c.name)
	c.layout.detached = !c.layout.punctuated && t.endsBlock(i)
	c.layout.crowded = i > 0 && !l.afterBlank && t[i-1].part == ""
	c.layout.centred = l.indent >= centredIndent
	continuesSentence := c.layout.crowded && !c.layout.centred && t.continuesSentence(i)
	if !isSpeaker(c.name) || continuesSentence && !strings.Contains(l.words, c.name+":") {
		return c, false
	}
	endsScene := i+1 == len(t) || t[i+1].part != "" || t[i+1].onlyHeading
	_, beside, _ := strings.Cut(l.words, c.name)
	c.above = !c.layout.crowded && !t.endsBlock(i) && !hasWords(beside)
	return c, !endsScene || hasWords(beside) || strings.Contains(beside, ":") // "THE END" has no speech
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
	line = strings.TrimLeft(line, "_*")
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
		case r == ',' && isCapitals(name) && strings.HasSuffix(line, ".") && len(line) < 2*longestCue:
			return name, true // SOSIE, à part.
		}
	}
	return strings.TrimRight(line, " _*"), false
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
		if isSmall || roles&direction != 0 && (i == 0 || unicode.IsDigit(firstRune(name))) {
			return false
		}
	}
	_, isHeading := namedHeading(name)
	return !isHeading
}
