// Package iocsv reads edge lists and adjacency matrices from delimited text.
package iocsv

import (
	"cmp"
	"context"
	"strings"

	"rvf/framework/read/table"
	"rvf/framework/sdk"
)

// Plugin is the reader "csv".
type Plugin struct{}

// Info describes the reader.
func (Plugin) Info() sdk.Info {
	return sdk.Info{
		Name:       "csv",
		Version:    sdk.Version,
		Summary:    "Edge lists and adjacency matrices in delimited text",
		Extensions: []string{".csv", ".tsv", ".tab", ".txt", ".dat", ".edges", ".edgelist", ".ncol"},
		Concurrent: true,
		Options: []sdk.Option{
			{Name: "source", Type: sdk.Text, Help: "the name of the column where edges start"},
			{Name: "target", Type: sdk.Text, Help: "the name of the column where edges end"},
			{Name: "part", Type: sdk.Text,
				Help: "the name of the column that gives each row's chapter, scene or episode"},
			{Name: blankWeightOption, Type: sdk.Number,
				Help: "the value of a weight that is blank or missing; by default that is an error"},
			{Name: "layout", Type: sdk.Text, Choices: []string{"edges", "matrix", "sif"},
				Help: "what the table holds (sif: source, relation, target); by default told from its first rows"},
			{Name: "header", Type: sdk.Boolean,
				Help: "whether the first row names the columns; by default told from the rows"},
			{Name: "separator", Type: sdk.Text, Choices: table.Separators(),
				Help: "what separates the cells; by default told from the rows"},
			{Name: "decimal", Type: sdk.Text, Choices: []string{"point", "comma"},
				Help: "the decimal mark; the other mark may then separate thousands"},
			sdk.EncodingOption(),
		},
	}
}

const blankWeightOption = "blank_weight"

// decimalCure ends the message about a number such as 1,234.
const decimalCure = ", or set the option decimal to point or comma"

// Read reads an edge list or a matrix.
func (Plugin) Read(ctx context.Context, path string, options sdk.Options) (*sdk.Network, error) {
	o := table.Options{
		Separator: options.String("separator"),
		Decimal:   options.String("decimal"),
		Encoding:  options.String("encoding"),
		Sheet:     options.String("sheet"),
		KeepNA:    options.Bool("keep_na"),
		Spaces:    true,
	}
	if options["header"] != false && options.String("layout") != "matrix" {
		o.IsHeader = func(cells []string) bool {
			_, _, found := namedEnds(table.Row{Cells: cells}, options)
			return found
		}
	}
	r, err := table.Open(path, o)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	if err := refuseOtherFormat(r); err != nil {
		return nil, err
	}
	if len(r.Sample) == 0 {
		r.Next() // a fault may be why there are none
		return nil, cmp.Or(r.Err(), noRows())
	}
	network, err := readNetwork(ctx, r, options)
	if err != nil {
		return nil, err
	}
	network.Notes = append(r.Notes(), network.Notes...)
	network.Assumptions = append(r.Assumptions(), network.Assumptions...)
	return network, nil
}

func noRows() error {
	return sdk.Errorf(0, "the file has no rows of data; it needs one edge a row, as source,target,weight, or a matrix")
}

func readNetwork(ctx context.Context, r *table.Reader, options sdk.Options) (*sdk.Network, error) {
	shape, err := findMatrix(r, options)
	switch {
	case err != nil:
		return nil, err
	case shape == nil:
		return readEdges(ctx, r, options)
	case options.String("part") != "":
		return nil, sdk.Errorf(0, "this is a matrix, which has no column of parts; remove the option part")
	}
	return readMatrix(ctx, r, *shape, options)
}

// refuseOtherFormat names the formats whose lines might pass for rows.
func refuseOtherFormat(r *table.Reader) error {
	const convert = "which rvf does not read; " +
		"convert it to GraphML or to a CSV edge list, with Gephi, igraph or NetworkX"
	opening := strings.ToLower(strings.TrimSpace(r.Opening))
	starts := func(prefixes ...string) bool {
		for _, prefix := range prefixes {
			if strings.HasPrefix(opening, prefix) {
				return true
			}
		}
		return false
	}
	switch {
	case starts("<?xml", "<graphml", "<gexf"):
		return sdk.Errorf(0, "this is XML, not a table; give the file the ending .graphml or .gexf, "+
			"or set reader to graphml or gexf")
	case starts("<!doctype html", "<html"):
		return sdk.Errorf(0, "this is a web page, not a table; download the raw file")
	case starts("version https://git-lfs"):
		return sdk.Errorf(0, "this is a Git LFS pointer, not the data; fetch the file with git lfs pull")
	case starts("graph [", "graph[", `creator "`) || opening == "graph":
		return sdk.Errorf(0, "this is GML, not a table; give the file the ending .gml, or set reader to gml")
	case starts("*vertices", "*network"):
		return sdk.Errorf(0, "this is a Pajek file, not a table; give it the ending .net, or set reader to pajek")
	case starts("dl n=", "dl n =", "dl nr=") || opening == "dl":
		return sdk.Errorf(0, "this is a UCINET DL file, %s", convert)
	case starts("%%matrixmarket"):
		return sdk.Errorf(0, "this is a Matrix Market file, %s", convert)
	case starts("digraph ", "graph ", "strict ") && strings.Contains(opening, "{"):
		return sdk.Errorf(0, "this is a Graphviz file, %s", convert)
	case starts(`{"`, "[{", "[[") || opening == "{" || opening == "[":
		return sdk.Errorf(0, "this is JSON, not a table; give the file the ending .json, or set reader to json")
	}
	return nil
}
