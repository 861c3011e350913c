package reportlatex

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"rvf/internal/english"
)

// definitions let the tables compile in any document, under any engine.
const definitions = `% Tables made by rvf. They need no package, and use booktabs and graphicx if loaded.
\providecommand{\toprule}{\hline}\providecommand{\midrule}{\hline}\providecommand{\bottomrule}{\hline}
% \rvffit scales a table down to the line, if it is wider.
\providecommand{\rvffit}[1]{\sbox0{#1}\ifdefined\resizebox
  \ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\usebox0}\else\usebox0\fi\else\usebox0\fi}
% \rvfchar{CODE}{CHARACTER} sets a character, or its code point where the engine has no glyph for it.
\ifdefined\rvfchar\else\DeclareRobustCommand{\rvfchar}[2]{\ifdefined\Umathcode
  \iffontchar\font"#1 #2\else[U+#1]\fi\else
  \ifcsname u8:\detokenize{#2}\endcsname{\fontencoding{T1}\selectfont#2}\else[U+#1]\fi\fi}\fi
`

// escape makes any text mean itself.
func escape(text string) string {
	var out strings.Builder
	var previous rune
	for _, r := range norm.NFC.String(english.Printable(text)) {
		if strings.ContainsRune("-,!?'`", previous) && strings.ContainsRune("-,'`", r) {
			out.WriteString(`\kern0pt{}`) // no ligature
		}
		previous = r
		switch command := command(r); {
		case command != "":
			out.WriteString(command)
		case strings.ContainsRune("#$%&_{}", r):
			out.WriteString(`\` + string(r))
		case strings.ContainsRune("[]*", r): // after \\ they would be its arguments
			out.WriteString("{" + string(r) + "}")
		case r > unicode.MaxASCII:
			fmt.Fprintf(&out, `\rvfchar{%04X}{%c}`, r, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func command(r rune) string {
	switch r {
	case '\\':
		return `\textbackslash{}`
	case '~':
		return `\textasciitilde{}`
	case '^':
		return `\textasciicircum{}`
	case '<':
		return `\textless{}`
	case '>':
		return `\textgreater{}`
	case '|':
		return `\textbar{}`
	case '"':
		return `\texttt{\char34}`
	case '−':
		return `$-$`
	case '–':
		return `\textendash{}`
	case '†':
		return `$\dagger$`
	case '≤':
		return `$\leq$`
	case '²':
		return `$^2$`
	case '“':
		return `\textquotedblleft{}`
	case '”':
		return `\textquotedblright{}`
	case '…':
		return `\dots{}`
	}
	return ""
}
