package workbook

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rvf/framework/read/textfile"
)

const sharedTexts = `<si><t>Ada</t></si>` +
	`<si><r><t xml:space="preserve">Mr. </t></r><r><rPr/><t>Ed</t></r><rPh><t>sound</t></rPh></si>` +
	"<si><t>two_x000D_\nlines, \"quoted\"</t></si>"

const value = `<row><c><v>1</v></c></row>`

// pack makes a workbook with the sheets S1, S2, and so on. The third is hidden.
func pack(t testing.TB, sheets ...string) []byte {
	var index, links string
	parts := map[string]string{"xl/texts.xml": "<sst>" + sharedTexts + "</sst>"}
	for i, rows := range sheets {
		state := map[int]string{2: "hidden"}[i]
		index += fmt.Sprintf(`<sheet name="S%d" state=%q r:id="r%[1]d"/>`, i+1, state)
		links += fmt.Sprintf(`<Relationship Id="r%d" Type="a/worksheet" Target="/xl/s%[1]d.xml"/>`, i+1)
		parts[fmt.Sprintf("xl/s%d.xml", i+1)] = "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"
	}
	parts["xl/workbook.xml"] = "<workbook><sheets>" + index + "</sheets></workbook>"
	parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + links +
		`<Relationship Id="t" Type="a/sharedStrings" Target="texts.xml"/></Relationships>`
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for name, text := range parts {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		if err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(w, text)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return content.Bytes()
}

// read returns a sheet's text, or the error.
func read(t testing.TB, content []byte, sheet string) (string, bool) {
	path := filepath.Join(t.TempDir(), "a.xlsx")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := Open(path, sheet)
	if err != nil {
		return textfile.Locate("file", err).Error(), false
	}
	text, _ := io.ReadAll(file)
	return string(text), true
}

var texts = map[string]string{
	`<row r="2"><c r="B2" t="s"><v>0</v></c></row><row r="4"><c r="C4"><v>7</v></c></row>`: "\nAda\t\n\n\t7\n",

	`<row><c t="s"><v>1</v></c><c t="s"><v>2</v></c></row>`:              "Mr. Ed\t\"two lines, \"\"quoted\"\"\"\n",
	`<row><c><v>7.0</v></c><c s="3"><v>2.7999999999999998</v></c></row>`: "7\t2.8\n",
	`<row><c t="inlineStr"><is><t>007</t></is></c><c s="1"/></row>`:      "007\n",
	`<row><c><f>1+1</f><v>2</v></c><c t="e"><v>#N/A</v></c></row>`:       "2\t#N/A\n",
	`<row><c t="str"><f>""</f><v/></c><c t="b"><v>1</v></c></row>`:       "true\n",
	`<x:row><x:c><x:v>1</x:v></x:c><x:c r="AA1"><x:v>1.5E-3</x:v></x:c></x:row>`: "1" +
		strings.Repeat("\t", 26) + "0.0015\n",
}

func TestValues(t *testing.T) {
	for rows, want := range texts {
		if got, _ := read(t, pack(t, rows), ""); got != want {
			t.Errorf("%s gives %q, want %q", rows, got, want)
		}
	}
}

func TestChoiceAndFaults(t *testing.T) {
	whole := pack(t, value)
	for _, c := range []struct {
		content     []byte
		sheet, want string
	}{
		{pack(t, `<row><c s="1"/></row>`, value, value), "", "1\n"},
		{pack(t, "", "", value), " s3", "1\n"},
		{pack(t, value, value), "", `several sheets ("S1", "S2")`},
		{pack(t, value, value), "Edges", `no sheet "Edges"; set sheet to one of "S1", "S2"`},
		{pack(t, "", ""), "", "no visible sheet"},
		{pack(t, `<row r="5"><c><f>1+1</f><v/></c></row>`), "", "file:5: the row has a formula"},
		{pack(t, `<row><c t="s"><v>3</v></c></row>`), "", "damaged"},
		{pack(t, `<row r="2"/><row r="1"/>`), "", "damaged"},
		{pack(t, `<row><c r="ZZZZZZZZZZZZZZZZ1"/></row>`), "", "damaged"},
		{whole[:len(whole)/2], "", "not an Excel workbook"},
		{announce(t, textfile.MaxUnpacked+1), "", "limit of 1 GiB"},
		{pack(t, `<row><c r="XFD1"><v>1</v></c></row>`+strings.Repeat(value, 70_000)), "", "limit of 1 GiB"},
	} {
		if got, _ := read(t, c.content, c.sheet); !strings.Contains(got, c.want) {
			t.Errorf("got %.200q, want %q", got, c.want)
		}
	}
}

// announce makes an archive that claims to unpack to so many bytes.
func announce(t *testing.T, size uint64) []byte {
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/_rels/workbook.xml.rels", UncompressedSize64: size})
	if err != nil || archive.Close() != nil {
		t.Fatal(err)
	}
	return content.Bytes()
}

func FuzzSheet(f *testing.F) {
	for rows := range texts {
		f.Add(rows)
	}
	f.Fuzz(func(t *testing.T, rows string) {
		text, ok := read(t, pack(t, rows), "")
		widths := map[int]bool{}
		for line := range strings.Lines(text) {
			if ok && line != "\n" {
				widths[strings.Count(line, "\t")] = true
			}
		}
		if len(widths) > 1 {
			t.Fatalf("rows differ in length: %q", text)
		}
	})
}

func TestNumbersAsText(t *testing.T) {
	for cell, want := range map[string]bool{
		`<c><v>1.125</v></c>`: false, `<c t="str"><v>1.2</v></c>`: false,
		`<c t="str"><v>1.200</v></c>`: true, `<c t="str"><v>2,5</v></c>`: true,
	} {
		path := filepath.Join(t.TempDir(), "a.xlsx")
		if err := os.WriteFile(path, pack(t, "<row>"+cell+"</row>"), 0o600); err != nil {
			t.Fatal(err)
		}
		if file, err := Open(path, ""); err != nil || file.NumbersAsText != want {
			t.Errorf("%s: got %+v, %v", cell, file, err)
		}
	}
}
