package iotext

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"rvf/framework/sdk"
	"rvf/plugins/internal/readertest"
)

const trio = "Ada\nBo\nCy\n"

// textCase is read with a window of 1, unless its options say otherwise.
type textCase struct {
	name, cast, text string
	options          sdk.Options
	edges, err       string
}

var wrapped = "It was late when Ada came to the\nhouse where her old friend\nBo was waiting."

var cases = []textCase{
	{
		name: "a line is a paragraph", text: "Ada met Bo.\nCy slept.\n\nBo met Cy, and Cy met Bo.\nAda left.",
		edges: "Ada-Bo=1 Bo-Cy=1",
	},
	{name: "wrapped", text: wrapped + "\n\nThen came Cy, who had never\nseen Bo.", edges: "Ada-Bo=1 Bo-Cy=1"},
	{name: "wrapped with indents", text: strings.Repeat("  "+wrapped+"\n  Cy slept.\n", 10), edges: "Ada-Bo=10"},
	{
		name: "wrapped, but lines asked", text: wrapped + "\n\nCy and Bo", options: sdk.Options{"unit": "lines"},
		edges: "Bo-Cy=1",
	},
	{name: "screenplay", text: "ADA\nWhere is Bo?\n\nCY\nGone.\n\n  BO\n  Here, Cy!\n", edges: "Ada-Bo=1 Bo-Cy=1"},
	{
		name: "one speech a line", text: "ADA: Where is Bo?\nCY: Gone.\n\nBO: Here, Cy!\nADA: At last.\n",
		edges: "Ada-Bo=1 Bo-Cy=1",
	},
	{
		name: "window", text: "Ada.\nAda.\n* * *\nBo.\nNobody.\nCy.", options: sdk.Options{"window": 3.0},
		edges: "Ada-Bo=2 Bo-Cy=1",
	},
	{
		name: "sentences", text: `Ada saw Mr. Bo. "Cy!" said Ada. Bo left.`,
		options: sdk.Options{"unit": "sentences"}, edges: "Ada-Bo=1 Ada-Cy=1",
	},
	{
		name: "whole words", cast: "Ada\nBo\nDon\n", text: "Adam, Bob, Don't.\nAda's _Bo_.\nAda and Boé, Don’t",
		edges: "Ada-Bo=1",
	},
	{
		name: "case", cast: "WILL\nRose\nthe Queen\n",
		text:  "Will rose; the queen will.\nWill met ROSE.\nThe Queen met Rose.",
		edges: "WILL-Rose=1 Rose-the Queen=1",
	},
	{
		name: "longest first", cast: "Mary\nMagdalene,Mary Magdalene\nBo\n",
		text:    "Bo saw Mary\nMagdalene there.\n\nBo saw Mary Magda.",
		options: sdk.Options{"paragraph_break": "blank"}, edges: "Mary-Bo=1 Magdalene-Bo=1",
	},
	{
		name: "hyphenated", cast: "Eliza\nElizabeth\nBo\n", text: "Bo saw Eliza-\nbeth there.\n\nEnd.",
		edges: "Elizabeth-Bo=1",
	},
	{
		name: "accents and apostrophes", cast: "Zoë\nd'Artagnan\n", text: "Zoe\u0308 et D’Artagnan.",
		edges: "Zoë-d'Artagnan=1",
	},
	{name: "Cyrillic", cast: "Анна\nЛевин\n", text: "АННА и Левин.\nЖанна и Левин.", edges: "Анна-Левин=1"},
	{name: "Chinese", cast: "宝玉,贾宝玉\n黛玉\n", text: "贾宝玉见了黛玉。\n黛玉笑了。", edges: "宝玉-黛玉=1"},
	{name: "Japanese", cast: "アン\n太郎\n", text: "アンは太郎に会った。\nアンナは太郎に会った。", edges: "アン-太郎=1"},
	{name: "Korean", cast: "철수\n영희\n", text: "철수는 영희를 만났다.", edges: "철수-영희=1"},
	{name: "Hindi", cast: "राम\nसीता\n", text: "राम और सीता।\nरामायण और सीता।", edges: "राम-सीता=1"},
	{
		name: "phrases that do not count", cast: trio + "-,Bo Street\n", text: "Ada and Cy in Bo Street.",
		edges: "Ada-Cy=1",
	},
	{
		name: "an alias table", cast: "alias;name\nAddy;Ada\nMiss A;Ada\nBob;Bo\n",
		text: "Miss A, Bo.\nAddy, Bob.", edges: "Ada-Bo=2",
	},
	{
		name: "an edited draft", cast: "name,mentions,aliases\nAda,12,\"Addy, Miss A\",Countess\nBo,3,\n",
		text: "Miss A, Bo.\nCountess, Bo.", edges: "Ada-Bo=2",
	},
	{
		name: "other columns", cast: "Cast\nName,Gender\nAda,Woman\nBo,Woman\n", text: "Woman, Bo.\nAda, Bo.",
		edges: "Ada-Bo=1",
	},
	{
		name: "titles with and without a dot", cast: "Mr Vale\nInsp. Bo\nMrs. Vale\n",
		text: "Mr. Vale met Insp Bo.\nMrs Vale met Mr.Vale.", edges: "Mr Vale-Insp. Bo=1 Mr Vale-Mrs. Vale=1",
	},
	{
		name: "a full stop that ends a sentence", cast: "Ada Vale\nBo\nCy\n",
		text: "Bo and Cy met Ada. Vale left.", edges: "Bo-Cy=1",
	},
	{name: "sharp s", cast: "GROSSMANN\nWeiß\n", text: "Großmann und WEISS.", edges: "GROSSMANN-Weiß=1"},
	{
		name: "yo and stress marks", cast: "Петр\nФёдор\nАнна\n", text: "Пётр и Федор.\nА\u0301нна и Петр.",
		edges: "Петр-Фёдор=1 Петр-Анна=1",
	},
	{
		name: "hyphens left by scanning", cast: "Eliza\nElizabeth\nBo\n",
		text: "Bo, Eliza- beth.\n\nBo, Eliza¬\nbeth.\n\nBo, Eliza\u00ad\nbeth.\n\nBo, ELIZA-\nBETH.\n\n" +
			"Bo, Eliza--beth.",
		edges: "Eliza-Bo=1 Elizabeth-Bo=4",
	},
	{
		name: "wrapped Chinese", cast: "宝玉\n黛玉\n", text: strings.Repeat("　　那一天早上宝\n玉见了黛玉。\n　　黛玉笑了。\n", 3),
		edges: "宝玉-黛玉=3",
	},
	{
		name: "more marks left by scanning", cast: "Elizabeth\nMcCoy\nИрина\n",
		text:  "Eliza\u00ad beth met Mc-\nCoy.\n\nИр\u045dна met Eliza-\n\n\fbeth at\nhome.",
		edges: "Elizabeth-McCoy=1 Elizabeth-Ирина=1",
	},
	{
		name: "wrapped Chinese with a margin", cast: "黛玉\n宝玉\n", edges: "黛玉-宝玉=3",
		text: strings.Repeat("      黛玉在园里见了宝\r\n  玉。\r\n", 3),
	},
	{
		name: "Japanese that indents its speeches", cast: "太郎\n花子\n", edges: "太郎-花子=3",
		text: strings.Repeat("　「おい」と太\n郎は町で大きな\n声を出した。\n「花子さん」\n", 3),
	},
	{
		name: "wrapped Japanese", cast: "太郎\n花子\n", text: strings.Repeat("　太郎は町で\n花子に会った。\n「花子さん」\n", 3),
		edges: "太郎-花子=3",
	},
	{
		name: "Project Gutenberg",
		text: "Ada and Cy, an eBook\n\n*** START OF THE PROJECT GUTENBERG EBOOK ADA AND\nCY ***\n\n" +
			"Produced by Bo and\nCy\n\nAda met Bo.\n\nEnd of Project Gutenberg's Ada and Cy\n\n" +
			"*** END OF THE PROJECT GUTENBERG EBOOK ***\nBo thanks Cy.",
		edges: "Ada-Bo=1",
	},
	{
		name: "two books of Project Gutenberg",
		text: strings.Repeat("By Bo and Cy\n***START OF THIS PROJECT GUTENBERG EBOOK***\nAda met Bo.\n"+
			"***END OF THIS PROJECT GUTENBERG EBOOK***\n", 2),
		edges: "Ada-Bo=2",
	},

	{
		name: "a pattern that finds nothing", text: "Ada, Bo.", options: sdk.Options{"parts": "^Day"},
		err: "no line matches",
	},
	{name: "a broken pattern", text: "Ada, Bo.", options: sdk.Options{"parts": "("}, err: "parts…regular expression"},
	{name: "wrapped without paragraphs", text: strings.Repeat(wrapped+"\n", 20), err: "paragraph_break"},
	{
		name: "one alias for two", cast: "Ada,Miss\nBo,miss\n", text: "Ada, Bo.",
		err: `cast list file:2:…"Bo" and "Ada" (line 1)`,
	},
	{name: "no name", cast: "Ada\n,Bob\n", text: "Ada, Bo.", err: "cast list file:2:…no name"},
	{name: "cast in Latin-1", cast: "Zo\xeb\n", text: "Ada, Bo.", err: "cast list file:1:…cast_encoding"},
	{name: "nobody meets", text: "ada and bo. Cy.", err: "1 of the 3…capitalises"},
	{name: "empty", text: " \n", err: "empty"},
}

