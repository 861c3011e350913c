//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rvf/framework/report/narrative"
	"rvf/internal/reporttest"
)

// quotedNumber matches an interval, a share or a coefficient.
var quotedNumber = regexp.MustCompile(`−?[01]\.\d+ to −?[01]\.\d+|\b\d+\.\d%|\b0\.\d+`)

// TestTheDocsNumbers looks for each number and figure that a page quotes in the run that it describes.
func TestTheDocsNumbers(t *testing.T) {
	t.Parallel()
	checkout, _ := filepath.Abs("../..")
	const gospels = "rvf run config/gospels.yaml"
	for page, command := range map[string]string{
		"README.md":            gospels,
		"docs/interpreting.md": gospels,
		"docs/guide.md":        "rvf compare testdata/gospels/mark.csv testdata/gospels/john.csv --report pdf",
	} {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			w := newWorkshop(t, "go")
			w.run("cd '" + checkout + "'; " + command + " --out '" + w.dir + "'")
			text, _, _ := strings.Cut(pages(t)["../../"+page], "\n## Speed\n") // no run gives those figures
			text = strings.Join(strings.Fields(text), " ")
			reported := reportedNumbers(t, filepath.Join(w.dir, "result.json"))
			quoted := numbersIn(text)
			if len(quoted) == 0 {
				t.Error("the page quotes no number")
			}
			for _, number := range quoted {
				if !slices.Contains(reported, number) {
					t.Errorf("%s is not in the report", number)
				}
			}
			for _, figure := range regexp.MustCompile(`\w+\.pdf`).FindAllString(text, -1) {
				if _, err := os.Stat(filepath.Join(w.dir, "pdf", figure)); err != nil {
					t.Error(err)
				}
			}
		})
	}
}

func numbersIn(text string) []string {
	return quotedNumber.FindAllString(strings.ReplaceAll(text, "-", "−"), -1)
}

// reportedNumbers returns those in the sentences and tables of a stored result.
func reportedNumbers(t *testing.T, path string) []string {
	r := reporttest.Stored(t, path)
	var texts []string
	for _, section := range narrative.New(r).Sections() {
		texts = slices.Concat(texts, section.Sentences, section.Items)
		for _, table := range section.Tables {
			for _, cell := range slices.Concat(table.Rows...) {
				texts = append(texts, cell.Text)
			}
		}
	}
	return numbersIn(strings.Join(texts, "\n"))
}

// TestTheReadmesPicture compares the picture with a new one, apart from its size on the first line.
func TestTheReadmesPicture(t *testing.T) {
	t.Parallel()
	checkout, _ := filepath.Abs("../..")
	w := newWorkshop(t, "go")
	w.run("rvf run '" + checkout + "/config/gospels.yaml' --distance hellinger --report svg --out .")
	drawn := w.run("tail -n +2 svg/hellinger_likeness.svg")
	if drawn != w.run("tail -n +2 '"+checkout+"/docs/images/gospels.svg'") {
		t.Error("docs/images/gospels.svg is out of date; keep its first line, and take the rest from " +
			"svg/hellinger_likeness.svg after rvf run config/gospels.yaml --report svg")
	}
}
