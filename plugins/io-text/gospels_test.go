package iotext

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"rvf/framework/sdk"
	"rvf/plugins/internal/readertest"
	iocsv "rvf/plugins/io-csv"
	iographml "rvf/plugins/io-graphml"
)

var update = flag.Bool("update", false, "write the networks of testdata/gospels again")

const gospels = "../../testdata/gospels/"

// TestGospels keeps the example's network files equal to what its texts give.
func TestGospels(t *testing.T) {
	for _, book := range []string{"matthew", "mark", "luke", "john"} {
		counted, err := readertest.Read(t, Plugin{}, gospels+book+".txt", sdk.Options{"cast": gospels + "cast.csv", "unit": "lines"})
		if err != nil {
			t.Fatal(err)
		}
		for _, format := range []struct {
			reader sdk.Reader
			write  func(*sdk.Network) string
		}{{iocsv.Plugin{}, asCSV}, {iographml.Plugin{}, asGraphML}} {
			path := gospels + book + "." + format.reader.Info().Name
			if *update {
				if err := os.WriteFile(path, []byte(format.write(counted)), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			stored, err := readertest.Read(t, format.reader, path, nil)
			if err != nil {
				t.Fatal(err)
			}
			if readertest.Edges(stored, nil) != readertest.Edges(counted, nil) {
				t.Errorf("%s is not what the text gives; run regenerate.sh beside it", path)
			}
		}
	}
}

// The cast's names need no quoting or escaping; reading the files back checks that.

func asCSV(n *sdk.Network) string {
	var b strings.Builder
	b.WriteString("source,target,weight\n")
	for i, weight := range n.Attributes[0].Values {
		fmt.Fprintf(&b, "%s,%s,%v\n", n.Nodes[n.From[i]].ID, n.Nodes[n.To[i]].ID, weight)
	}
	return b.String()
}

func asGraphML(n *sdk.Network) string {
	var b strings.Builder
	b.WriteString(`<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="name" for="node" attr.name="name" attr.type="string"/>
  <key id="weight" for="edge" attr.name="weight" attr.type="int"/>
  <graph edgedefault="undirected">
`)
	for i, node := range n.Nodes {
		fmt.Fprintf(&b, `    <node id="n%d"><data key="name">%s</data></node>`+"\n", i, node.ID)
	}
	for i, weight := range n.Attributes[0].Values {
		fmt.Fprintf(&b, `    <edge source="n%d" target="n%d"><data key="weight">%v</data></edge>`+"\n", n.From[i], n.To[i], weight)
	}
	return b.String() + "  </graph>\n</graphml>\n"
}
