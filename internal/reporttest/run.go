package reporttest

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"testing"

	"rvf/framework/sdk"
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

// Tool finds a program on PATH under one of its names. Without it the test is
// skipped, or fails if RVF_TEST_REQUIRE_TOOLS is set.
func Tool(t *testing.T, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("RVF_TEST_REQUIRE_TOOLS") != "" {
		t.Fatalf("%s is not on PATH, and RVF_TEST_REQUIRE_TOOLS is set", names[0])
	}
	t.Skipf("skipped: %s is not on PATH", names[0])
	return ""
}

// PDFText returns the text that Poppler finds in a PDF, and fails if Poppler complains.
func PDFText(t *testing.T, pdf []byte) string {
	t.Helper()
	var complaints bytes.Buffer
	cmd := exec.Command(Tool(t, "pdftotext"), "-raw", "-enc", "UTF-8", "-", "-")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(pdf), &complaints
	text, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("pdftotext: %v: %s", err, &complaints)
	}
	return string(text)
}
