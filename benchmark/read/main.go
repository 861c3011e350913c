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
	iographml "rvf/plugins/io-graphml"
	iotext "rvf/plugins/io-text"
)

func main() {
	readers := map[string]sdk.Reader{"csv": iocsv.Plugin{}, "graphml": iographml.Plugin{}, "gexf": iogexf.Plugin{}, "text": iotext.Plugin{}}
	if len(os.Args) != 4 || readers[os.Args[1]] == nil {
		log.Fatal("usage: read csv|graphml|gexf|text FILE CAST")
	}
	options := sdk.Options{"cast": os.Args[3], "window": 5.0, "unit": "paragraphs"}
	start := time.Now()
	if _, err := readers[os.Args[1]].Read(context.Background(), os.Args[2], options); err != nil {
		log.Fatal(err)
	}
	fmt.Println(time.Since(start).Seconds())
}
