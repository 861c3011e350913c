package table

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"rvf/framework/read/fault"
	"rvf/framework/read/textfile"
)

// Layout is how a table was understood.
type Layout struct {
	// Separator is one of Separators.
	Separator string
	// Header has no cells where none was recognised.
	Header Row
	// Titles are the rows that were skipped above the table.
	Titles []Row
	// Margin counts the columns that were skipped to the left of the table.
	Margin int
	// Preamble holds the comments above the table, without their marks.
	Preamble []string

	sheet    string
	decimal  string
	ragged   bool
	comments int // lines skipped so far, below the header
	// rowlike is the first of those that has the cells of a row.
	rowlike int
}

// Origin says where the cells come from, as "separator: comma" or "sheet: Letters".
func (l *Layout) Origin() string {
	if l.sheet != "" {
		return "sheet: " + l.sheet
	}
	return "separator: " + l.Separator
}

// Notes describes the layout to the user.
func (l *Layout) Notes() []string {
	notes := []string{l.Origin()}
	for _, title := range l.Titles {
		text := strings.Join(strings.Fields(strings.Join(title.Cells, " ")), " ")
		notes = append(notes, fmt.Sprintf("line %d skipped as a title: %.60q", title.Line, text))
	}
	if l.comments > 0 {
		notes = append(notes, fmt.Sprintf("lines skipped as comments: %d", l.comments))
	}
	return notes
}

// Assumptions lists the guesses that may have lost a row.
func (l *Layout) Assumptions() []string {
	if l.rowlike == 0 {
		return nil
	}
	return []string{fmt.Sprintf("line %d is skipped as a comment, though it has the cells of a row; "+
		"if it is one, put quotes around its first cell", l.rowlike)}
}

// separatorBytes runs from the least likely to be part of a cell to the most.
const separatorBytes = "\t;,| "

// Separators returns the names of the separators.
func Separators() []string { return []string{"tab", "semicolon", "comma", "bar", "space"} }

// split is the sample as one separator divides it.
type split struct {
	separator byte
	rows      []Row
	comments  []Row // above the first row
	width     int   // the commonest number of cells, if above 1
	score     int   // rows that are divided, plus those of that width
	header    int   // index into rows, or -1
}

func (r *Reader) findLayout(o Options) error {
	ahead, whole := r.lines.Peek(sampleLines, sampleBytes)
	if !whole && ahead.Buffered() < fewestLines {
		ahead, whole = r.lines.Peek(fewestLines, mostBytes)
	}
	if err := r.lines.Err(); err != nil {
		return err
	}
	r.Whole, r.decimal, r.ragged = whole, o.Decimal, o.Ragged
	candidates := r.survey(ahead)
	if declared, ok := strings.CutPrefix(strings.Trim(r.Opening, `"`), "sep="); ok && declared != "" { // Excel's
		candidates = declared[:1]
		for line, ok := ahead.Next(); ok && !bytes.Contains(line, []byte("sep=")); {
			line, ok = ahead.Next()
		}
		r.firstLine = ahead.Number() + 1
	}
	if i := slices.Index(Separators(), o.Separator); i >= 0 {
		candidates = separatorBytes[i : i+1]
	}
	if strings.IndexByte(separatorBytes, candidates[0]) < 0 {
		return fault.Errorf(r.firstLine-1, "the separator %q is not supported; "+
			"save the file with commas, semicolons or tabs", candidates)
	}
	best := chooseSplit(ahead, candidates, o)
	r.separator = best.separator
	r.Separator = Separators()[strings.IndexByte(separatorBytes, best.separator)]

	titles := best.header
	if titles < 0 {
		titles = 0
		if best.width > 1 && !o.Ragged {
			titles = max(0, slices.IndexFunc(best.rows, func(row Row) bool { return row.Width() > 1 }))
		}
	}
	for _, comment := range best.comments {
		r.Preamble = append(r.Preamble, strings.Join(comment.Cells, " "))
	}
	r.Sample = best.rows
	r.SkipTitles(titles)
	if best.header >= 0 {
		r.TakeHeader()
	}
	return nil
}

