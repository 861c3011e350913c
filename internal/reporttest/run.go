package reporttest

import (
	"bytes"
	"io"
	"os/exec"
	"testing"

	"rvf/framework/sdk"
	"rvf/internal/testtool"
)

// Files holds what a reporter wrote, by name.
type Files map[string]*bytes.Buffer

// Create implements sdk.Files.
func (f Files) Create(name string) io.Writer {
	if f[name] != nil {
		panic("two files are named " + name)
	}
	f[name] = &bytes.Buffer{}
	return f[name]
}

// Report runs a reporter with its default options.
func Report(t testing.TB, reporter sdk.Reporter, r *sdk.Result) Files {
	t.Helper()
	options, files := sdk.Options{}, Files{}
	for _, option := range reporter.Info().Options {
		options[option.Name] = option.Default
	}
	if err := reporter.Report(t.Context(), r, options, files); err != nil {
		t.Fatal(err)
	}
	return files
}

// PDFText returns the text that Poppler finds in a PDF, and fails if Poppler complains.
func PDFText(t *testing.T, pdf []byte) string {
	t.Helper()
	var complaints bytes.Buffer
	cmd := exec.Command(testtool.Find(t, "Poppler", []string{"pdftotext"}, "-v"), "-raw", "-enc", "UTF-8", "-", "-")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(pdf), &complaints
	text, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("pdftotext: %v: %s", err, &complaints)
	}
	return string(text)
}
