package story

import (
	"slices"
	"strings"
	"unicode"

	"rvf/framework/sdk"
)

// WithoutNotes removes what is not story from a screenplay in Fountain (fountain.io):
// the title page, notes, cut lines, synopses, sections and transitions.
func (t Text) WithoutNotes() (Text, error) {
	t = slices.Clone(t)
	if err := t.eraseComments(); err != nil {
		return nil, err
	}
	t = t.without(func(i int) bool { return t[i].words == "" })
	titlePage := t.titlePage()
	return t.without(func(i int) bool {
		return i < titlePage || t.isOutline(i) || t.isTransition(i)
	}), nil
}

// isOutline knows "# a section" and "= a synopsis", unless the line is all that a speaker says.
func (t Text) isOutline(i int) bool {
	isMarked := func(i int) bool { return t[i].words[0] == '=' || t[i].words[0] == '#' }
	if !isMarked(i) || i == 0 || t[i].afterBlank || isMarked(i-1) {
		return isMarked(i)
	}
	_, belowHeading := sceneHeading(t[i-1].words)
	return belowHeading || !isCapitals(t[i-1].words)
}

// eraseComments erases [[notes]] and /* cut lines */, which may leave a line empty.
func (t Text) eraseComments() error {
	var closer string // of the comment that is open
	var opened int32
	for i := range t {
		var kept strings.Builder
		rest := t[i].words
		if closer != "" {
			t[i].afterBlank = false
		}
		for rest != "" {
			if closer == "" {
				var before string
				before, closer, rest = cutComment(rest)
				kept.WriteString(before)
				opened = t[i].number
				continue
			}
			comment, after, closed := strings.Cut(rest, closer)
			if closer == "]]" && strings.Contains(comment, "[[") {
				return unclosed(opened, closer)
			}
			if closed {
				closer = ""
			}
			rest = after
		}
		t[i].words = normalise(kept.String())
	}
	if closer != "" {
		return unclosed(opened, closer)
	}
	return nil
}

func unclosed(line int32, closer string) error {
	return sdk.Errorf(int(line), "the note or cut that starts here never ends; close it with %s", closer)
}

// cutComment cuts a line where its first comment opens, and returns the mark that will close it.
func cutComment(line string) (before, closer, after string) {
	for i := range len(line) - 1 {
		switch line[i : i+2] {
		case "[[":
			return line[:i], "]]", line[i+2:]
		case "/*":
			return line[:i], "*/", line[i+2:]
		}
	}
	return line, "", ""
}

// titlePage counts the lines of the opening block, if that starts with a key such as "Title:".
func (t Text) titlePage() int {
	if len(t) == 0 {
		return 0
	}
	key, _, _ := strings.Cut(t[0].words, ":")
	switch strings.ToLower(key) {
	case "title", "credit", "author", "authors", "source", "draft date", "date", "contact", "copyright", "notes",
		"revision":
		end := 0
		for !t.endsBlock(end) {
			end++
		}
		return end + 1
	}
	return 0
}

// isTransition knows "CUT TO:", "FADE OUT." and "> Burn to white".
func (t Text) isTransition(i int) bool {
	words := t[i].words
	if words[0] == '>' {
		return !strings.HasSuffix(words, "<") // which centres a line
	}
	if !t[i].afterBlank || !isCapitals(words) || words[0] == '!' || words[0] == '@' {
		return false
	}
	first, _, _ := strings.Cut(words, " ")
	mayBeCue := !t.endsBlock(i) && !strings.HasSuffix(words, ":")
	return strings.HasSuffix(words, " TO:") || !mayBeCue && anyLanguage().is(strings.TrimRight(first, ".:"), transition)
}

// sceneHeading knows "INT. HALL - DAY", also between scene numbers, and Fountain's ".ON THE ROOF".
func sceneHeading(line string) (heading, bool) {
	if forced, ok := strings.CutPrefix(line, "."); ok {
		return heading{}, classOf(firstRune(forced)) != gap
	}
	line = strings.TrimLeft(line, "*_")
	if unicode.IsDigit(firstRune(line)) || len(line) > 1 && unicode.IsDigit(rune(line[1])) {
		_, line, _ = strings.Cut(line, " ")
	}
	end := strings.IndexAny(line, ". :")
	if end < 0 || end > len("INTÉRIEUR/EXTÉRIEUR") {
		return heading{}, false
	}
	isShort := end <= len("int/ext") && (line[end] == '.' || !hasPrefixFold(line, "est")) // "est" is French
	isMarked := isCapitals(line[:end]) || isShort
	return heading{}, isMarked && anyLanguage().is(line[:end], setting)
}
