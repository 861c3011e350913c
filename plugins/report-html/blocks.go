package reporthtml

import (
	"cmp"
	"fmt"
	"html/template"
	"strconv"
	"strings"

	"rvf/framework/report/figure"
	"rvf/framework/report/figure/canvas"
	"rvf/framework/report/narrative"
	"rvf/internal/english"
)

// shownRows is how many rows of a long table show until the reader asks for all.
const shownRows = 15

// block is one cell of the page's grid: a figure, a table or the terms explained.
type block struct {
	Wide           bool
	Title, Caption string

	SVG template.HTML
	// Spots holds, for each name in the figure, its number, x, y and radius in tenths of a point.
	Spots string

	Columns []narrative.Column
	Rows    template.HTML

	Terms []narrative.Term
}

// index numbers the names that the page can light up. Spellings of one node share a number.
type index struct {
	Names   []string
	numbers map[string]int
}

func (x *index) number(name string, spellings ...string) int {
	number, known := x.numbers[name]
	for _, spelling := range spellings {
		if !known {
			number, known = x.numbers[spelling]
		}
	}
	if !known {
		number, x.Names = len(x.Names), append(x.Names, english.Printable(name))
	}
	for _, spelling := range append(spellings, name) {
		if _, taken := x.numbers[spelling]; !taken {
			x.numbers[spelling] = number
		}
	}
	return number
}

func (b *builder) figures(figures []figure.Figure) (blocks []block) {
	for _, f := range figures {
		if b.err = cmp.Or(b.err, b.ctx.Err()); b.err != nil {
			break
		}
		c := canvas.NewSVG(f.Width, f.Height, f.Title)
		var spots []byte
		for _, spot := range f.Draw(c) {
			for _, value := range [4]int{b.Index.number(spot.Name), int(10 * spot.At.X), int(10 * spot.At.Y), int(10 * spot.Radius)} {
				spots = append(strconv.AppendInt(spots, int64(value), 10), ' ')
			}
		}
		var svg strings.Builder
		_, b.err = c.WriteTo(&svg)
		blocks = append(blocks, block{Wide: f.Width > figure.Column, Title: f.Title, Caption: f.Caption, SVG: template.HTML(svg.String()), Spots: strings.TrimSpace(string(spots))})
	}
	return blocks
}

// rowInfo says which names a row is about, and which panel it leads to, if any.
type rowInfo struct {
	names []string
	link  string
}

// table writes its rows itself, because a template takes seconds over many thousands.
func (b *builder) table(title, caption string, t narrative.Table, about func(row int) rowInfo) []block {
	if len(t.Rows) == 0 {
		return nil
	}
	var rows strings.Builder
	for i, row := range t.Rows {
		var info rowInfo
		if about != nil {
			info = about(i)
		}
		rows.WriteString("<tr")
		if len(info.names) > 0 {
			numbers := make([]string, len(info.names))
			for k, name := range info.names {
				numbers[k] = strconv.Itoa(b.Index.number(name))
			}
			rows.WriteString(` data-names="` + strings.Join(numbers, " ") + `"`)
		}
		if i >= shownRows && len(t.Rows) > 2*shownRows {
			rows.WriteString(" hidden")
		}
		rows.WriteString(">")
		for j, cell := range row {
			switch {
			case t.Columns[j].Numeric && cell.Value.Defined():
				fmt.Fprintf(&rows, `<td data-v="%.6g">%s`, cell.Value, escape(strings.Replace(cell.Text, "-", "−", 1)))
			case t.Columns[j].Numeric:
				rows.WriteString(`<td data-v>` + escape(cell.Text))
			case j == 0 && info.link != "":
				fmt.Fprintf(&rows, `<td><a href="#%s">%s</a>`, info.link, escape(cell.Text))
			default:
				rows.WriteString("<td>" + escape(cell.Text))
			}
		}
		rows.WriteString("\n")
	}
	return []block{{Wide: true, Title: title, Caption: caption, Columns: t.Columns, Rows: template.HTML(rows.String())}}
}
