package iotext

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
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
	for book, chapters := range map[string]int{"matthew": 28, "mark": 16, "luke": 24, "john": 21} {
		options := sdk.Options{"cast": gospels + "cast.csv", "unit": "lines"}
		counted, err := readertest.Read(t, Plugin{}, gospels+book+".txt", options)
		if err != nil {
			t.Fatal(err)
		}
		if len(counted.Parts) != chapters {
			t.Errorf("%s has the parts %q", book, counted.Parts)
		}
		counted = whole(counted)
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

// whole sums the edges of all parts.
func whole(n *sdk.Network) *sdk.Network {
	sums := map[int64]float64{}
	for i, weight := range n.Attributes[0].Values {
		sums[int64(n.From[i])<<32|int64(n.To[i])] += weight
	}
	summed := &sdk.Network{Nodes: n.Nodes}
	for _, pair := range slices.Sorted(maps.Keys(sums)) {
		summed.Join(int32(pair>>32), int32(pair), 0)
		summed.SetNumber(summed.Attribute("weight"), sums[pair])
	}
	return summed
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
		fmt.Fprintf(&b, `    <edge source="n%d" target="n%d"><data key="weight">%v</data></edge>`+"\n",
			n.From[i], n.To[i], weight)
	}
	return b.String() + "  </graph>\n</graphml>\n"
}

// BenchmarkNovel reads the Gospels twice over, the length of a long novel, and ten times as much.
func BenchmarkNovel(b *testing.B) {
	var all []byte
	for _, book := range []string{"matthew", "mark", "luke", "john"} {
		text, err := os.ReadFile(gospels + book + ".txt")
		if err != nil {
			b.Fatal(err)
		}
		all = append(all, text...)
	}
	for _, times := range []int{2, 20} {
		path := readertest.File(b, strings.Repeat(string(all), times))
		b.Run(fmt.Sprint(times, "x"), func(b *testing.B) {
			b.SetBytes(int64(times * len(all)))
			b.ReportAllocs()
			for b.Loop() {
				n, err := readertest.Read(b, Plugin{}, path, sdk.Options{"cast": gospels + "cast.csv"})
				if err != nil || len(n.Parts) != 89*times {
					b.Fatalf("wrong network; error: %v", err)
				}
			}
		})
	}
}
