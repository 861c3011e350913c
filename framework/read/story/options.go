package story

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"

	"rvf/framework/read/fault"
	"rvf/framework/read/table"
	"rvf/framework/read/textfile"
	"rvf/framework/sdk"
	"rvf/internal/advice"
)

// CastOptions declares the options that ReadCastOption reads.
func CastOptions(required bool) []sdk.Option {
	help := "a cast list, to give the speakers the names that they have in another version"
	if required {
		help = "a list of the characters and their aliases, which rvf cast drafts"
	}
	return []sdk.Option{
		{Name: "cast", Type: sdk.File, Required: required, Help: help},
		{Name: "cast_encoding", Type: sdk.Text, Help: "as encoding, for the cast list"},
		{Name: "cast_sheet", Type: sdk.Text, Help: "the sheet that holds the cast list, in a workbook"},
	}
}

// ReadCastOption returns the cast that a reader's options name, or nil. Its
// errors name the cast list, since the host would put the name of the story before them.
func ReadCastOption(options sdk.Options) (*Cast, error) {
	path := options.String("cast")
	if path == "" {
		return nil, nil
	}
	format := table.Options{Encoding: options.String("cast_encoding"), Sheet: options.String("cast_sheet")}
	cast, err := ReadCast(path, format)
	if err != nil {
		err = NameEncodingOption(err, "for the cast list that option is cast_encoding")
		// %v drops the line as data, which the host would take for a line of the story.
		return nil, fmt.Errorf("cast list %v", textfile.Locate(filepath.Base(path), err)) //nolint:errorlint // above
	}
	return cast, nil
}

// NameEncodingOption adds to an error that advises the option encoding what the user must write instead.
func NameEncodingOption(err error, instead string) error {
	if inFile, ok := errors.AsType[*fault.Error](err); ok && inFile.WrongEncoding {
		return advice.With(err, "%s", instead)
	}
	return err
}

// PartsOption declares the option that MarkParts reads.
func PartsOption() sdk.Option {
	return sdk.Option{
		Name: "parts", Type: sdk.Text,
		Help: "a regular expression for the lines that start a part, or none; by default the headings",
	}
}

// MarkParts divides the text as a reader's options ask, and returns the number of headings.
// Fewer than least headings are taken for chance, unless the user's pattern finds them.
func (t Text) MarkParts(options sdk.Options, least int) (int, error) {
	given := options.String("parts")
	switch given {
	case "":
		return t.markHeadings(least), nil
	case "none":
		return 0, nil
	}
	pattern, err := regexp.Compile(given)
	if err != nil {
		return 0, advice.With(fmt.Errorf("the option parts: %w", err), "write a regular expression such as ^Letter")
	}
	found := t.markPattern(pattern)
	if found == 0 {
		return 0, sdk.Errorf(0, "no line matches the option parts, %q; check its spelling and its capitals", given)
	}
	return found, nil
}
