package story

import (
	"strings"
	"unicode"
)

// cue is a speaker's name before a speech.
type cue struct {
	line   int // index in the text
	name   string
	layout layout
	above  bool // it has a line of its own, right above the speech
	alone  bool // it has a block of its own
	marked bool // by a colon or by italics
	loose  bool // it has words in small letters, as "Old woman"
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
// Fountain has only one layout.
func (t Text) cues(isFountain bool) (cues []cue, doubted []string) {
	found := t.possibleCues()
	speeches := map[cue]int{}
	for _, c := range found {
		speeches[cue{name: c.name, layout: c.layout}]++
	}
	recurs := func(c cue) bool { return speeches[cue{name: c.name, layout: c.layout}] > 1 }
	usual := layout{capitals: true}
	if !isFountain {
		usual = usualLayout(found, recurs)
	}
	var alone, marked, all int
	for _, c := range found {
		if usual.admits(c.layout) {
			alone, marked, all = alone+count(c.alone), marked+count(c.marked), all+1
		}
	}
	// A name that is clearly a cue somewhere is known. Other lines are then judged by their names.
	known := map[string]bool{}
	isClear := func(c cue) bool {
		if c.marked && 2*marked > all && (usual.crowded || !c.layout.crowded) && recurs(c) {
			return true // in any letter case
		}
		// Any short sentence looks like "Ada." and any title like a detached name, so these must recur.
		standsOut := c.layout.capitals && !c.layout.detached || c.marked || c.above
		isAction := c.alone && 4*alone < all // A LONG PAUSE.
		return usual.admits(c.layout) && !c.loose && !isAction && (standsOut || recurs(c))
	}
	for _, c := range found {
		known[c.name] = known[c.name] || isClear(c)
	}
	for _, c := range found {
		left, right := t.sideBySide(c.line, known)
		switch {
		case left != "":
			cues = append(cues, cue{line: c.line, name: left}, cue{line: c.line, name: right})
		case c.layout == forced || isClear(c) || known[c.name] && !isFountain && t.isStray(c, usual):
			cues = append(cues, c)
		case usual.admits(c.layout) && !c.alone, c.marked && 2*marked > all && !c.layout.crowded:
			doubted = append(doubted, c.name)
		}
	}
	return cues, doubted
}

// possibleCues returns each line that is a cue in some layout.
func (t Text) possibleCues() (found []cue) {
	awaited := -1 // the line of the speech below a lone name, which may itself start with "Yes."
	inBrackets := false
	for i, l := range t {
		c, ok := t.cueAt(i)
		isSentence := c.layout.punctuated && !c.layout.capitals
		closes := strings.LastIndexByte(l.words, ']') - strings.LastIndexByte(l.words, '[')
		endsDirection := inBrackets && closes > 0 && !strings.Contains(l.words, "[")
		inBrackets = closes < 0 || inBrackets && closes == 0 && !l.afterBlank
		if !ok || endsDirection || isSentence && i == awaited {
			continue
		}
		last := len(found) - 1
		followsCue := last >= 0 && found[last].line == i-1 && found[last].marked
		if c.marked && c.layout.crowded && followsCue && !t[i-1].afterBlank {
			found[last].layout.crowded = true // a cue right below a heading is typed as the next one is
		}
		found = append(found, c)
		isLoneSentence := isSentence && !c.layout.crowded && len(l.words) <= len(c.name)+len("_._")
		if isLoneSentence || c.layout.isScreenplay() {
			awaited = i + 1
		}
	}
	return found
}

// isStray reports whether a known name is a cue, though it is not typed like the others. A play
// may leave off a full stop, and text that is taken from a PDF file gains and loses blank lines.
func (t Text) isStray(c cue, usual layout) bool {
	if usual.punctuated {
		return c.above || usual.admits(c.layout)
	}
	startsAction := c.line+1 == len(t) || unicode.IsLower(firstRune(t[c.line+1].words)) // ADA, and below: runs.
	return !c.layout.punctuated && (c.layout.centred || !usual.centred) && !startsAction
}

// sideBySide returns the two known names in the columns of a line, whose speeches stand side by side.
func (t Text) sideBySide(i int, known map[string]bool) (left, right string) {
	for at, r := range t[i].words {
		if r != ' ' || !t[i].hasColumns || at > longestCue {
			continue
		}
		left, _ = cutName(t[i].words[:at])
		right, _ = cutName(t[i].words[at+1:])
		if known[left] && known[right] && isCapitals(t[i].words) {
			return left, right
		}
	}
	return "", ""
}

func usualLayout(found []cue, recurs func(cue) bool) (usual layout) {
	votes := map[layout]int{}
	for _, c := range found {
		if c.layout == forced || c.loose {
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
	_, beside, _ := strings.Cut(l.words, c.name)
	hasColon := strings.HasPrefix(strings.TrimLeft(beside, "_* "), ":")
	c.marked = hasColon || l.words[0] == '_' && c.layout.punctuated && hasWords(beside)
	c.loose = !isSpeaker(c.name)
	mayEndSentence := c.layout.crowded && !c.layout.centred && !hasColon && !c.layout.isScreenplay()
	isName := !c.loose || c.marked && isRole(c.name)
	if !isName || mayEndSentence && t.continuesSentence(i) {
		return c, false
	}
	endsScene := i+1 == len(t) || t[i+1].part != "" || t[i+1].onlyHeading
	c.above = !c.layout.crowded && !t.endsBlock(i) && !hasWords(beside)
	c.alone = t.endsBlock(i) && !hasWords(beside)
	return c, !endsScene || hasWords(beside) || strings.Contains(beside, ":") // "THE END" has no speech
}
