package xmlfile

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
)

// outline writes the elements and their attributes named a, as the Scanner sees them.
func outline(s *Scanner, b *strings.Builder) {
	for name := range s.Children() {
		fmt.Fprintf(b, "(%s %q", name, s.Attribute("a"))
		if string(name) == "t" {
			fmt.Fprintf(b, "%q", s.Text())
		} else {
			outline(s, b)
		}
		b.WriteString(")")
	}
}

type element struct {
	XMLName  xml.Name
	A        string    `xml:"a,attr"`
	Text     string    `xml:",chardata"`
	Children []element `xml:",any"`
}

func (e element) outline(b *strings.Builder) {
	fmt.Fprintf(b, "(%s %q", e.XMLName.Local, e.A)
	if e.XMLName.Local == "t" {
		fmt.Fprintf(b, "%q", strings.TrimSpace(e.Text))
	} else {
		for _, child := range e.Children {
			child.outline(b)
		}
	}
	b.WriteString(")")
}

// compare fails if the Scanner reads a document otherwise than encoding/xml does.
func compare(t *testing.T, text string) error {
	var got, want strings.Builder
	s := newScanner(t.Context(), strings.NewReader(text))
	if outline(s, &got); s.err != nil || strings.Contains(text, ":") {
		return s.err
	}
	for decoder := xml.NewDecoder(strings.NewReader(text)); ; {
		var e element
		if err := decoder.Decode(&e); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil // the Scanner does not police what it skips, or the letters of names
		}
		e.outline(&want)
	}
	if got.String() != want.String() {
		t.Fatalf("got %.300s\nwant %.300s", &got, &want)
	}
	return nil
}

const sample = `<e a="x>&lt;&#233;" b='"'><!-- <no/> --><?pi <no/>?><t> a&amp;<i>b</i><![CDATA[<&]]>é </t ><e/></e>`

func FuzzAgainstEncodingXML(f *testing.F) {
	f.Add(sample)
	f.Add(`<?xml version="1.0"?><!DOCTYPE e [<!ELEMENT e ANY>]><e a = ''/>`)
	f.Fuzz(func(t *testing.T, text string) { _ = compare(t, text) })
}

func TestEveryTokenAcrossTheBufferEdge(t *testing.T) {
	for shift := range len(sample) {
		if err := compare(t, strings.Repeat(" ", bufferSize-shift)+sample); err != nil {
			t.Fatalf("shift %d: %v", shift, err)
		}
	}
}

func TestEveryCutIsRefused(t *testing.T) {
	for end := 1; end < len(sample); end++ {
		if compare(t, sample[:end]) == nil {
			t.Errorf("accepted %s", sample[:end])
		}
	}
}

func TestMalformedTagsAreRefused(t *testing.T) {
	for _, text := range []string{
		`<e a=1/>`, `<e a/>`, `<e a="1" a="2"/>`, `<e a="1/><e a="2"/>"/>`, `</e>`, `<e></f>`, `<t>&nbsp;</t>`, `<>`,
	} {
		if compare(t, text) == nil {
			t.Errorf("accepted %s", text)
		}
	}
}

func TestALongTokenIsRefused(t *testing.T) {
	s := newScanner(t.Context(), io.MultiReader(strings.NewReader("<e>"), zeros{}))
	if s.Find("none"); s.err == nil || !strings.Contains(s.err.Error(), "limit of 64 MiB") {
		t.Errorf("got %v", s.err)
	}
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}
