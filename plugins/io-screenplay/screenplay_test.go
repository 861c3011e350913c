package ioscreenplay

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rvf/framework/sdk"
	"rvf/plugins/internal/readertest"
)

const hall = "INT. HALL - DAY\n\nADA\nHello.\n\nBO\nHello.\n\n"

var cases = []readertest.Case{
	{
		Name: "extensions", Content: hall + "ADA (V.O.) (CONT'D)\nYes.\n\nbo\nno\n\nBO (on radio) ^\nNo.\n",
		Edges: "ADA-BO=1",
	},
	{Name: "title page", Content: "Title: Hall\nAuthor:\n   CY\n   and others\n\n" + hall, Edges: "ADA-BO=1"},
	{Name: "typed title page", Content: "THE HALL\nby Cy\n\nFADE IN:\n\n" + hall, Edges: "ADA-BO=1"},
	{Name: "over black", Content: "ADA\nDark.\n\nBO\nYes.\n\n" + hall, Edges: "ADA-BO=1 ADA-BO=1"},
	{
		Name: "not story", Edges: "ADA-BO=1",
		Content: hall + "/* CY\nCut.\n\nINT. ROAD\n*/\n\n[[\nCY\nA note.\n]]\n\n= CY\n# CY\n\nSMASH CUT TO:\nBlack.\n",
	},
	{Name: "a note below a cue", Content: hall + "CY [[new]]\n[[louder]]\nHi.\n", Edges: "ADA-BO=1 ADA-CY=1 BO-CY=1"},
	{
		Name: "action in capitals", Content: hall + "A DOOR SLAMS.\nAll jump.\n\n!BANG\nAgain.\n\nTHE END\n",
		Edges: "ADA-BO=1",
	},
	{Name: "forced", Content: ".THE ROOF\n\n@McCoy\nHi.\n\nCOP #1\nHi.\n\n...and so on\n", Edges: "McCoy-COP #1=1"},
	{Name: "odd names", Content: "INT. HALL\n\nMcCOY\nA.\n\nSMASH\nB.\n\nSMASH\n", Edges: "McCOY-SMASH=1"},
	{Name: "dots", Content: "int. hall\n\nMR. ED\nA.\n\nMR ED\nB.\n\nJ.R.\nC.\n", Edges: "MR. ED-J.R.=1"},
	{Name: "speaking together", Content: hall + "EXT. ROAD\n\nADA & BO\nOh.\n\nALL\nOh.\n", Edges: "ADA-BO=1 ADA-BO=1"},
	{
		Name: "a shooting script", Edges: "ADA-BO=1",
		Content: "12A  INT. HALL - DAY  12A\n\n     ON THE DOOR\n     It opens.\n\n\t\t\tADA\n\t\tHi.\n" +
			"\t\t\t(MORE)\n\n" +
			"12A  CONTINUED:\n\t\t\tADA (CONT'D)\n\t\tHi.\n\n\t\t\tBO\n\t\tHi.\n",
	},
	{
		Name: "a stage play", Edges: "ADA-MRS. BO=1",
		Content: "PERSONS\n\nADA, a widow.\n\nCY. Her son.\n\nACT I\n\nSCENE I. A hall.\n\nEnter ADA and\nCY.\n\n" +
			"ADA [aside]. Yes. No.\n\nMRS. BO.\n\nYes.\n\n[Exit\nCY.]\n\nCURTAIN.\n",
	},
	{
		Name: "a name without its full stop", Edges: "Ada-Bo=1 Ada-Bo=1",
		Content: "Scene 1\n\nAda.\nA b.\n\nBo.\nA b.\n\nAda.\nA b.\n\nScene 2\n\nBo\n(enters)\nA b.\n\nAda.\nA b.\n",
	},
	{Name: "French", Content: "SCÈNE PREMIÈRE\n\nADA, à part.\nOui.\n\nBO.\nNon.\n\nFIN.\n", Edges: "ADA-BO=1"},
	{
		Name: "a pattern", Content: "* * *\nADA: A.\nBO: B.\n* * *\nADA: A.\nCY: C.\n",
		Options: sdk.Options{"parts": `^\* \* \*`}, Edges: "ADA-BO=1 ADA-CY=1",
	},
	{
		Name: "speeches that look like headings", Edges: "CY-DI=1",
		Content: "ext road\n\nCY\nWell.\nEst. 1920, it says.\n.45, I think.\n\nDI\n#1 fan.\n\n" +
			"CLOSE ON CY\nShe cries.\n",
	},
	{
		Name: "extensions without brackets", Edges: "ADA-BO=1",
		Content: hall + "ADA CONT'D\nA.\n\nBO V.O.\nB.\n\nBO [ON PHONE]  *\nB.\n",
	},
	{
		Name: "running heads", Edges: "ADA-BO=1",
		Content: hall + strings.Repeat("\fTHE HALL\n2.\n\nBO\nYes.\n\n", 3),
	},
	{
		Name: "blank lines that come and go", Edges: "ADA-BO=1 ADA-BO=1",
		Content: hall + hall[len("INT. HALL - DAY\n\n"):] + "EXT. ROAD\n\nADA\n\nWell, so\nBO\nNo.\n",
	},
	{
		Name: "glued to a dash by pdftotext", Edges: "ADA-BO=1 ADA-BO=1",
		Content: hall + "\f2.\nBO\nBut I -EXT. ROAD\nADA\nI am anti-WAR\nand so-BO (V.O.)\nNo.\n",
	},
	{
		Name: "side by side", Edges: "ADA-BO=1 ADA-BO=1",
		Content: hall + "EXT. ROAD\n\nADA (V.O.)        BO\nStop.        No.\n",
	},
	{
		Name: "colons after any letter case", Edges: "ADA-Old woman=1",
		Content: "THE FIRST ACT\n\n" + strings.Repeat("ADA: Well.\n\nOld woman: So.\n\n", 2),
	},
	{
		Name: "one speech in italics", Edges: "Ada-First Lord=1",
		Content: "[Scene 1]\n\n_Ada._ Well.\n\n_First Lord._ So.\n\n_Ada._ Well.\n",
	},
	{
		Name: "directions that look like cues", Edges: "ADA-BO=1",
		Content: "SCENE I\n\nADA, CY.\n\n" + strings.Repeat("ADA. Well.\n\nBO. So.\n\n", 4) +
			"A LONG PAUSE.\n\n[She looks up.\nCY. is there.]\n\nADA. Well.\n",
	},
	{
		Name: "a running head that names the scene", Edges: "ADA-BO=1 ADA-CY=1",
		Content: "ACT I, SCENE 1\n\n" + strings.Repeat("ADA: A.\n\n", 5) +
			"\fACT I, SCENE 1\n\nBO: B.\n\n\fACT I, SCENE 2\n\nADA: A.\n\n\fACT I\n\nCY: C.\n",
	},
	{
		Name: "short scenes without blank lines", Edges: "Ada-Bo=1 Ada-Bo=1",
		Content: "Scene 1\nAda: So\nBo: No\nScene 2\nAda: So\nBo: No\n",
	},

	{Name: "no scenes", Content: "ADA\nHello.\n\nBO\nHello.\n", Error: "scene heading…parts"},
	{Name: "prose", Content: "Chapter 1\n\nIt was late when Ada came.\n\nYes. Bo was there.\n", Error: "rvf cast"},
	{Name: "a monologue", Content: "INT. HALL\n\nADA\nHello.\n", Error: "no two characters"},
	{Name: "an open cut", Content: hall + "/* CY\n", Error: "file:9:…*/"},
	{Name: "an open note", Content: hall + "[[ one\n\n[[two]]\n", Error: "file:9:…]]"},
	{Name: "only notes", Content: "[[ one ]]\n", Error: "no speech"},
}