// survey measures the sample's lines, and returns the separators worth trying.
func (r *Reader) survey(ahead textfile.Lines) string {
	size, present := 0, [256]bool{',': true}
	for line, ok := ahead.Next(); ok; line, ok = ahead.Next() {
		size += len(line) + 1
		for _, c := range line {
			present[c] = true
		}
		if r.Opening == "" && len(bytes.TrimSpace(line)) > 0 {
			r.Opening = string(line)
		}
	}
	r.lineBytes = size / max(1, ahead.Number())
	return string(slices.DeleteFunc([]byte(separatorBytes), func(c byte) bool { return !present[c] }))
}

// chooseSplit takes the separator that shows a header, or else the one that
// divides the rows most regularly.
func chooseSplit(ahead textfile.Lines, candidates string, o Options) split {
	if len(candidates) == 1 {
		return splitSample(ahead, candidates[0], o)
	}
	best := split{header: -1}
	for _, separator := range []byte(candidates) {
		s := splitSample(ahead, separator, o)
		if separator == ' ' {
			regular := s.header >= 0 && s.score == 2*(len(s.rows)-s.header)
			otherWillDo := 2*best.score >= s.score && !onlyDecimalCommas(best, s)
			if !o.Spaces && !regular || otherWillDo {
				break
			}
		}
		if s.header >= 0 && len(s.rows[s.header].Cells) > 1 {
			return s
		}
		clearlyBetter := 4*s.score > 5*best.score
		isDefault := separator == ',' && best.score == 0
		if clearlyBetter || isDefault || separator == ' ' && s.score > 0 {
			best = s
		}
	}
	return best
}

// onlyDecimalCommas tells "a b 1,5" from a row of two cells.
func onlyDecimalCommas(commas, spaces split) bool {
	hasOtherComma := func(row Row) bool {
		return slices.ContainsFunc(row.Cells, func(cell string) bool {
			return strings.Contains(cell, ",") && !IsNumber(cell)
		})
	}
	return commas.separator == ',' && spaces.width > 2 && !slices.ContainsFunc(spaces.rows, hasOtherComma)
}

func splitSample(ahead textfile.Lines, separator byte, o Options) split {
	s := split{separator: separator}
	counts := map[int]int{}
	for rows := (scanner{lines: &ahead, separator: separator}); rows.scan(); {
		switch cells := len(rows.Cells); {
		case !rows.comment:
			s.rows = append(s.rows, rows.row())
			if cells > 1 {
				s.score++
				counts[cells]++
				if counts[cells] >= counts[s.width] {
					s.width = cells
				}
			}
		case len(s.rows) == 0:
			s.comments = append(s.comments, rows.row())
		}
	}
	s.score += counts[s.width]
	s.findHeader(o)
	return s
}

// findHeader takes the widest row that IsHeader accepts above the data, or a
// comment such as "# source,target,weight".
func (s *split) findHeader(o Options) {
	const wideTitles = 3 // more rows than this that are as wide as the table are its data
	s.header = -1
	if o.IsHeader == nil {
		return
	}
	wide := 0
	for i, row := range s.rows {
		hasNumber := slices.ContainsFunc(row.Cells, IsNumber)
		wider := s.header < 0 || row.Width() > s.rows[s.header].Width()
		// A column may be named 2019, but only in the first row that is as wide as the table.
		mayBeData := func() bool { return hasNumber && (wide > 0 || comesAgain(row, s.rows[i+1:])) }
		if wider && o.IsHeader(row.Cells) && !mayBeData() {
			s.header = i
		}
		if row.Width() >= s.width || s.header >= 0 || o.Ragged {
			wide++
			if wide > wideTitles || hasNumber && (s.width > 2 || s.header >= 0) {
				break
			}
		}
	}
	if s.header >= 0 || len(s.comments) == 0 {
		return
	}
	if last := s.comments[len(s.comments)-1]; len(last.Cells) == s.width && o.IsHeader(last.Cells) {
		s.rows, s.header = slices.Insert(s.rows, 0, last), 0
	}
}

// comesAgain reports whether a word of the row is in a row below, as names are and titles are not.
func comesAgain(row Row, below []Row) bool {
	words := map[string]bool{}
	for _, cell := range row.Cells {
		words[cell] = cell != "" && !IsNumber(cell)
	}
	return slices.ContainsFunc(below, func(other Row) bool {
		return slices.ContainsFunc(other.Cells, func(cell string) bool { return words[cell] })
	})
}
