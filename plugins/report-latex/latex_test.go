package reportlatex

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"rvf/framework/report/narrative"
	"rvf/internal/reporttest"
	"rvf/internal/testtool"
)

func TestEscape(t *testing.T) {
	for text, want := range map[string]string{
		"50%_&": `50\%\_\&`, `\input{x}`: `\textbackslash{}input\{x\}`, "[a]--b": `{[}a{]}-\kern0pt{}-b`,
		"e\u0301李": `\rvfchar{00E9}{é}\rvfchar{674E}{李}`,
	} {
		if got := escape(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAnArticleGetsOnlyTheTablesThatItInputs(t *testing.T) {
	r := reporttest.Result(reporttest.Shape{Networks: 3, Nodes: 4, Distances: 1})
	files := reporttest.Report(t, Reporter{}, r)
	for name, want := range map[string]int{"latex/tables.tex": 2, "latex/differences.tex": 1} {
		if got := strings.Count(files[name].String(), `\begin{table}`); got != want {
			t.Errorf("%s has %d tables, not %d", name, got, want)
		}
	}
}

func TestTablesCompile(t *testing.T) {
	pdflatex := testtool.Find(t, "LaTeX", []string{"pdflatex"}, "--version")
	r := reporttest.Result(reporttest.Shape{Networks: 10, Nodes: 4, Distances: 1, Details: 45, Troubled: true})
	files, folder := reporttest.Report(t, Reporter{}, r), t.TempDir()
	for name, content := range map[string]string{
		"document.tex": files["latex/document.tex"].String(),
		"tables.tex":   files["latex/tables.tex"].String(),
		"bare.tex": `\documentclass{article}\pdfpagewidth=40cm
			\begin{document}\input{tables}\input{tables}\end{document}`,
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, document := range []string{"document", "bare"} {
		cmd := exec.Command(pdflatex, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", document)
		cmd.Dir = folder
		if log, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", document, err, log)
		}
		pdf, err := os.ReadFile(filepath.Join(folder, document+".pdf"))
		if err != nil {
			t.Fatal(err)
		}
		text := reporttest.PDFText(t, pdf)
		last := narrative.Decimal(r.Comparisons[44].RV)
		for _, want := range []string{"<b>", "=SUM(A1)", "50%", `\input{x}`, "U+674E", "−0.125", "†", last} {
			if !strings.Contains(text, want) {
				t.Errorf("%s lacks %q", document, want)
			}
		}
	}
}
