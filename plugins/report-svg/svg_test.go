package reportsvg

import (
	"encoding/xml"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rvf/internal/reporttest"
)

func TestFilesAreXMLWithNamesAsText(t *testing.T) {
	r := reporttest.Result(reporttest.Shape{Networks: 8, Nodes: 10, Distances: 1, Details: 7})
	files := reporttest.Report(t, Reporter{}, r)
	captions := files["svg/captions.txt"].String()
	delete(files, "svg/captions.txt")
	var texts []string
	safe := regexp.MustCompile(`^svg/[\pL\d_-]+\.svg$`)
	for name, content := range files {
		if !safe.MatchString(name) || !strings.Contains(captions, strings.TrimPrefix(name, "svg/")+"\n") {
			t.Errorf("%q is an unsafe name, or has no caption", name)
		}
		var svg struct {
			Texts []string `xml:"text"`
		}
		if err := xml.Unmarshal(content.Bytes(), &svg); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		texts = append(texts, svg.Texts...)
	}
	for _, name := range reporttest.Awkward()[:7] {
		if !slices.Contains(texts, name) {
			t.Errorf("no label reads %q", name)
		}
	}
}
