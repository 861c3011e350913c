// Command read prints the seconds that one call of a built-in reader takes, for readers.py.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"rvf/framework/sdk"
	iocsv "rvf/plugins/io-csv"
	iogexf "rvf/plugins/io-gexf"
	iogml "rvf/plugins/io-gml"
	iographml "rvf/plugins/io-graphml"
	iojson "rvf/plugins/io-json"
	ionpy "rvf/plugins/io-npy"
	iopajek "rvf/plugins/io-pajek"
	iotext "rvf/plugins/io-text"
	ioxlsx "rvf/plugins/io-xlsx"
)

func main() {
	readers := map[string]sdk.Reader{
		"csv": iocsv.Plugin{}, "xlsx": ioxlsx.Plugin{}, "graphml": iographml.Plugin{}, "gexf": iogexf.Plugin{},
		"gml": iogml.Plugin{}, "pajek": iopajek.Plugin{}, "json": iojson.Plugin{}, "npy": ionpy.Plugin{},
		"text": iotext.Plugin{},
	}
	if len(os.Args) != 4 || readers[os.Args[1]] == nil {
		log.Fatal("usage: read READER FILE CAST")
	}
	options := sdk.Options{"cast": os.Args[3], "window": 5.0, "unit": "paragraphs"}
	start := time.Now()
	if _, err := readers[os.Args[1]].Read(context.Background(), os.Args[2], options); err != nil {
		log.Fatal(err)
	}
	fmt.Println(time.Since(start).Seconds())
}
