package textfile

import (
	"path/filepath"
	"strings"
)

// Ending returns the ending that tells a file's format, in lower case. It is ".csv" for both a.csv and A.CSV.GZ.
func Ending(path string) string { return strings.ToLower(filepath.Ext(WithoutGz(path))) }

// WithoutGz returns the name that a file would have once unpacked.
func WithoutGz(path string) string {
	if ending := filepath.Ext(path); strings.EqualFold(ending, ".gz") {
		return strings.TrimSuffix(path, ending)
	}
	return path
}