func TestRead(t *testing.T) { readertest.Run(t, Plugin{}, cases) }

func TestCuesThatMayBeDirections(t *testing.T) {
	const talk = "ADA: Well.\n\nBO: So.\n\n"
	for _, c := range []struct{ script, edges, assumed string }{
		{"INT. HALL\n\nTITLE CLERK\nName?\n\nADA\nAda.\n", "TITLE CLERK-ADA=1", `"TITLE CLERK" is a speaker`},
		{"SCENE 1\n\nADA. Who?\n\nBACK DOOR MAN. I.\n", "ADA-BACK DOOR MAN=1", `"BACK DOOR MAN" is a speaker`},
		{hall + "TITLE CARD\n1920\n\nBACK TO SCENE\nRain.\n\nCLOSE - ADA\nTears.\n", "ADA-BO=1", ""},
		{"ACT I\n\nTIME: Night.\n\nAT RISE: Rain.\n\n" + talk, "ADA-BO=1", `"TIME" is a direction`},
		{"TIME: Night.\n\nACT I\n\n" + talk, "ADA-BO=1", ""},
		{"ACT I\n\nADA: Stay.\n\nTIME: No.\n", "ADA-TIME=1", `"TIME" is a speaker`},
		{"ACT I\n\n@TIME\nGo.\n\nADA: No.\n\nADA: No.\n", "TIME-ADA=1", ""},
		{hall + "!BACK YARD\nRain.\n", "ADA-BO=1", ""},
	} {
		n, err := readertest.Read(t, Plugin{}, readertest.File(t, c.script), nil)
		if err != nil {
			t.Fatal(c.script, err)
		}
		assumed, _, _ := strings.Cut(strings.Join(n.Assumptions, ""), " and not")
		if got := readertest.Edges(n, nil); got != c.edges || assumed != c.assumed {
			t.Errorf("%q: got %s, assuming %q", c.script, got, n.Assumptions)
		}
	}
}

