package iocsv

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"rvf/framework/sdk"
	"rvf/plugins/internal/readertest"
)

const triangle = "Ada-Bo=5 Ada-Cy=2 Bo-Cy=1.5"

var edgeCases = []readertest.Case{
	{Name: "clean", Content: "source,target,weight\nAda,Bo,5\nAda,Cy,2\nBo,Cy,1.5\n", Edges: triangle},
	{Name: "Excel",
		Content: "\ufeffAct I, scene 2;;\r\n;;\r\nSource;Target;Weight\r\n" +
			"Ada;Bo;5\r\n;;\r\nAda;Cy;2\r\nBo;Cy;1,5\r\n;;\r\n", Edges: triangle},
	{Name: "metadata", Content: "Exported,2024-01-02\nRows,3\n\nsource,target,weight\nAda,Bo,5\nAda,Cy,2\nBo,Cy,1.5",
		Edges: triangle},
	{Name: "sep line", Content: "sep=;\nAda;Bo;5\nAda;Cy;2\nBo;Cy;1,5", Edges: triangle},
	{Name: "R write.csv",
		Content: "\"\",\"from\",\"to\",\"weight\"\n\"1\",\"Ada\",\"Bo\",5\n" +
			"\"2\",\"Ada\",\"Cy\",2\n\"3\",\"Bo\",\"Cy\",1.5\n", Edges: triangle},
	{Name: "R write.table",
		Content: "\"V1\" \"V2\" \"weight\"\n\"1\" \"Ada\" \"Bo\" 5\n" +
			"\"2\" \"Ada\" \"Cy\" 2\n\"3\" \"Bo\" \"Cy\" 1.5\n", Edges: triangle},
	{Name: "pandas without names", Content: ",0,1,2\n0,Ada,Bo,5\n1,Ada,Cy,2\n2,Bo,Cy,1.5\n",
		Options: sdk.Options{"weight": "2"}, Edges: triangle},
	{Name: "pandas with numbers only", Content: ",0,1\n0,5,6\n1,6,7\n2,5,7\n3,7,8\n", Edges: "5-6 6-7 5-7 7-8"},
	{Name: "pandas without names or index", Content: "0,1,2\nAda,Bo,5\nAda,Cy,2\nBo,Cy,1.5\n", Edges: triangle},
	{Name: "reversed", Content: "weight,IdTarget,IdSource\r5,Bo,Ada\r2,Cy,Ada\r1.5,Cy,Bo\r", Edges: triangle},
	{Name: "no header", Content: "Ada;Bo;5,0\nAda;Cy;2,0\nBo;Cy;1,5\n", Edges: triangle},
	{Name: "title without header", Content: "Act I\nAda,Bo,5\nAda,Cy,2\nBo,Cy,1.5\n", Edges: triangle},
	{Name: "spaces", Content: "% a remark\n Ada  Bo\t5 \nAda Cy 2\nBo Cy 1.5\n", Edges: triangle},
	{Name: "spaces and decimal commas", Content: "Ada Bo 5,0\nAda Cy 2,0\nBo Cy 1,5\n", Edges: triangle},
	{Name: "header in a comment", Content: "# target source weight\nBo Ada 5\nCy Ada 2\nCy Bo 1.5\n", Edges: triangle},
	{Name: "Markdown",
		Content: "| source | target | weight |\n|---|:--|--:|\n" +
			"| Ada | Bo | 5 |\n| Ada | Cy | 2 |\n| Bo | Cy | 1.5 |\n", Edges: triangle},
	{Name: "joined files", Content: "from,to,count\nAda,Bo,5\n\ufefffrom,to,count\nAda,Cy,2\nBo,Cy,1.5\n",
		Edges: triangle},
	{Name: "paired names", Content: "Character A,Character B,Weight\nAda,Bo,5\nAda,Cy,2\nBo,Cy,1.5\n", Edges: triangle},
	{Name: "other names", Content: "qui,avec,weight\nAda,Bo,5\nAda,Cy,2\nBo,Cy,1.5\n", Edges: triangle},
	{Name: "named in options", Content: "n,whom,who\n5,Bo,Ada\n2,Cy,Ada\n1.5,Cy,Bo\n",
		Options: sdk.Options{"source": "who", "target": "Whom", "weight": "n"}, Edges: triangle},
	{Name: "hashtags", Content: "#a,#b,1\n#b,#c,2\n", Edges: "#a-#b=1 #b-#c=2"},
	{Name: "one edge", Content: "Ada,Bo", Edges: "Ada-Bo"},
	{Name: "letters", Content: "A,B\nB,C\n", Edges: "A-B B-C"},
	{Name: "names like columns", Content: "p1,p2,4\np3,p4,1\np2,p3,2\n", Edges: "p1-p2=4 p3-p4=1 p2-p3=2"},
	{Name: "words like columns", Content: "go,from,1\nfrom,to,2\n", Edges: "go-from=1 from-to=2"},
	{Name: "a first word like a column", Content: "from,to,2\ngo,from,1\n", Edges: "from-to=2 go-from=1"},
	{Name: "numbered nodes", Content: "007,7,2\n7,8,1\n8,9,1\n9,007,3\n", Edges: "007-7=2 7-8=1 8-9=1 9-007=3"},
	{Name: "numbered nodes under other names", Content: "i,j,weight\n0,1,2\n1,2,1\n0,2,3\n",
		Edges: "0-1=2 1-2=1 0-2=3"},
	{Name: "numbered targets", Content: "Ada,1,2\nAda,2,1\nBo,1,3\nBo,2,1\n", Edges: "Ada-1=2 Ada-2=1 Bo-1=3 Bo-2=1"},
	{Name: "missing weight", Content: "source,target,weight\na,b\nb,c,2\nc,d,\n",
		Options: sdk.Options{"blank_weight": 1.0}, Edges: "a-b=1 b-c=2 c-d=1"},
	{Name: "text for a weight", Content: "Ada,Bo,five\nAda,Cy,2\nBo,Cy,NaN\n",
		Edges: "Ada-Bo Ada-Cy=2 Bo-Cy invalid five on line 1"},
	{Name: "directed", Content: "Source,Target,Type\na,b,Directed\nb,c,directed\n", Edges: "a>b b>c"},
	{Name: "mixed", Content: "Source,Target,Type\na,b,Directed\nb,c,Undirected\nc,d,\n", Edges: "a>b b-c c-d"},
	{Name: "flags", Content: "source,target,directed\na,b,FALSE\nb,c,TRUE\n", Edges: "a-b b>c"},
	{Name: "another type", Content: "source,target,type\na,b,friend\n", Edges: "a-b"},
	{Name: "decimal given", Content: "source;target;weight\na;b;1.234\nb;c;2,5\n",
		Options: sdk.Options{"decimal": "comma"}, Edges: "a-b=1234 b-c=2.5"},
	{Name: "doubt elsewhere", Content: "source;target;weight;words\na;b;1;1,234\n", Edges: "a-b=1"},
	{Name: "encoding given", Content: "Zo\xeb,Bo,1\n", Options: sdk.Options{"encoding": "latin1"}, Edges: "Zoë-Bo=1"},
	{Name: "header denied", Content: "from,to\na,b\n", Options: sdk.Options{"header": false}, Edges: "from-to a-b"},
	{Name: "header affirmed", Content: "hero,comic\na,x\nb,x\n", Options: sdk.Options{"header": true},
		Edges: "a-x b-x"},

	{Name: "thousands", Content: "source;target;weight\na;b;2\nb;c;1,234\n", Error: `file:3:…"1,234"…option decimal`},
	{Name: "unquoted decimal comma", Content: "source,target,weight\na,b,1,5\nb,c,2,5\n",
		Error: "file:2:…4 cells…quotes"},
	{Name: "total", Content: "source,target,weight\na,b,1\nTotal,,1\n", Error: "file:3:…no target…total"},
	{Name: "units", Content: "source,target,weight\n,,scenes\na,b,1\n", Error: "file:2:…no source…units"},
	{Name: "misspelt direction", Content: "source,target,type\na,b,directed\nb,c,directd\n",
		Error: `file:3:…"directd"`},
	{Name: "two weights", Content: "source,target,weight,weight\na,b,1,2\n", Error: "file:1:…columns 3 and 4"},
	{Name: "one end", Content: "target,weight\na,1\nb,2\n", Error: "file:1:…source and target"},
	{Name: "unknown column", Content: "from,to\na,b\n", Options: sdk.Options{"source": "who"},
		Error: `"who"…"from", "to"`},
	{Name: "node table", Content: "Id,Label\nNED,Ned\nJon,Jon\n", Error: "file:1:…table of nodes"},
	{Name: "numeric node table", Content: "Id,name,value\n0,Ned,3\n1,Jon,4\n", Error: "file:1:…table of nodes"},
	{Name: "node table without header", Content: "1,Ned\n2,Jon\n3,Arya\n", Error: "table of nodes"},
	{Name: "alias table", Content: "ShowName,BookName\nNed,Eddard\nEddard,Eddard\nDany,Daenerys\n",
		Error: "file:1:…aliases"},
	{Name: "pandas header or edge", Content: "0,1,2\n0,3,4\n1,3,1\n2,3,1\n", Error: "file:1:…pandas"},
	{Name: "header or edge", Content: "hero,comic\na,x\nb,x\n", Error: "file:1:…header or an edge"},
	{Name: "adjacency list", Content: "a;b\nb;c;d\ne\n", Error: "file:2:…adjacency list"},
	{Name: "numeric adjacency list", Content: "1 2 3\n2 3\n3 4\n4 1\n", Error: "file:2:…adjacency list"},
	{Name: "stray quotes", Content: "source,target\n\"a,b\nc\",d\n", Error: "file:2:…stray quote"},
	{Name: "one column", Content: "Ada\nBo\n", Error: "file:1:…one cell"},
	{Name: "prose", Content: "It was late.\nAda, who was tired, left early.\nBo stayed on.\n",
		Error: "file:2:…differ in length"},
	{Name: "header only", Content: "source,target\n", Error: "no rows"},
	{Name: "empty", Error: "no rows"},
	{Name: "Latin-1", Content: "a,b\nb,Zo\xeb\n", Error: "file:2:…encoding"},
	{Name: "workbook", Content: "PK\x03\x04\x14\x00", Error: ".xlsx"},
	{Name: "GML", Content: "graph [\n node [ id 0 ]\n]\n", Error: "GML…reader to gml"},
	{Name: "Matrix Market", Content: "%%MatrixMarket matrix coordinate real general\n3 3 1\n1 2 4\n",
		Error: "Matrix Market"},
	{Name: "Python dictionaries", Content: "Mr. Ed b {'weight': 3}\n", Error: "file:1:…delimiter"},
	{Name: "too wide", Content: "a,b" + strings.Repeat(",x", 300) + "\na,c" + strings.Repeat(",x", 300),
		Error: "252 columns"},
}

