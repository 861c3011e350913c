package export

import (
	"bufio"
	"encoding/xml"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"rvf/framework/graph"
	"rvf/framework/read/builder"
	"rvf/framework/read/match"
	"rvf/framework/read/table"
)

// put leaves any fault for Flush to report.
func put(w *bufio.Writer, texts ...string) {
	for _, text := range texts {
		_, _ = w.WriteString(text)
	}
}

// number writes a weight exactly, and never as 1.125, where the point might separate thousands.
func number(value float64) string {
	if value < 1e-6 || value >= 1e15 {
		return strconv.FormatFloat(value, 'e', -1, 64)
	}
	text := strconv.FormatFloat(value, 'f', -1, 64)
	if _, decimals, _ := strings.Cut(text, "."); len(decimals) == 3 {
		return text + "0"
	}
	return text
}

func direction(g *graph.Graph) string {
	if g.Directed {
		return "directed"
	}
	return "undirected"
}

func xmlNames(g *graph.Graph) []string {
	names := make([]string, g.Len())
	for i, name := range g.Names {
		var escaped strings.Builder
		_ = xml.EscapeText(&escaped, []byte(name)) // a Builder cannot fail
		names[i] = escaped.String()
	}
	return names
}

// statesWeights reports whether the nodes get the attribute that only rvf writes. rvf then reads
// their weights from it, and knows that a name such as NA is meant.
func statesWeights(g *graph.Graph) bool {
	return !weightsAreStrengths(g) || slices.ContainsFunc(g.Names, table.IsMissing)
}

// writeGraphML gives each name where NetworkX (id), igraph (name) and Gephi (label) look for it.
func writeGraphML(w *bufio.Writer, g *graph.Graph) {
	put(w, xml.Header, `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="name" for="node" attr.name="name" attr.type="string"/>
  <key id="label" for="node" attr.name="label" attr.type="string"/>
  <key id="node_weight" for="node" attr.name="weight" attr.type="double"/>
  <key id="weight" for="edge" attr.name="weight" attr.type="double"/>
`)
	stated := statesWeights(g)
	if stated {
		put(w, `  <key id="stated" for="node" attr.name="`, builder.NodeWeight, `" attr.type="double"/>`, "\n")
	}
	put(w, `  <graph edgedefault="`, direction(g), "\">\n")
	names := xmlNames(g)
	for i, name := range names {
		put(w, `    <node id="`, name, `"><data key="name">`, name, `</data><data key="label">`, name,
			`</data><data key="node_weight">`, number(g.Weights[i]), "</data>")
		if stated {
			put(w, `<data key="stated">`, number(g.Weights[i]), "</data>")
		}
		put(w, "</node>\n")
	}
	for _, e := range g.Edges {
		put(w, `    <edge source="`, names[e.From], `" target="`, names[e.To],
			`"><data key="weight">`, number(e.Weight), "</data></edge>\n")
	}
	put(w, "  </graph>\n</graphml>\n")
}

// writeGEXF writes version 1.2, which every release of Gephi and NetworkX reads.
func writeGEXF(w *bufio.Writer, g *graph.Graph) {
	put(w, xml.Header, `<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">
  <graph mode="static" defaultedgetype="`, direction(g), `">
    <attributes class="node"><attribute id="0" title="weight" type="double"/>`)
	stated := statesWeights(g)
	if stated {
		put(w, `<attribute id="1" title="`, builder.NodeWeight, `" type="double"/>`)
	}
	put(w, "</attributes>\n    <nodes>\n")
	names := xmlNames(g)
	for i, name := range names {
		put(w, `      <node id="`, name, `" label="`, name, `"><attvalues><attvalue for="0" value="`,
			number(g.Weights[i]), `"/>`)
		if stated {
			put(w, `<attvalue for="1" value="`, number(g.Weights[i]), `"/>`)
		}
		put(w, "</attvalues></node>\n")
	}
	put(w, "    </nodes>\n    <edges>\n")
	for i, e := range g.Edges {
		put(w, `      <edge id="`, strconv.Itoa(i), `" source="`, names[e.From], `" target="`, names[e.To],
			`" weight="`, number(e.Weight), "\"/>\n")
	}
	put(w, "    </edges>\n  </graph>\n</gexf>\n")
}

// startTable writes a header, and returns the names as cells that stay text in a spreadsheet.
func startTable(w *bufio.Writer, g *graph.Graph, header string) []string {
	isBeyondASCII := func(r rune) bool { return r > unicode.MaxASCII }
	if slices.ContainsFunc(g.Names, func(name string) bool { return strings.ContainsFunc(name, isBeyondASCII) }) {
		put(w, "\ufeff") // by which Excel knows UTF-8
	}
	put(w, header, "\n")
	cells := make([]string, g.Len())
	for i, name := range g.Names {
		needsOnlyQuotes := table.IsMissing(name) || strings.IndexAny(name, "#%") == 0
		if !needsOnlyQuotes {
			name = match.Guard(name)
		}
		if needsOnlyQuotes || strings.ContainsAny(name, "\",;|`\t\r\n") {
			name = `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
		}
		cells[i] = name
	}
	return cells
}

// writeEdges and writeNodes write Gephi's two tables.
func writeEdges(w *bufio.Writer, g *graph.Graph) {
	names := startTable(w, g, "Source,Target,Weight,Type")
	kind := "Undirected"
	if g.Directed {
		kind = "Directed"
	}
	for _, e := range g.Edges {
		put(w, names[e.From], ",", names[e.To], ",", number(e.Weight), ",", kind, "\n")
	}
}

func writeNodes(w *bufio.Writer, g *graph.Graph) {
	for i, name := range startTable(w, g, "Id,Label,Weight") {
		put(w, name, ",", name, ",", number(g.Weights[i]), "\n")
	}
}
