package input

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rvf/framework/read/match"
	"rvf/framework/read/table"
	"rvf/framework/read/textfile"
	"rvf/framework/sdk"
)

// source is a network as a reader would report it, with its tables and settings.
type source struct {
	// edges are separated by ";", each as "from to value...". A ">" between the ends is an arrow.
	edges   string
	columns string // by default "weight"; "-" is an unnamed one
	// declared lists nodes as "id=label".
	declared               string
	options                sdk.Options
	nodes, local, global   string
	nodeColumns            NodeColumns
	match, loops, weighing string
	components             string
	cast                   Cast
}

func (s source) raw() *sdk.Network {
	raw := &sdk.Network{}
	for i, node := range strings.Fields(s.declared) {
		id, name, _ := strings.Cut(node, "=")
		_, _ = raw.Declare(id, name, 100+i)
	}
	for _, name := range strings.Fields(cmp.Or(s.columns, "weight")) {
		raw.Attribute(strings.TrimPrefix(name, "-"))
	}
	for i, edge := range strings.Split(s.edges, ";") {
		cells := strings.Fields(strings.Replace(edge, ">", " ", 1))
		raw.AddEdge(cells[0], cells[1], i+1)
		raw.SetDirected(strings.Contains(edge, ">"))
		for column, text := range cells[2:] {
			raw.SetText(column, text)
		}
	}
	return raw
}