const symmetric = "B-A=2 C-B=1.5"

var matrixCases = []readertest.Case{
	{Name: "labelled", Content: ",A,B,C\nA,0,2,0\nB,2,0,1.5\nC,0,1.5,0\n", Edges: symmetric},
	{Name: "Excel", Content: "Act I;;;\nfrom\\to;A;B;C;\nA;-;2;;\nB;2;-;1,5;\nC;;1,5;-;\n", Edges: symmetric},
	{Name: "rows in another order", Content: "name,A,B,C\nB,2,,1.5\nA,,2\nC,,1.5,\n", Edges: symmetric},
	{Name: "R write.table", Content: "\"A\" \"B\" \"C\"\n\"A\" 0 2 0\n\"B\" 2 0 1.5\n\"C\" 0 1.5 0\n",
		Edges: symmetric},
	{Name: "R's names", Content: ",Mr..Ed,X7\nMr. Ed,0,1\n7,1,0\n", Edges: "7-Mr. Ed=1"},
	{Name: "R without names", Content: "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,2,0\n\"2\",2,0,1\n\"3\",0,1,0\n",
		Edges: "2-1=2 3-2=1"},
	{Name: "pandas without names", Content: ",0,1,2\n0,0,2,0\n1,2,0,1\n2,0,1,0\n", Edges: "1-0=2 2-1=1"},
	{Name: "pandas without names or index",
		Content: "0,1,2,3,4\n0,1,0,0,0\n1,0,2,0,0\n0,2,0,0,0\n0,0,0,0,3\n0,0,0,3,0\n", Edges: "1-0=1 2-1=2 4-3=3"},
	{Name: "groups above", Content: ",Family,,Others\n,A,B,C\nA,0,2,0\nB,2,0,1.5\nC,0,1.5,0\n", Edges: symmetric},
	{Name: "numbered rows", Content: ",A,B,C\n0,0,2,0\n1,2,0,1.5\n2,0,1.5,0\n", Edges: symmetric},
	{Name: "lower triangle", Content: ",A,B,C\nA,0\nB,2,0\nC,0,1.5,0\n", Edges: "B>A=2 C>B=1.5"},
	{Name: "header only", Content: "A,B,C\n0,2,0\n2,0,1.5\n0,1.5,0\n", Edges: symmetric},
	{Name: "row names only", Content: "A,0,2,0\nB,2,0,1.5\nC,0,1.5,0\n", Edges: symmetric},
	{Name: "NumPy", Content: "0.0e+00 2.0e+00 0\n2 0 1\n0 1 0\n", Edges: "2-1=2 3-2=1"},
	{Name: "unlabelled with empty cells", Content: ",2,,,\n2,,,,1\n,,,3,\n,,3,,\n,1,,,\n", Edges: "2-1=2 4-3=3 5-2=1"},
	{Name: "unlabelled with an empty row", Content: ",2,,,\n2,,,,1\n,,,,\n,,,,3\n,1,,3,\n",
		Error: "5 columns and 4 rows"},
	{Name: "asymmetric", Content: ",A,B\nA,1,2\nB,3,0\n", Edges: "A>A=1 A>B=2 B>A=3"},
	{Name: "symmetric but directed", Content: ",A,B\nA,1,2\nB,2,0\n", Options: sdk.Options{"directed": true},
		Edges: "A>A=1 A>B=2 B>A=2"},
	{Name: "rounding", Content: ",A,B\nA,0,0.30000000000000004\nB,0.3,0\n", Edges: "B-A=0.3"},
	{Name: "fewer rows", Content: ",A,B,C\nC,1,,\nA,,2,\n", Edges: "C>A=1 A>B=2"},
	{Name: "names that differ by a sign", Content: ",CD4+,CD4-\nCD4-,1,0\nCD4+,0,2\n",
		Edges: "CD4->CD4+=1 CD4+>CD4-=2"},
	{Name: "two kinds, affirmed", Content: ",x,y\nA,1,0\nB,1,2\n", Options: sdk.Options{"layout": "matrix"},
		Edges: "A-x=1 B-x=1 B-y=2"},

	{Name: "two kinds", Content: ",x,y\nA,1,0\nB,1,2\n", Error: "file:1:…layout"},
	{Name: "misspelt", Content: ",A,B,Cy\nA,0,1,0\nB,1,0,1\nCi,0,1,0\n", Error: `file:4:…"Ci"…"Cy"`},
	{Name: "another sign", Content: ",A,B,CD4+\nA,0,1,0\nB,1,0,1\nCD4-,0,1,0\n", Error: `file:4:…"CD4-"`},
	{Name: "repeated row", Content: ",A,B,C\nA,0,1,0\nB,1,0,1\nB,0,1,0\n", Error: "file:4:…line 3"},
	{Name: "repeated column", Content: ",A,B,B\nA,0,1,0\nB,1,0,1\n", Error: `file:1:…"B"`},
	{Name: "totals", Content: ",A,B,Total\nA,0,1,1\nB,1,0,1\nTotal,1,1,7\n", Error: "totals…do not agree"},
	{Name: "text", Content: ",A,B\nA,0,one\nB,1,0\n", Error: `file:2:…"one" in column 3`},
	{Name: "thousands", Content: ";A;B\nA;0;1.200\nB;7;0\n", Error: "file:2:…option decimal"},
	{Name: "matrix or edges", Content: "1,2,5\n2,3,1\n1,3,2\n", Error: "file:1:…layout"},
	{Name: "not square", Content: "0,1,0,0,0\n1,0,0,0,1\n", Error: "5 columns and 2 rows"},
	{Name: "short row", Content: "0,1,0,0,0\n1,0,0,0,1\n0,0,0,1\n0,0,1,0,0\n0,1,0,0,0\n", Error: "file:3:"},
}

