package table

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"rvf/framework/read/textfile"
)

func read(t *testing.T, content string, o Options) (*Table, error) {
	path := filepath.Join(t.TempDir(), "t")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return Read(path, o)
}

func TestLayouts(t *testing.T) {
	nodes := Options{IsHeader: AnyOf("id", "name")}
	for _, c := range []struct {
		content string
		options Options
		want    string
	}{
		{"Cast, act I\n\n ID ;Name\n1; \"Snow; Jon\" \n;\n2;\"Mad\" Max", nodes,
			`semicolon {3 [ID Name]} [{4 [1 Snow; Jon]} {6 [2 "Mad" Max]}]`},
		{"id\tname\n1\tSmith, J\n2\t", nodes, "tab {1 [id name]} [{2 [1 Smith, J]} {3 [2 ]}]"},
		{"id name\n1 Jon\n2 \"Ned Stark\"", nodes, "space {1 [id name]} [{2 [1 Jon]} {3 [2 Ned Stark]}]"},
		{"Name,My export\nid,name,age\n1,Jon,14", nodes, "comma {2 [id name age]} [{3 [1 Jon 14]}]"},
		{"#,name\n1,Jon\n# a remark, later\n#another", nodes, "comma {1 [# name]} [{2 [1 Jon]}]"},
		{"id,name\n1,\"two\nlines\"\n2,b", nodes, "comma {1 [id name]} [{2 [1 two\nlines]} {4 [2 b]}]"},
		{"id,name,\n1,a,\n", nodes, "comma {1 [id name]} [{2 [1 a ]}]"},
		{"id,name,\n1,a,x\n", nodes, "comma {1 [id name ]} [{2 [1 a x]}]"},
		{"name\nJon Snow\nNed Stark", nodes, "comma {1 [name]} [{2 [Jon Snow]} {3 [Ned Stark]}]"},
		{"Jon Snow\nNed Stark", Options{}, "comma {0 []} [{1 [Jon Snow]} {2 [Ned Stark]}]"},
		{"Title\na,b\nc,d", Options{}, "comma {0 []} [{2 [a b]} {3 [c d]}]"},
		{"Jon\nNed,Eddard", Options{Ragged: true}, "comma {0 []} [{1 [Jon]} {2 [Ned Eddard]}]"},
		{"a,b,x;y\nc,d,z\ne,f,z", Options{}, "comma {0 []} [{1 [a b x;y]} {2 [c d z]} {3 [e f z]}]"},
		{"a,b;c", Options{Separator: "comma"}, "comma {0 []} [{1 [a b;c]}]"},
		{"id,name\n1,Snow, Jon", nodes, "t:2: the row has 3 cells"},
		{strings.Repeat(",", MaxColumns), Options{}, "t:1: the row has more than the limit"},
		{"a,b\nc,\"d\ne,f", Options{}, "t:2: a quote"},
	} {
		var got string
		if table, err := read(t, c.content, c.options); err != nil {
			got = textfile.Locate("t", err).Error()
		} else {
			got = fmt.Sprintf("%s %v %v", table.Separator, table.Header, table.Rows)
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%.200q\ngot  %s\nwant %s", c.content, got, c.want)
		}
	}
}

func TestNumbers(t *testing.T) {
	for _, c := range []struct{ separator, decimal, cells, want string }{
		{"semicolon", "", "1|1,5|1,250|-2e3|１２", "[1 1.5 1.25 -2000 12]"},
		{"semicolon", "", "1 234|1\u202f234,5|1'234|1.234.567|1,234.5", "[1234 1234.5 1234 1.234567e+06 1234.5]"},
		{"semicolon", "", "1|0,125|1.5", "[1 0.125 1.5]"},
		{"semicolon", "", "1|1.125|0.5", "[1 1.125 0.5]"},
		{"tab", "", "1.000|2.500", "[1 2.5]"},
		{"comma", "", "1|1.25|12345678901234567890", "[1 1.25 1.2345678901234567e+19]"},
		{"comma", "", "1|1.125", `2: the mark in "1.125"`},
		{"comma", "point", "1,234|1.234", "[1234 1.234]"},
		{"semicolon", "comma", "1,234|1.234", "[1.234 1234]"},
		{"semicolon", "", "1|1,234", `2: the mark in "1,234"`},
		{"semicolon", "", "1|1.234", `2: the mark in "1.234"`},
		{"semicolon", "", "2,5|1.234", `2: the mark in "1.234"`},
		{"comma", "", "2.5|1,234", `2: the mark in "1,234"`},
		{"comma", "", "1.234|1.234.567", `1: the mark in "1.234"`},
		{"comma", "comma", "1.5", `1: "1.5" is not`},
		{"comma", "", "1 2", "is not"},
		{"comma", "", "2.1.19", "is not"},
		{"comma", "", "1_000", "is not"},
		{"comma", "", "1e999", "is not"},
		{"comma", "", "-Inf", "is not"},
	} {
		table := Table{Layout: Layout{Separator: c.separator, decimal: c.decimal}}
		for i, cell := range strings.Split(c.cells, "|") {
			table.Rows = append(table.Rows, Row{i + 1, []string{cell}})
		}
		values, err := table.Numbers(0)
		got := fmt.Sprint(values)
		if err != nil {
			got = textfile.Locate("t", err).Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestQuantities(t *testing.T) {
	for _, text := range []string{"0:00:10", "5:30", "12%", "5 min", "1h30m", "PT10S", "$3", "3,50 €", "2 days"} {
		if !IsQuantity(text) {
			t.Errorf("%q is a quantity", text)
		}
	}
	for _, text := range []string{"", "S1", "1st", "1.2.3", "2024-01-02", "min", "12", "3:7"} {
		if IsQuantity(text) {
			t.Errorf("%q is no quantity", text)
		}
	}
}

// FuzzAgainstEncodingCSV wants the standard library's cells for all that it accepts.
func FuzzAgainstEncodingCSV(f *testing.F) {
	for _, seed := range []string{"a,b\nc,d", "\"a\"\"b\",\"c\nd\"\n\n,\n", " a , é\u00a0,\"\",\"\"\"\"", "\"open"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var got, want [][]string
		s := scanner{lines: textfile.NewLines(strings.NewReader(text)), separator: ','}
		for s.scan() {
			got = append(got, s.row().Cells)
		}
		standard := csv.NewReader(strings.NewReader(text))
		standard.FieldsPerRecord = -1
		rows, err := standard.ReadAll()
		if err != nil || !utf8.ValidString(text) || strings.ContainsAny(text, "#%`\\{\r\x00\ufeff") {
			return
		}
		for _, row := range rows {
			for i := range row {
				row[i] = strings.TrimSpace(row[i])
			}
			if (Row{Cells: row}).Width() > 0 {
				want = append(want, row)
			}
		}
		if s.err != nil || !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("got %q and %v, want %q", got, s.err, want)
		}
	})
}
