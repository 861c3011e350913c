// Package workbook gives a sheet of an Excel workbook as tab-separated text, so
// that it is read like any other table. A line's number is its row's.
//
// It reads the XML itself, because excelize's rows give no error for a formula
// that was never computed or a sheet that is damaged: values would be lost unnoticed.
package workbook

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"rvf/framework/read/fault"
	"rvf/framework/read/textfile"
	"rvf/framework/read/xmlfile"
)

// Endings returns the file endings of workbooks.
func Endings() []string { return []string{".xlsx", ".xlsm"} }

// Is reports whether a file is named as a workbook.
func Is(path string) bool { return slices.Contains(Endings(), textfile.Ending(path)) }

// Open returns the named sheet. Without a name, it returns the one visible sheet that is not empty.
func Open(path, sheet string) (*textfile.File, error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, fault.Errorf(0, "this is not an Excel workbook, or it is damaged or has a password (%v); "+
			"save it again as .xlsx without a password, or give a text file the ending .csv", err)
	}
	defer archive.Close()
	b := &book{parts: map[string]*zip.File{}}
	for _, part := range archive.File {
		b.parts[partKey(part.Name)] = part
	}
	if err := b.readIndex(); err != nil {
		return nil, err
	}
	chosen, err := b.choose(sheet)
	if err != nil {
		return nil, err
	}
	cells := &grid{book: b, margin: maxColumns}
	if err := b.scan(chosen.part, "worksheet", cells.read); err != nil {
		return nil, err
	}
	text, err := cells.padded()
	if err != nil {
		return nil, err
	}
	content := io.NopCloser(bytes.NewReader(text))
	return &textfile.File{
		Reader: content, Closer: content, Size: int64(len(text)),
		Sheet: chosen.name, NumbersAsText: cells.numbersAsText,
	}, nil
}

type book struct {
	parts    map[string]*zip.File
	sheets   []sheet
	shared   []string // the texts that cells refer to by number
	unpacked uint64
}

type sheet struct {
	name, part string
	hidden     bool
}

func partKey(name string) string {
	return strings.ToLower(path.Clean("/" + strings.ReplaceAll(name, `\`, "/")))
}

// scan walks one XML file of the archive. A fault that visit returns is passed on as it is.
func (b *book) scan(name, root string, visit func(*xmlfile.Scanner) error) error {
	part := b.parts[partKey(name)]
	if part == nil {
		return damaged(name, errors.New("it is missing"))
	}
	// archive/zip refuses a part that is longer than it announces.
	b.unpacked += min(part.UncompressedSize64, textfile.MaxUnpacked+1)
	if b.unpacked > textfile.MaxUnpacked {
		return tooLarge()
	}
	content, err := part.Open()
	if err != nil {
		return damaged(name, err)
	}
	defer content.Close()
	text, _ := textfile.Decode(content, "") // only an encoding's name can be wrong
	var refusal error
	err = xmlfile.Scan(context.Background(), text, root, func(s *xmlfile.Scanner) {
		refusal = visit(s)
		s.Fail(refusal)
	})
	if refusal == nil && err != nil {
		return damaged(name, err)
	}
	return refusal
}

func damaged(part string, cause error) error {
	return fault.Errorf(0, "the workbook is damaged, so open it in a spreadsheet program and save it again (%.60s: %v)",
		part, cause)
}

func tooLarge() error {
	return fault.Errorf(0, "the workbook unpacks to more than the limit of %d GiB; save the sheet as CSV",
		textfile.MaxUnpacked>>30)
}

// link leads from one part of the archive to another.
type link struct{ kind, part string }

// links returns a part's links by their id.
func (b *book) links(part string) (map[string]link, error) {
	folder, name := path.Split(part)
	links := map[string]link{}
	err := b.scan(folder+"_rels/"+name+".rels", "Relationships", func(s *xmlfile.Scanner) error {
		for range s.Children() {
			target := string(s.Attribute("Target"))
			if !path.IsAbs(target) {
				target = folder + target
			}
			links[string(s.Attribute("Id"))] = link{kind: path.Base(string(s.Attribute("Type"))), part: target}
		}
		return nil
	})
	return links, err
}

// readIndex finds the sheets and reads the shared texts.
func (b *book) readIndex() error {
	const index = "xl/workbook.xml"
	links, err := b.links(index)
	if err != nil {
		return err
	}
	for _, l := range links {
		if l.kind == "sharedStrings" && b.shared == nil {
			if err := b.scan(l.part, "sst", b.readShared); err != nil {
				return err
			}
		}
	}
	return b.scan(index, "workbook", func(s *xmlfile.Scanner) error {
		if !s.Find("sheets") {
			return nil
		}
		for range s.Children() {
			if l := links[string(s.PrefixedAttribute("id"))]; l.kind == "worksheet" {
				hidden := bytes.HasSuffix(bytes.ToLower(s.Attribute("state")), []byte("hidden"))
				b.sheets = append(b.sheets, sheet{name: string(s.Attribute("name")), part: l.part, hidden: hidden})
			}
		}
		return nil
	})
}

func (b *book) readShared(s *xmlfile.Scanner) error {
	var text []byte
	for range s.Children() {
		text = appendRuns(text[:0], s)
		b.shared = append(b.shared, string(appendCell(nil, text)))
	}
	return nil
}

func (b *book) choose(name string) (sheet, error) {
	if name != "" {
		for _, s := range b.sheets {
			if strings.EqualFold(strings.TrimSpace(s.name), strings.TrimSpace(name)) {
				return s, nil
			}
		}
		return sheet{}, fault.Errorf(0, "the workbook has no sheet %q; set sheet to one of %s", name, names(b.sheets))
	}
	candidates := slices.DeleteFunc(slices.Clone(b.sheets), func(s sheet) bool { return s.hidden })
	if len(candidates) > 1 {
		candidates = slices.DeleteFunc(candidates, b.isEmpty)
	}
	switch len(candidates) {
	case 0:
		return sheet{}, fault.Errorf(0, "the workbook has no visible sheet with values; "+
			"check that this is the right file")
	case 1:
		return candidates[0], nil
	}
	return sheet{}, fault.Errorf(0, "the workbook has several sheets (%s); "+
		"choose one, as in FILE:sheet=NAME, or with {sheet: NAME} in a configuration", names(candidates))
}

func (b *book) isEmpty(candidate sheet) bool {
	hasValue := errors.New("the sheet has a value") // which ends the scan early
	err := b.scan(candidate.part, "worksheet", func(s *xmlfile.Scanner) error {
		if s.Find("v", "t", "f") {
			return hasValue
		}
		return nil
	})
	return err == nil
}

func names(sheets []sheet) string {
	const most = 30
	var quoted []string
	for _, s := range sheets[:min(len(sheets), most)] {
		quoted = append(quoted, strconv.Quote(s.name))
	}
	if len(sheets) > most {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}