func TestEdgeLists(t *testing.T) { readertest.Run(t, Plugin{}, edgeCases) }
func TestMatrices(t *testing.T)  { readertest.Run(t, Plugin{}, matrixCases) }

func FuzzRead(f *testing.F) {
	readertest.Fuzz(f, Plugin{}, slices.Concat(edgeCases, matrixCases, misreadCases), nil)
}

// TestLayoutIsDetected writes random networks, some longer than the rows that
// are sampled, in every layout and with every separator.
func TestLayoutIsDetected(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 160 {
		size := []int{6, 9, 30, 120}[trial%4]
		separator, prefix := []string{",", ";", "\t", " "}[trial/4%4], []string{"", "p"}[trial/16%2]
		layout := trial / 32
		header, rowNames := layout == 1 || layout == 2 || layout == 3, layout == 2 || layout == 4
		if prefix == "" && layout >= 3 {
			header, rowNames = false, false // numbers alone name nothing
		}
		names := make([]string, size)
		for i := range names {
			names[i] = fmt.Sprint(prefix, i+1)
		}
		var rows, want []string
		switch {
		case header && layout == 1:
			rows = []string{"from" + separator + "to" + separator + "weight"}
		case header && rowNames:
			rows = []string{`""` + separator + strings.Join(names, separator)}
		case header:
			rows = []string{strings.Join(names, separator)}
		}
		for i, from := range names {
			var cells []string
			if rowNames {
				cells = []string{from}
			}
			for j, to := range names {
				weight := 0.0
				if j == (i+1)%size || i != j && i != (j+1)%size && random.IntN(size) < 2 {
					weight = float64(1+random.IntN(20)) / 2
					link := map[bool]string{true: "-", false: ">"}[layout < 2]
					want = append(want, fmt.Sprint(from, link, to, "=", weight))
					if layout < 2 {
						rows = append(rows, fmt.Sprint(from, separator, to, separator, weight))
					}
				}
				cells = append(cells, fmt.Sprint(weight))
			}
			if layout >= 2 {
				rows = append(rows, strings.Join(cells, separator))
			}
		}
		c := readertest.Case{Name: fmt.Sprint(trial), Content: strings.Join(rows, "\n"), Edges: strings.Join(want, " ")}
		readertest.Run(t, Plugin{}, []readertest.Case{c})
	}
}

