package iocsv

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"rvf/framework/sdk"
	"rvf/plugins/internal/readertest"
)

type options = sdk.Options

const (
	header = "source,target,weight\n"
	// path is the matrix of A-B=2, B-C=3 and C-D=5, with @ for its diagonal.
	path      = ",A,B,C,D\nA,@,2,0,0\nB,2,@,3,0\nC,0,3,@,5\nD,0,0,5,@\n"
	pathEdges = "B-A=2 C-B=3 D-C=5"
	barePath  = "@,2,0,0\n2,@,3,0\n0,3,@,5\n0,0,5,@\n"
	bareEdges = "2-1=2 3-2=3 4-3=5"
)

// misreadCases are files that can be read in a wrong way without any error.
var misreadCases = []readertest.Case{
	{Name: "NA as an end", Content: header + "a,b,1\na,NA,2\n", Error: "file:3:…target is NA…keep_na"},
	{Name: "#N/A as an end", Content: header + "#N/A,b,1\n", Error: "file:2:…source is #N/A"},
	{Name: "NA in quotes", Content: header + "a,\"NA\",1\nNan,a,2\n", Edges: "a-NA=1 Nan-a=2"},
	{Name: "NULL from a database", Content: header + "Faust,NULL,1\n", Error: "file:2:…NULL"},
	{Name: "NULL in a play", Content: "FAUST;NULL;1\n", Edges: "FAUST-NULL=1"},
	{Name: "Namibia", Content: header + "ZA,NA,1\n", Options: options{"keep_na": true}, Edges: "ZA-NA=1"},
	{Name: "blank weight", Content: header + "a,b,1\nb,c,\n", Error: "file:3:…blank_weight"},
	{Name: "missing weight", Content: header + "a,b,NA\nb,c,1\n", Error: "file:2:…blank_weight"},
	{Name: "blank elsewhere", Content: "from,to,weight,year\na,b,1,\nb,c,2,1999\n", Edges: "a-b=1 b-c=2"},
	{Name: "durations", Content: "from,to,time\na,b,1:02:03\nb,c,2:05.5\nc,d,1 days 00:00:01\n",
		Options: options{"weight": "time"}, Edges: "a-b=3723 b-c=125.5 c-d=86401"},
	{Name: "percentages", Content: "from;to;weight\na;b;50%\nb;c;12,5 %\n", Edges: "a-b=0.5 b-c=0.125"},
	{Name: "exact case", Content: "from,to,weight,Weight\na,b,1,2\n", Options: options{"weight": "Weight"},
		Edges: "a-b=2"},
	{Name: "thousands with commas", Content: header + "a,b,600\nb,c,1.200\n", Error: "file:3:…option decimal"},
	{Name: "unmarked thousands", Content: header + "a,b,6000\nb,c,1.200\n", Edges: "a-b=6000 b-c=1.2"},
	{Name: "word pieces", Content: "## a remark\n" + header + "##ed,a,1\n%%,a,2\n", Edges: "##ed-a=1 %%-a=2"},
	{Name: "KONECT", Content: "% asym positive\n% 2 3 3\n1 2 4\n2 3 1\n", Edges: "1>2=4 2>3=1"},
	{Name: "KONECT, two kinds", Content: "% bip unweighted\n1 1\n1 2\n2 2\n", Error: "two kinds"},
	{Name: "SNAP", Content: "# Directed graph (each pair once): a.txt\n# FromNodeId\tToNodeId\n0\t1\n1\t2\n2\t0\n",
		Edges: "0>1 1>2 2>0"},
	{Name: "French", Content: "Source,Target,Type\na,b,Orienté\nb,c,Non orienté\n", Edges: "a>b b-c"},
	{Name: "Spanish", Content: "Source,Target,Tipo\na,b,Dirigida\nb,c,No dirigida\n", Edges: "a>b b-c"},
	{Name: "Russian", Content: "Source,Target,Type\na,b,Ориентированное\nb,c,Неориентированное\n", Edges: "a>b b-c"},
	{Name: "unknown language", Content: "Source,Target,Type\na,b,Suunnattu\n",
		Error: `file:2:…"Suunnattu"…option directed`},
	{Name: "unknown, overruled", Content: "Source,Target,Type\na,b,Suunnattu\n", Options: options{"directed": false},
		Edges: "a-b"},
	{Name: "unknown direction", Content: "from,to,direction\na,b,in\nb,c,out\n", Error: `file:2:…"in"`},
	{Name: "relation", Content: "11 pp 12\n12 pp 13\n13 pd 11\n", Error: `file:1:…"pp"…sif`},
	{Name: "relation, affirmed", Content: "11 pp 12\n12 pd 13\n", Options: options{"layout": "sif"},
		Edges: "11-12 12-13"},
	{Name: "stacked", Content: "level_0,level_1,0\n1,2,5\n2,3,1\n", Edges: "1-2=5 2-3=1"},
	{Name: "stacked with an index", Content: ",level_0,level_1,0\n0,a,b,5\n1,b,c,1\n", Edges: "a-b=5 b-c=1"},
	{Name: "stacked without names", Content: ",,0\na,b,5\nb,c,1\n", Edges: "a-b=5 b-c=1"},
	{Name: "an edge like a header", Content: "p1,p2\n" + strings.Repeat("p3,p4\n", 120) + "p1,p3\n",
		Error: "file:1:…header or an edge"},
	{Name: "a wide header alone", Content: "node1,node2" + strings.Repeat(",x", 300), Error: "no rows"},
	{Name: "band", Content: ",,Visual Properties,\nVertex 1,Vertex 2,Color,Weight\na,b,,2\nb,c,,1\n",
		Edges: "a-b=2 b-c=1"},
	{Name: "dictionaries", Content: "a b {'tags': ['x, y', 2], 'weight': 3}\nb c {'weight': np.float64(1.5)}\n",
		Edges: "a-b=3 b-c=1.5"},
	{Name: "dictionaries and commas", Content: "Mr. Ed,b,{'weight': 3, 'kind': 'x'}\nb,c,{'weight': 1}\n",
		Edges: "Mr. Ed-b=3 b-c=1"},
	{Name: "empty dictionaries", Content: "0 1 {}\n1 2 {}\n", Edges: "0-1 1-2"},
	{Name: "escaped quotes", Content: `"\"Mad\" Max" "Bo \"B\"" 2` + "\n" + `"C:\" "Bo \"B\"" 1`,
		Edges: `"Mad" Max-Bo "B"=2 C:\-Bo "B"=1`},
	{Name: "nodes with numbers", Content: "Ada,5\nBo,5\nCy,2\nDi,7\n", Error: "table of nodes"},

	{Name: "blank diagonal, distinct weights", Content: ",0.5,0.2\n0.5,,0.3\n0.2,0.3,\n",
		Edges: "2-1=0.5 3-1=0.2 3-2=0.3"},
	{Name: "blank diagonal, numbered", Content: ",0,1,2\n0,,2,0\n1,2,,1\n2,0,1,\n", Edges: "1-0=2 2-1=1"},
	{Name: "blank diagonal, unclear", Content: ",7,3,5\n7,,2,1\n3,2,,1\n5,1,1,\n", Error: "file:1:…option header"},
	{Name: "missing node", Content: ",A,B,C\nA,1,NA,2\nB,NA,NA,NA\nC,2,NA,0\n", Edges: "A-A=1 C-A=2"},
	{Name: "missing node without names", Content: "0,1,,0,2\n1,0,,3,0\n,,,,\n0,3,,0,0\n2,0,,0,0\n",
		Edges: "2-1=1 4-2=3 5-1=2"},
	{Name: "missing cell", Content: ",A,B,C\nA,0,NA,2\nB,1,0,1\nC,2,1,0\n", Error: "file:2:…column 3…blank_weight"},
	{Name: "missing triangle", Content: ",A,B,C\nA,NA,NA,NA\nB,1,NA,NA\nC,2,3,NA\n",
		Options: options{"blank_weight": 0.0}, Edges: "B>A=1 C>A=2 C>B=3"},
	{Name: "NA as a row's name", Content: ",A,B,\"NA\"\nA,0,1,1\nB,1,0,0\nNA,1,0,0\n", Error: "file:4:…keep_na"},
	{Name: "totals", Content: ",A,B,C,合計\nA,0,2,0,2\nB,2,0,3,5\nC,0,3,0,3\n合計,2,5,3,10\n", Edges: "B-A=2 C-B=3"},
	{Name: "totals first", Content: ",All,A,B,C\nAll,,2,5,3\nA,2,0,2,0\nB,5,2,0,3\nC,3,0,3,0\n", Edges: "B-A=2 C-B=3"},
	{Name: "totals under two words", Content: ",A,B,C,out\nA,0,2,0,2\nB,1,0,3,4\nC,0,3,0,3\nin,1,5,3,9\n",
		Edges: "A>B=2 B>A=1 B>C=3 C>B=3"},
	{Name: "a column of totals", Content: ",A,B,C,Summe\nA,0,2,0,2\nB,2,0,3,5\nC,0,3,0,3\n", Edges: "B-A=2 C-B=3"},
	{Name: "totals without the diagonal", Content: ",A,B,C,All\nA,9,2,0,2\nB,2,0,3,5\nC,0,3,0,3\nAll,2,5,3,10\n",
		Edges: "A-A=9 B-A=2 C-B=3"},
	{Name: "totals of negative cells", Content: ",A,B,C,All\nA,0,2,0,2\nB,2,0,-3,-1\nC,0,-3,0,-3\nAll,2,-1,-3,-2\n",
		Edges: "B-A=2 C-B=-3"},
	{Name: "a hub is no total", Content: ",A,B,C,Hub\nA,0,1,1,2\nB,1,0,1,2\nC,1,1,0,2\nHub,2,2,2,0\n",
		Edges: "B-A=1 C-A=1 C-B=1 Hub-A=2 Hub-B=2 Hub-C=2"},
	{Name: "headings beside a matrix", Content: ",,Men,,\n,,A,B,C\nMen,A,0,2,0\n,B,2,0,3\nWomen,,,,\n,C,0,3,0\n",
		Edges: "B-A=2 C-B=3"},
	{Name: "a stacked diagonal", Content: "source,target,weight\na,a,inf\na,b,2\nb,b,\n", Edges: "a-a=0 a-b=2 b-b=0"},
	{Name: "SNAP's other words", Content: "# Directed citation network\na b\nb c\n", Edges: "a>b b>c"},
	{Name: "a film's credit", Content: "# Directed by Ada\na b\nb c\n", Edges: "a-b b-c"},
	{Name: "a triangle has no totals", Content: ",A,B,C\nA,0,1,1\nB,1,0,1\nC,1,1,0\n", Edges: "B-A=1 C-A=1 C-B=1"},
}