func TestRead(t *testing.T) {
	for _, c := range cases {
		options := sdk.Options{"cast": readertest.File(t, cmp.Or(c.cast, trio)), "window": 1.0}
		maps.Copy(options, c.options)
		readertest.Run(t, Plugin{}, []readertest.Case{
			{Name: c.name, Content: c.text, Options: options, Edges: c.edges, Error: c.err},
		})
	}
}

// TestCountingRule checks random stories against the rule taken literally, both
// with one paragraph a line and hard-wrapped.
func TestCountingRule(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	names := []string{"Ada King", "Bo", "Cy", "Di"}
	cast := readertest.File(t, strings.Join(names, "\n"))
	for window := 1; window <= 8; window++ {
		paragraphs := make([]string, 40)
		for u := range paragraphs {
			paragraphs[u] = "Then"
			for range 1 + random.IntN(3) {
				paragraphs[u] += " came " + []string{"nobody", names[random.IntN(len(names))]}[random.IntN(2)]
			}
			paragraphs[u] += "."
		}
		var want []string
		for i, a := range names {
			for _, b := range names[i+1:] {
				count := 0
				for u := range paragraphs {
					for v := range paragraphs {
						isNear := max(u-v, v-u) < window
						if isNear && strings.Contains(paragraphs[u], a) && strings.Contains(paragraphs[v], b) {
							count++
						}
					}
				}
				if count > 0 {
					want = append(want, fmt.Sprint(a, "-", b, "=", count))
				}
			}
		}
		options, edges := sdk.Options{"cast": cast, "window": float64(window)}, strings.Join(want, " ")
		wordPerLine := strings.ReplaceAll(strings.Join(paragraphs, "\n\n"), " ", "\n")
		readertest.Run(t, Plugin{}, []readertest.Case{
			{Name: "lines", Content: strings.Join(paragraphs, "\r"), Options: options, Edges: edges},
			{Name: "wrapped", Content: wordPerLine, Options: options, Edges: edges},
		})
	}
}

func FuzzRead(f *testing.F) {
	var seeds []readertest.Case
	for _, c := range cases {
		seeds = append(seeds, readertest.Case{Content: c.text})
	}
	for _, c := range divided {
		seeds = append(seeds, readertest.Case{Content: c.text})
	}
	cast := readertest.File(f, trio+"宝玉\n철수\nMr Weiß\n")
	readertest.Fuzz(f, Plugin{}, seeds, sdk.Options{"cast": cast, "unit": "sentences"})
}

func BenchmarkText(b *testing.B) {
	format := readertest.Format{Edge: "Then P%d spoke with P%d for %d hours.\n"}
	readertest.Benchmark(b, Plugin{}, format.Write, func(nodes int) sdk.Options {
		var cast strings.Builder
		for i := range nodes {
			fmt.Fprintf(&cast, "P%d\n", i)
		}
		return sdk.Options{"cast": readertest.File(b, cast.String())}
	})
}