var edgeFormat = readertest.Format{Start: "source,target,weight\n", Edge: "p%d,p%d,%d\n"}

func TestRowsCostNoAllocation(t *testing.T) {
	var content strings.Builder
	edgeFormat.Write(&content, 300)
	path := readertest.File(t, content.String())
	allocations := testing.AllocsPerRun(1, func() {
		if n, err := readertest.Read(t, Plugin{}, path, nil); err != nil || len(n.From) != 44850 {
			t.Fatal(err)
		}
	})
	if allocations > 4000 {
		t.Errorf("%v allocations for 44,850 rows", allocations)
	}
}

func BenchmarkEdgeList(b *testing.B) { readertest.Benchmark(b, Plugin{}, edgeFormat.Write, nil) }

func BenchmarkQuotedEdgeList(b *testing.B) {
	quoted := readertest.Format{Start: "from,to,weight\r\n", Edge: "\"p%d\",\"p%d\",%d.25\r\n"}
	readertest.Benchmark(b, Plugin{}, quoted.Write, nil)
}

func BenchmarkMatrix(b *testing.B) {
	readertest.Benchmark(b, Plugin{}, func(w io.Writer, nodes int) {
		for i := range nodes {
			_, _ = io.WriteString(w, strings.Repeat("12,", i)+"0"+strings.Repeat(",12", nodes-1-i)+"\n")
		}
	}, nil)
}
