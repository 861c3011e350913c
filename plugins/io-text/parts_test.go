package iotext

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rvf/framework/sdk"
	"rvf/plugins/internal/readertest"
)

// chapters puts five lines below each heading.
func chapters(headings ...string) (text string) {
	for _, heading := range headings {
		text += heading + "\n\nAda met Bo.\n" + strings.Repeat("Time passed.\n", 4) + "\n"
	}
	return text
}

var divided = []struct{ name, text, pattern, parts string }{
	{name: "no headings", text: chapters("Morning", "Evening")},
	{name: "one heading", text: chapters("Chapter 1", "Evening")},
	{name: "sentences", text: chapters("Part one was over.", "Book 2, she said.", "Act I's end", "Letter to Bo")},
	{
		name: "numbers", text: chapters("Prologue", "CHAPTER IV.", "Chapter Twenty-One: Rain"),
		parts: "Prologue|CHAPTER IV|Chapter Twenty-One: Rain",
	},
	{
		name: "books", text: "BOOK I\n" + chapters("Chapter 1", "Chapter 2") + "BOOK II\n" + chapters("Chapter 1"),
		parts: "BOOK I, Chapter 1|BOOK I, Chapter 2|BOOK II, Chapter 1",
	},
	{
		name: "contents", text: "Contents\n\nChapter 1\nChapter 2\n\n" + chapters("Chapter 1", "Chapter 2"),
		parts: "Chapter 1|Chapter 2",
	},
	{
		name: "contents with titles", parts: "I. Rain|II. Snow",
		text: "I. Rain\nII. Snow\n\n" + chapters("I. Rain", "II. Snow"),
	},
	{
		name: "contents numbered otherwise", parts: "CHAPTER ONE|CHAPTER TWO",
		text: "Contents\n\nChapter 1 Ada and Cy\nChapter 2 Bo\n\n" + chapters("CHAPTER ONE", "CHAPTER TWO"),
	},
	{
		name: "contents at the end", parts: "Chapitre I|Chapitre II",
		text: chapters("Chapitre I", "Chapitre II") + "TABLE DES MATIÈRES\n\nChapitre I\nChapitre II\n",
	},
	{name: "numbers in words", text: chapters("ONE", "TWO"), parts: "ONE|TWO"},
	{name: "a half title", text: "ACT I\n\nA PLAY\n\n" + chapters("ACT I", "ACT II"), parts: "ACT I|ACT II"},
	{name: "a preface", text: chapters("Morning", "I", "II"), parts: "Before I|I|II"},
	{
		name: "German", text: chapters("Erstes Kapitel", "Dreizehntes Kapitel"),
		parts: "Erstes Kapitel|Dreizehntes Kapitel",
	},
	{name: "French", text: chapters("CHAPITRE PREMIER", "Chapitre II"), parts: "CHAPITRE PREMIER|Chapitre II"},
	{name: "Chinese", text: chapters("第一回 雨", "第二回 雪"), parts: "第一回 雨|第二回 雪"},
	{name: "Markdown", text: chapters("## Morning", "## Evening"), parts: "Morning|Evening"},
	{name: "scenes", text: chapters("INT. HALL - DAY", "EXT. ROAD"), parts: "INT. HALL - DAY|EXT. ROAD"},
	{name: "Arabic numerals", text: chapters("1", "2", "1914", "3"), parts: "1|2|3"},
	{
		name: "numbered titles", parts: "1. Rain|2. Snow|3. Hail",
		text: "1. Rain\n2. Snow\n3. Hail\n\n" + chapters("1. Rain", "2. Snow", "3. Hail"),
	},
	{name: "numbers that skip", text: chapters("1", "2", "4")},
	{name: "a list", text: chapters("Morning") + "1. Eggs\n2. Milk\n3. Tea\n" + chapters("Evening")},
	{name: "page numbers", text: chapters("1", "It was\n\n2\n\nlate.", "3")},
	{
		name: "running heads", parts: "CHAPTER I|CHAPTER II",
		text: chapters("\fCHAPTER I", "\fChapter I. Rain 2", "\fCHAPTER II", "CHAPTER II", "\fCHAPTER II"),
	},
	{
		name: "running heads in a scan", parts: "CHAPTER I|CHAPTER II",
		text: chapters("CHAPTER I", "12\n\nCHAPTER I", "CHAPTER II"),
	},
	{name: "a pattern", text: chapters("May 3", "May 4"), pattern: `^May \d`, parts: "May 3|May 4"},
	{name: "none", text: chapters("Chapter 1", "Chapter 2"), pattern: "none"},
}