func TestNothingIsMisread(t *testing.T) { readertest.Run(t, Plugin{}, misreadCases) }

func TestAnyMarkOnTheDiagonal(t *testing.T) {
	for _, mark := range []string{"", "NA", "nan", "NaN", "inf", "-Inf", "-", "#N/A"} {
		readertest.Run(t, Plugin{}, []readertest.Case{
			{Name: "named " + mark, Content: strings.ReplaceAll(path, "@", mark), Edges: pathEdges},
			{Name: "bare " + mark, Content: strings.ReplaceAll(barePath, "@", mark), Edges: bareEdges},
		})
	}
}

func TestOnlyGuessesAreAssumptions(t *testing.T) {
	const bothWays = "a,b,1\nb,a,2\nb,c,1\nc,b,4\n"
	var long strings.Builder
	for i := range 20000 {
		fmt.Fprintf(&long, "p%d,p%d,1\np%[2]d,p%[1]d,2\n", i, i+1)
	}
	for _, c := range []struct {
		content string
		options options
		want    string
	}{
		{header + "a,b,1\nb,c,2\n# a remark\n", nil, ""},
		{header + bothWays, nil, "both orders"},
		{header + long.String(), nil, "both orders"},
		{header + bothWays, options{"directed": false}, ""},
		{"% sym positive\n" + bothWays, nil, ""},
		{header + "a,b,1\nb,a,1\nb,c,4\nc,b,4\n", nil, ""},
		{header + "a,b,1\n# b,c,2\n", nil, "line 3 is skipped"},
		{header + "a,b,\nb,c,\n", nil, `"weight" is empty`},
		{"a,b,1:30\nb,c,2:00\n", nil, "durations"},
		{strings.ReplaceAll(path, "@", "NA"), nil, ""},
		{",A,B,C\nA,0\nB,2,0\nC,1,1,0\n", nil, "one triangle"},
		{",1,2,3\n1,,2,0\n2,2,,1\n3,0,1,\n", nil, "taken for names"},
		{",A,B,C,All\nA,0,2,0,2\nB,2,0,3,5\nC,0,3,0,3\n", nil, `"All" holds the sums`},
	} {
		n, err := readertest.Read(t, Plugin{}, readertest.File(t, c.content), c.options)
		if err != nil {
			t.Errorf("%.80q: %v", c.content, err)
			continue
		}
		if got := strings.Join(n.Assumptions, "\n"); !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%.80q: got %q, want %q", c.content, got, c.want)
		}
	}
}