// In Fountain an indent means nothing, two spaces continue a speech, and a name needs its speech right below.
func TestFountainKeepsToItsRules(t *testing.T) {
	const indented = "\t\t\tADA\nA.\n  \nNOT ME\nno.\n\n\t\t\tCY\nB.\n\n"
	path := filepath.Join(t.TempDir(), "film.fountain")
	script := hall + "EXT. ROAD\n\n" + indented + indented + "BO\n\nHe runs.\n"
	if err := os.WriteFile(path, []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	n, err := readertest.Read(t, Plugin{}, path, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := readertest.Edges(n, nil); got != "ADA-BO=1 ADA-CY=1" {
		t.Errorf("got %s", got)
	}
}

func TestACastRenamesSpeakers(t *testing.T) {
	cast := readertest.File(t, "Ada Vale,Ada,Miss Vale\n-,Voice\n")
	readertest.Run(t, Plugin{}, []readertest.Case{{
		Content: hall + "MISS VALE\nHi.\n\nVOICE\nHi.\n", Options: sdk.Options{"cast": cast}, Edges: "Ada Vale-BO=1",
	}})
}

func TestTooManySpeakers(t *testing.T) {
	script := "INT. HALL\n\n"
	for i := range 1001 {
		script += fmt.Sprintf("MAN %d\nHi.\n\n", i)
	}
	readertest.Run(t, Plugin{}, []readertest.Case{{Content: script, Error: "file:1:…limit of 1000 speakers"}})
}

// layouts are the ways in which people type a scene's heading and a speech.
var layouts = map[string][2]string{
	"Fountain":           {"INT. ROOM %d - DAY\n\nA BELL RINGS.\n\n", "%s\n(softly)\nYes. So it is.\n\n"},
	"typed":              {"EXT. ROAD %d\n\n", "                    %s (O.S.)\n          Yes.\n\n"},
	"typed without gaps": {"EXT. ROAD %d\nRain falls\n", "                    %s\n          Well, so it is\n"},
	"name above":         {"SCENE %d.\n\n", "%s.\nYes.\nSo it is.\n\n"},
	"name far above":     {"Scene %d\n\n", "%s.\n\nNo.\n\n"},
	"bare name":          {"SCENE %d\n\n", "%s\n\nSo it is.\n\n"},
	"name beside":        {"SCENE %d. A room.\n\n", "  %s. I know. So it is,\n  Said he.\n\n"},
	"italics":            {"Scene %d\n\n", "_%s._ So it is.\n\n"},
	"colon":              {"Scene %d\n", "%s: So it is\n"},
	"direction":          {"%d. Szene\n\n", "%s (leise): So ist es.\n\n"},
}

// TestEveryLayoutGivesTheRule checks random plays against the rule taken literally.
func TestEveryLayoutGivesTheRule(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for layout, formats := range layouts {
		names := [][]string{{"ADA", "MR. ED", "OLD MAN", "ZOË"}}
		if !strings.Contains(formats[0], "T. ") {
			names = append(names, []string{"Ada", "Mr. Ed", "Old Man", "Zoë"})
		}
		for _, names := range names {
			var script strings.Builder
			want := map[string]int{}
			for scene := range 12 {
				fmt.Fprintf(&script, formats[0], scene+1)
				speaks := map[string]bool{}
				for range 1 + random.IntN(5) {
					name := names[random.IntN(len(names))]
					fmt.Fprintf(&script, formats[1], name)
					speaks[name] = true
				}
				for i, a := range names {
					for _, b := range names[i+1:] {
						if speaks[a] && speaks[b] {
							want[fmt.Sprint(scene, []string{a, b})] = 1
						}
					}
				}
			}
			n, err := readertest.Read(t, Plugin{}, readertest.File(t, script.String()), nil)
			if err != nil {
				t.Errorf("%s, %s: %v", layout, names[0], err)
				continue
			}
			got := map[string]int{}
			for i := range n.From {
				pair := []string{n.Nodes[n.From[i]].ID, n.Nodes[n.To[i]].ID}
				slices.Sort(pair)
				got[fmt.Sprint(n.Part[i], pair)]++
			}
			if fmt.Sprint(got) != fmt.Sprint(want) {
				t.Errorf("%s, %s:\n got %v\nwant %v", layout, names[0], got, want)
			}
		}
	}
}

func FuzzRead(f *testing.F) { readertest.Fuzz(f, Plugin{}, cases, nil) }

// BenchmarkScript reads a script as long as a long novel, and one ten times as long.
func BenchmarkScript(b *testing.B) {
	scene := "INT. HALL\n\n" + strings.Repeat("ADA\nIt is late, and we should go.\n\nBO\nThen let us go.\n\n", 10)
	for _, scenes := range []int{1500, 15000} {
		path := readertest.File(b, strings.Repeat(scene, scenes))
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