func (s source) build(t testing.TB) (*Network, error) {
	r := Rules{Match: s.match, Loops: s.loops, NodeWeights: s.weighing, Components: s.components, Cast: s.cast,
		Options: s.options}
	save := func(name, text string) string {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	if s.nodes != "" {
		s.nodeColumns.Path = "nodes.csv"
		var err error
		if r.NodeTable, err = ReadNodeTable(save("nodes.csv", s.nodes), s.nodeColumns, table.Options{}); err != nil {
			return nil, textfile.Locate("nodes.csv", err)
		}
	}
	for _, aliases := range [][2]string{{"local.csv", s.local}, {"global.csv", s.global}} {
		name, text := aliases[0], aliases[1]
		if text == "" {
			continue
		}
		rows, err := match.ReadAliases(save(name, text), table.Options{})
		if err != nil {
			return nil, textfile.Locate(name, err)
		}
		r.Aliases = append(r.Aliases, NewAliasTable(name, rows, name == "global.csv", r))
	}
	return Build("", "net.csv", s.raw(), r)
}

// describe gives the edges, then the weights, the absent nodes and the messages.
func describe(n *Network, err error) string {
	if err != nil {
		return err.Error()
	}
	text, link := "[", map[bool]string{true: ">", false: "-"}[n.Graph.Directed]
	for _, e := range n.Graph.Edges {
		text += fmt.Sprintf(" %s%s%s %v", n.Graph.Names[e.From], link, n.Graph.Names[e.To], e.Weight)
	}
	return fmt.Sprintf("%s ] f=%.3g absent=%v %v %v %v left out=%v",
		text, n.Graph.Weights, n.Record.Absent, n.Record.Notes, n.Record.Assumptions, n.Warnings, n.Record.LeftOut)
}

func TestRules(t *testing.T) {
	const path, events = "a b 1; b c 3", "a b 1; a b 7; a b 9; b c 12; b c 30"
	type options = sdk.Options
	for _, c := range []struct {
		name string
		source
		want string // separated by "…"
	}{
		{"repeats sum", source{edges: "a b 1; b a 2; b c 1"},
			"[ b-a 3 c-b 1 ] f=[0.375 0.5 0.125]…1 repeated edge summed"},
		{"preferred weight", source{edges: "a b 1 2 3", columns: "count VALUE minutes"}, "[ b-a 2 ]"},
		{"named weight", source{edges: "a b 1 2", columns: "weight Minutes", options: options{"weight": "minutes"}},
			"[ b-a 2 ]"},
		{"no weight", source{edges: "a b x; a b -1", options: options{"weight": "None"}}, "[ b-a 2 ]"},
		{"misspelt weight", source{edges: path, options: options{"weight": "wieght"}}, `did you mean "weight"?`},
		{"missing value", source{edges: "a b; b c 3"}, "[ b-a 1 c-b 3 ]…1 edge without a weight"},
		{"unclear weight", source{edges: path, columns: "minutes"}, `"minutes" could be the weight`},
		{"unclear, with a gap", source{edges: path + "; c d NA", columns: "minutes"}, `"minutes" could be the weight`},
		{"ids are no weights",
			source{edges: "a b 7 1 4; b c 3 2 4; c d 9 3 4; d e 5 4 4; e f 1 5 4", columns: "edge_id no season"},
			"counts 1"},
		{"third column", source{edges: "a b 2; b a 2; b c 3; c b 3; c d 1; d c 1", columns: "-"},
			"[ b-a 4 c-b 6 d-c 2 ]"},
		{"events", source{edges: events, columns: "-"}, "3 of 5 rows repeat a pair"},
		{"events vouched for", source{edges: events, columns: "-", options: options{"weight": "third"}},
			"[ b-a 17 c-b 42 ]"},
		{"negative", source{edges: "a b 1; c c -2"}, `net.csv:2: the weight of "c" to "c" is -2`},
		{"not a number", source{edges: "a b 1; b c NaN"}, `net.csv:2: the weight "NaN"`},
		{"overflow", source{edges: "a b 1e308; b a 1e308"}, "divide them"},
		{"underflow", source{edges: "a b 1e300; b c 1e-300"}, "orders of magnitude"},
		{"arrows", source{edges: "a>b 1; b>a 2; b>c 1"}, "[ a>b 1 b>a 2 b>c 1 ] f=[0.375 0.5 0.125]"},
		{"mixed", source{edges: "a>b 1; b c 2; c c 5", loops: "keep"}, "[ a>b 1 b>c 2 c>b 2 c>c 5 ]"},
		{"direction off", source{edges: "a>b 1; b>a 2; b c 2", options: options{"directed": false}}, "[ b-a 3 c-b 2 ]"},
		{"direction on", source{edges: path, options: options{"directed": true}}, "[ a>b 1 b>c 3 ]"},
		{"loops dropped", source{edges: "a b 1; a a 2; c c 1; d a 0"},
			"[ b-a 1 ] f=[0.5 0.5] absent=[c d]…2 loops dropped"},
		{"loops kept", source{edges: "a b 1; a a 2", loops: "keep"}, "[ a-a 2 b-a 1 ] f=[0.75 0.25]"},
		{"only loops", source{edges: "a a 1; b b 1", loops: "keep"}, "no edge of positive weight"},
		{"spellings", source{edges: "jon_snow b 1; Jon-Snow b 2"}, `[ Jon-Snow-b 3 ]…"Jon-Snow" and "jon_snow"`},
		{"exact", source{edges: "a b 1; A b 2", match: "exact"}, "[ b-A 2 b-a 1 ]"},
		{"labels", source{edges: "0 1 1", declared: "0=Ada 1=Bo 2=Cy"}, "[ Bo-Ada 1 ] f=[0.5 0.5] absent=[Cy]"},
		{"one label twice", source{edges: "0 1 1", declared: "0=Guard 1=Guard"},
			"[ Guard (1)-Guard (0) 1 ]…by label and id"},
		{"one label folded", source{edges: "a A 1", declared: "a A"}, "net.csv:100: …match: exact"},
		{"missing label", source{edges: "a b 1", declared: "a=nan b=null"}, "[ b-a 1 ]"},
		{"missing label, numbered", source{edges: "0 1 1", declared: "0=Ada 1=NA"}, `1 node kept under a mere number`},
		{"NULL in a play", source{edges: "0 1 1", declared: "0=FAUST 1=NULL"}, "[ NULL-FAUST 1 ]"},
		{"totals", source{edges: "a b 2; b c 3; a All 2; b All 5; c All 3; All All 10"},
			`[ b-a 2 c-b 3 ]…absent=[]…"All" holds the sums`},
		{"NA as a label", source{edges: "a b 1", declared: "a=NA", options: options{"keep_na": true}}, "[ NA-b 1 ]"},
		{"NA as a target", source{edges: path, global: "alias,name\na,NA\nc,#N/A\n"}, "[ b-a 1 c-b 3 ]"},
		{"a dash as a target", source{edges: path, global: "alias,name\na,-\nb,?\nc,-\n"}, "[ b-a 1 c-b 3 ]"},
		{"a word for no target", source{edges: path + "; c d 1", global: "alias,name\na,tbd\nb,tbd\nc,tbd\n"},
			`merges 3 of the 4 nodes into "tbd"`},
		{"a quoted mark for no target",
			source{edges: path + "; c d 1", global: "alias,name\na,\"NA\"\nb,\"NA\"\nc,\"NA\"\n"},
			`global.csv: 3 nodes would be merged into "NA"`},
		{"a total beside a blank",
			source{edges: "a b 1; c d 1", nodes: "id,weight\na,1\nb,2\nc,3\nd,4\ne,\nSumme,10\n"},
			"f=[0.1 0.2 0.3 0.4]"},
		{"NA in a node table", source{edges: "a b 1", nodes: "id,name\na,NA\nb,NA\n"}, "[ b-a 1 ]"},
		{"guarded name", source{edges: "'@a b 1"}, "[ b-@a 1 ]"},
		{"negative dropped", source{edges: "a b 1; b c -2", options: options{"negative": "drop"}}, "[ b-a 1 ]"},
		{"negative's size", source{edges: "a b 1; b a -2", options: options{"negative": "absolute"}}, "[ b-a 3 ]"},
		{"weak edges", source{edges: "a b 1; b a 1; b c 1", options: options{"min_weight": 2.0}}, "[ b-a 2 ]"},
		{"weight in two cases", source{edges: "a b 1 2", columns: "weight Weight"}, "either could be"},
		{"exact case", source{edges: "a b 1 2", columns: "Weight weight", options: options{"weight": "weight"}},
			"[ b-a 2 ]"},
		{"units", source{edges: "a b 5min; b c 2min", columns: "talk"}, `"talk" could be the weight`},
		{"table, first column", source{edges: "a b 1", nodes: "Cell,Volume\na,1\nb,3\n"},
			`f=[0.25 0.75]…"Volume" of nodes.csv is taken`},
		{"table, many columns", source{edges: "a b 1", nodes: "Cell,Volume,Age\na,1,2\nb,3,4\n"}, "{weight: Mentions}"},
		{"uniform", source{edges: "a b 1; c c 1", declared: "d", weighing: "uniform"},
			"f=[0.333 0.333 0.333] absent=[c]…no edge (\"d\")"},
		{"table names",
			source{edges: "0 1 1; 1 2 1", nodes: "Cast\n\nLabel;ID\nAda;0\nBo;1\nDi;3\n", weighing: "uniform"},
			`[ Bo-2 1 Bo-Ada 1 ] f=[0.333 0.333 0.333]…no name for 1 node ("2")`},
		{"table weights",
			source{edges: "a b 1; b c 1", nodes: "name,n\nA,1\nB,2\nC,0\nD,5\n",
				nodeColumns: NodeColumns{Weight: "n"}}, "[ B-A 1 ] f=[0.125 0.25 0.625] absent=[C]"},
		{"table, two spellings", source{edges: "a b 1; A b 1", nodes: "id,weight\na,1\nb,3\n"}, "f=[0.25 0.75]"},
		{"table with a total", source{edges: "a b 1", nodes: "id,weight\na,1\nb,3\nTotal,4\n"},
			"f=[0.25 0.75]…line 4 skipped as a total"},
		{"table with a Summe", source{edges: "a b 1; c d 1", nodes: "id,weight\na,1\nb,2\nc,3\nd,4\nSumme,10\n"},
			"f=[0.1 0.2 0.3 0.4]"},
		{"table, empty name", source{edges: "a b 1", nodes: "id,name\na,X\nb,\n"},
			`[ X-b 1 ]…no name for 1 node ("b")`},
		{"table of no use", source{edges: "a b 1", nodes: "id,Character\na,X\nb,Y\n"}, "{name: Character}"},
		{"empty global aliases", source{edges: path, global: "alias,name\n"}, "no row of global.csv renames"},
		{"table by label", source{edges: "0 1 1", declared: "0=a 1=b", nodes: "name,weight\na,1\nb,3\n"},
			"f=[0.25 0.75]"},
		{"table without header", source{edges: "0 1 1", nodes: "0,Ada\n1,Bo\n"}, "[ Bo-Ada 1 ]"},
		{"table, R's row numbers", source{edges: "0 1 1; 1 2 1", nodes: ",name\n1,Ada\n2,Bo\n3,Cy\n"},
			"does not list the nodes"},
		{"table lacks a weight", source{edges: path, nodes: "id,weight\na,1\nb,\n"},
			`nodes.csv: no weight for 2 nodes of net.csv: "b" and "c"`},
		{"table, bad weight", source{edges: path, nodes: "id,weight\na,1\nb,-1\n"}, "nodes.csv:3: the weight -1"},
		{"table, id twice", source{edges: path, nodes: "id,name\na,X\na,Y\n"}, `nodes.csv:3: "a" is also on line 2`},
		{"table, name twice", source{edges: path, nodes: "id,name\na,X\nb,X\n"}, "X (b)-X (a) 1"},
		{"table, misspelt column",
			source{edges: path, nodes: "id,count\na,1\n", nodeColumns: NodeColumns{Weight: "cuont"}},
			`did you mean "count"?`},
		{"table in Latin-1", source{edges: path, nodes: "id,name\na,Zo\xeb\n"}, "nodes.csv:2: this is not UTF-8"},
		{"aliases merge", source{edges: "a b 1; c b 2; a c 9", local: "old,new\nA,X\nc,x\nb,\nq,1\nq,2\n"},
			"[ X-b 3 ]…2 rows applied, 3 matching no node, 1 without a name"},
		{"aliases sum weights", source{edges: path, nodes: "id,weight\na,1\nb,4\nc,3\n", global: "name,alias\na,c\n"},
			"[ b-a 4 ] f=[0.5 0.5]"},
		{"local aliases first", source{edges: "a b 1", local: "a,x\n", global: "x,y\na,z\n"}, "[ y-b 1 ]"},
		{"aliases rename once", source{edges: "a b 1", global: "a,b\nb,c\n"}, "[ c-b 1 ]…only once"},
		{"alias with two targets", source{edges: path, global: "a,x\nA,y\n"},
			`global.csv:2: the alias "A" stands for "y" here and for "x" on line 1`},
		{"aliases that do nothing", source{edges: path, local: "x,a\n"}, "no row of local.csv renames"},
		{"exclude",
			source{edges: "a b 1; b c 1; c d 1; e b 1", global: "e,f\n", cast: Cast{Exclude: []string{"C", "e"}}},
			"[ b-a 1 ] f=[0.5 0.5] absent=[]…left out=[c f d]"},
		{"exclude, misspelt", source{edges: "a Narrator 1", cast: Cast{Exclude: []string{"Narator"}}},
			`if you mean "Narrator"`},
		{"top", source{edges: "a b 1; b c 3; c d 1", cast: Cast{Top: 3}}, "[ b-a 1 c-b 3 ] f=[0.125 0.5 0.375]"},
	} {
		got := describe(c.build(t))
		for want := range strings.SplitSeq(c.want, "…") {
			if !strings.Contains(got, want) {
				t.Errorf("%s:\n got %s\nwant %s", c.name, got, want)
			}
		}
	}
}