func TestPartsFromAColumn(t *testing.T) {
	for content, want := range map[string]string{
		"from,to,Scene\na,b,10\nb,c,9\na,c,10\n":      "[9 10] [1 0 1]",
		"from,to,Scene\na,b,1.9\nb,c,1.10\na,c,1.9\n": "[1.9 1.10] [0 1 0]",
		"from,to,Scene\na,b,1\nb,c,NA\n":              "no part",
		"from,to,Scenes\na,b,1\n":                     `did you mean "Scenes"`,
	} {
		n, err := readertest.Read(t, Plugin{}, readertest.File(t, content), options{"part": "scene"})
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(n.Parts, n.Part)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", content, got, want)
		}
	}
}

func TestThresholdOnAStackedMatrixIsAnAssumption(t *testing.T) {
	path := readertest.File(t, "source,target,weight\na,b,2\nb,a,2\nb,c,3\nc,b,3\n")
	for want, options := range []sdk.Options{nil, {"min_weight": 3.0}} {
		if n, err := readertest.Read(t, Plugin{}, path, options); err != nil || len(n.Assumptions) != want {
			t.Errorf("%v: got %+v, %v", options, n, err)
		}
	}
}

func TestTotalsOfALargeMatrix(t *testing.T) {
	const size = 300
	row := func(cell, total int) string {
		return strings.Repeat(strconv.Itoa(cell)+",", size) + strconv.Itoa(total)
	}
	content := strings.Repeat(row(1, size)+"\n", size) + row(size, size*size)
	n, err := readertest.Read(t, Plugin{}, readertest.File(t, content), nil)
	if err != nil || len(n.Nodes) != size {
		t.Errorf("the totals were kept, or the matrix was refused: %v", err)
	}
}
