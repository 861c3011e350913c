// Package story turns a novel, a play or a screenplay into a network of characters.
//
// A Text is divided into paragraphs, in which a Counter finds the names of a Cast.
// A Script is divided into scenes, which list their speakers. Draft proposes a cast.
package story

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"rvf/framework/read/textfile"
	"rvf/framework/sdk"
)

// MaxSize is the largest text that is read, in bytes: some eighty times War and Peace.
const MaxSize = 256 << 20

// Text holds a file's lines, normalised.
type Text []line

type line struct {
	words string // not empty
	// part names the part that starts here, if one does.
	part   string
	number int32
	indent int32 // in columns
	// onlyHeading is set for a line such as "Chapter 3", which tells nothing of the story.
	onlyHeading bool
	afterBlank  bool
	startsPage  bool
	isIndented  bool // beyond the margin, as the first line of a paragraph is
	hasColumns  bool // a wide gap divides it
}

// Read reads a text, without the header and licence of Project Gutenberg. The notes say what was left out.
func Read(path, encoding string) (text Text, notes []string, err error) {
	file, err := textfile.Open(path, encoding)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	lines, blank, newPage, size := textfile.NewLines(file), true, false, 0
	for raw, ok := lines.Next(); ok; raw, ok = lines.Next() {
		size += len(raw) + 1
		if size > MaxSize || file.Size > MaxSize {
			return nil, nil, sdk.Errorf(0, "the text is larger than the limit of %d MiB; split it into volumes",
				MaxSize>>20)
		}
		typed := string(raw)
		words := normalise(typed)
		newPage = newPage || strings.HasPrefix(typed, "\f")
		if words == "" {
			continuesSpeech := typed == "  " && isFountain(path)
			blank = blank || !continuesSpeech
			continue
		}
		text = append(text, line{
			words: words, number: int32(lines.Number()), indent: indentOf(typed), afterBlank: blank,
			startsPage: newPage, hasColumns: len(typed) > len(words)+3 && hasColumns(typed),
		})
		blank, newPage = false, false
	}
	if err := lines.Err(); err != nil {
		return nil, nil, err
	}
	all := len(text)
	text = text.withoutGutenberg()
	if len(text) < all {
		notes = append(notes, "left out: Project Gutenberg's header and licence")
	}
	text = text.withCuesUnglued()
	all = len(text)
	text = text.withoutPageHeads()
	if len(text) < all {
		notes = append(notes, "left out: page numbers and running heads")
	}
	if len(text) == 0 {
		return nil, nil, sdk.Errorf(0, "the text is empty; save it again as plain text")
	}
	text.markIndents()
	return text, notes, nil
}

func hasColumns(line string) bool { return strings.Contains(strings.TrimSpace(line), "    ") }

func indentOf(line string) (columns int32) {
	for _, r := range line {
		switch {
		case r == '\t':
			columns += 8 - columns%8
		case unicode.IsSpace(r):
			columns++
		default:
			return columns
		}
	}
	return columns
}

// normalise gives a text and a name one spelling: NFKC, one kind of apostrophe
// and of hyphen, no invisible marks or stress marks, and single spaces.
func normalise(text string) string {
	text = strings.TrimSpace(text)
	if !isPlain(text) {
		text = strings.ReplaceAll(text+" ", softHyphen+" ", "- ") // it shows where a line ends, or once ended
		text = strings.TrimSpace(norm.NFKC.String(withPlainMarks(text)))
	}
	if strings.Contains(text, "  ") {
		return strings.Join(strings.Fields(text), " ")
	}
	return text
}

const softHyphen = "\u00ad"

// isPlain spares most lines of most books the work of normalising.
func isPlain(text string) bool {
	for _, r := range text {
		if (r < ' ' || r >= utf8.RuneSelf) && r != '“' && r != '”' && r != '—' {
			return false
		}
	}
	return true
}

func withPlainMarks(text string) string {
	var previous rune
	return strings.Map(func(r rune) rune {
		letter := previous
		previous = r
		switch r {
		case '’', 'ʼ':
			return '\''
		case '‐', '‑', '¬', '⸗': // the last two end a line in scanned books
			return '-'
		case '\u00ad', '\u200b', '\u200e', '\u200f', '\u2060', '\ufeff':
			return -1
		case 'ѐ':
			return 'е'
		case 'ѝ':
			return 'и'
		case '\u0300', '\u0301':
			if strings.ContainsRune("аеёиоуыэюяіїє", unicode.ToLower(letter)) {
				return -1
			}
		}
		if unicode.IsSpace(r) {
			return ' '
		}
		return r
	}, text)
}

func isCapitals(text string) bool {
	return !strings.ContainsFunc(text, unicode.IsLower) && strings.ContainsFunc(text, unicode.IsUpper)
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

// without returns the text without some of its lines. A blank line above them is kept.
func (t Text) without(drop func(i int) bool) Text {
	kept, blank := make(Text, 0, len(t)), false
	for i, l := range t {
		blank = blank || l.afterBlank
		if !drop(i) {
			l.afterBlank, blank = blank, false
			kept = append(kept, l)
		}
	}
	return kept
}

// endsBlock reports whether a blank line, or the end of the text, follows a line.
func (t Text) endsBlock(i int) bool { return i+1 == len(t) || t[i+1].afterBlank }