func TestHeadings(t *testing.T) {
	for _, c := range divided {
		options := sdk.Options{"cast": readertest.File(t, trio), "parts": c.pattern}
		n, err := readertest.Read(t, Plugin{}, readertest.File(t, c.text), options)
		if err != nil {
			t.Fatal(c.name, err)
		}
		if got := strings.Join(n.Parts, "|"); got != c.parts {
			t.Errorf("%s: got %s, want %s", c.name, got, c.parts)
		}
	}
}

func TestWhatIsNotStory(t *testing.T) {
	const credit = "By Ada and Cy\n\n"
	book := chapters("Chapter 1", "Chapter 2")
	for name, text := range map[string]string{
		"contents":      "Chapter 1. Ada and Cy\nChapter 2. Bo\n\n" + book,
		"running heads": book + strings.Repeat("\fAda and Cy 12\n\nIt was late.\n\n", 3),
		"small print": credit + "*SMALL PRINT! Ver.12.12.00 FOR COPYRIGHT PROTECTED ETEXTS*END*\n\n" + book +
			"The end of Project Gutenberg Etext of Rain\n" + credit,
		"credits": "***START OF THE PROJECT GUTENBERG EBOOK RAIN***\n\nThis eBook was made by Ada and Cy.\n\n" +
			book + "Ende dieses Projekt Gutenberg Etextes\n" + credit,
		"a notice between acts": book + "<<THIS ELECTRONIC VERSION IS\nBY ADA AND CY>>\n",
	} {
		options := sdk.Options{"cast": readertest.File(t, trio), "window": 1.0}
		n, err := readertest.Read(t, Plugin{}, readertest.File(t, text), options)
		if err != nil {
			t.Fatal(name, err)
		}
		if got := readertest.Edges(n, nil); got != "Ada-Bo=1 Ada-Bo=1" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestAPairBelongsToItsLaterUnit(t *testing.T) {
	path := readertest.File(t, "Chapter 1\nAda.\nBo.\nChapter 2\nCy.\n")
	n, err := readertest.Read(t, Plugin{}, path, sdk.Options{"cast": readertest.File(t, trio), "window": 2.0})
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(readertest.Edges(n, nil), " ", n.Part); got != "Ada-Bo=1 Bo-Cy=1 [0 1]" {
		t.Errorf("got %s", got)
	}
}

func TestFountainCountsOnlyTheStory(t *testing.T) {
	const script = "Title: Ada and Cy\nAuthor: Bo\n\n# Ada finds Cy\n\nINT. HALL\n\n= Bo loses Cy.\n\n" +
		"ADA\nWhere is Bo? [[or Cy]]\n\n/*\nCY\nAda!\n\n*/\n\nCUT TO:\n\nCY\nHere.\n"
	path := filepath.Join(t.TempDir(), "film.fountain")
	if err := os.WriteFile(path, []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	n, err := readertest.Read(t, Plugin{}, path, sdk.Options{"cast": readertest.File(t, trio), "window": 2.0})
	if err != nil {
		t.Fatal(err)
	}
	if got := readertest.Edges(n, nil); got != "Ada-Bo=1 Ada-Cy=1 Bo-Cy=1" {
		t.Errorf("got %s", got)
	}
}
