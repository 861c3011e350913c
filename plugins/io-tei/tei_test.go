package iotei

import (
	"fmt"
	"strings"
	"testing"

	"rvf/framework/sdk"
	"rvf/plugins/internal/readertest"
)

func play(body string) string {
	return `<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><listPerson>
<person xml:id="a"><persName>Ada
  <surname>Vale</surname></persName><persName xml:lang="de">Adda</persName></person>
<personGrp xml:id="c"><name>Crowd</name></personGrp>
<person xml:id="mute"><persName>Mute</persName></person>
</listPerson></teiHeader><text><body>` + body + "</body></text></TEI>"
}

const dialogue = `<sp who="#a"><speaker>A.</speaker><l>Hi</l></sp><sp who="#b"/><sp who="#a"/>`

var cases = []readertest.Case{
	{Name: "a scene counts once", Content: play("<div>" + dialogue + "</div>"), Edges: "Ada Vale-b=1"},
	{
		Name: "an act is no scene", Edges: "Ada Vale-b=1 b-Crowd=1",
		Content: play(`<div><div>` + dialogue + `</div><div><sp who="#b  #c"/></div></div>`),
	},
	{
		Name: "a scene within a scene", Edges: "Crowd-Ada Vale=1 Crowd-b=1 Ada Vale-b=1 Ada Vale-b=1",
		Content: play(`<div><sp who="#c"/><div>` + dialogue + `</div></div>`),
	},
	{Name: "a group of speeches", Content: play("<div2><spGrp>" + dialogue + "</spGrp></div2>"), Edges: "Ada Vale-b=1"},
	{Name: "no div", Content: play(dialogue), Edges: "Ada Vale-b=1"},
	{
		Name: "no who", Edges: "Cy-Di=1",
		Content: play(`<div><sp><speaker>Cy.</speaker></sp><sp/><sp><speaker>CY</speaker></sp>` +
			`<sp><speaker>Di:</speaker></sp></div>`),
	},
	{
		Name: "names from the list of roles", Edges: "Ada Vale-Bo=1",
		Content: play(`<castList><castItem><role xml:id="b">Bo,</role></castItem></castList><div>` +
			dialogue + "</div>"),
	},
	{
		Name: "who in only some speeches", Edges: "Ada Vale-b=1",
		Content: play(`<div><sp who="cast.xml#a"/><sp who="#b"/><sp><speaker>ADA VALE.</speaker></sp></div>`),
	},
	{
		Name: "two persons of one name", Edges: "Page (x)-Page (y)=1",
		Content: play(`<castItem xml:id="x"><role>Page</role></castItem><castItem><role xml:id="y">Page</role>` +
			`</castItem><div><sp who="#x #y"/></div>`),
	},
	{
		Name: "a speech within a speech", Edges: "Ada Vale-b=1",
		Content: play(`<div><sp who="#a"><p><q><sp who="#b"/></q></p></sp></div>`),
	},
	{
		Name: "a song between scenes makes no scene of the act", Edges: "Ada Vale-b=1",
		Content: play(`<div4><spGrp><sp who="#c"/></spGrp><div5>` + dialogue + `</div5></div4>`),
	},
	{
		Name: "parts of names, and notes", Edges: "Sir Jean d'Arc-林黛玉=1 Sir Jean d'Arc-CY=1 林黛玉-CY=1",
		Content: play(`<person xml:id="x"><persName><roleName>Sir</roleName>Jean<note>A <hi>knight</hi>.</note>` +
			`<nameLink>d'</nameLink><surname>Arc</surname></persName></person>` +
			`<person xml:id="y"><persName><surname>林</surname><forename>黛玉</forename></persName></person>` +
			`<div><sp who="#x #y"/><sp><speaker><hi>C</hi><pb/>Y<note/>.<note>Or Di.</note></speaker></sp></div>`),
	},

	{Name: "a novel", Content: play("<div><p>Ada met Bo.</p></div>"), Error: "not a play…rvf cast"},
	{Name: "cut short", Content: play("<div>" + dialogue)[:420], Error: "file:"},
	{Name: "too deep", Content: play(strings.Repeat("<div>", 300)), Error: "file:6:…200"},
}

func TestRead(t *testing.T) { readertest.Run(t, Plugin{}, cases) }

func TestACastRenamesSpeakers(t *testing.T) {
	options := sdk.Options{"cast": readertest.File(t, "Ada,Ada Vale\n")}
	readertest.Run(t, Plugin{}, []readertest.Case{{Content: play(dialogue), Options: options, Edges: "Ada-b=1"}})
}

func TestScenesAreNamed(t *testing.T) {
	body := `<div type="act"><head>ACTE II</head><div><head>SCÈNE I. Ada, Bo.</head>@</div></div>
<div type="act" n="3"><head>III</head><div type="scene">@</div><div type="scene"><sp who="#a"/></div></div>
<div><head>On the roof</head>@</div>`
	n, err := readertest.Read(t, Plugin{}, readertest.File(t, play(strings.ReplaceAll(body, "@", dialogue))), nil)
	if err != nil {
		t.Fatal(err)
	}
	const want = "ACTE II, SCÈNE I|Act 3, Scene 1|Act 3, Scene 2|On the roof [0 1 3]"
	if got := fmt.Sprint(strings.Join(n.Parts, "|"), " ", n.Part); got != want {
		t.Errorf("got %s", got)
	}
}

func FuzzRead(f *testing.F) { readertest.Fuzz(f, Plugin{}, cases, nil) }

// BenchmarkPlay reads a play as long as a long novel, and one ten times as long.
func BenchmarkPlay(b *testing.B) {
	scene := "<div>" + strings.Repeat(dialogue+"\n", 10) + "</div>"
	for _, scenes := range []int{1000, 10000} {
		path := readertest.File(b, play(strings.Repeat(scene, scenes)))
		b.Run(fmt.Sprint(scenes), func(b *testing.B) {
			b.SetBytes(int64(scenes * len(scene)))
			for b.Loop() {
				if n, err := readertest.Read(b, Plugin{}, path, nil); err != nil || len(n.From) != scenes {
					b.Fatalf("wrong network; error: %v", err)
				}
			}
		})
	}
}
