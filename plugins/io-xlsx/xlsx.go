// Package ioxlsx reads edge lists and adjacency matrices from Excel workbooks.
package ioxlsx

import (
	"slices"

	"rvf/framework/read/workbook"
	"rvf/framework/sdk"
	iocsv "rvf/plugins/io-csv"
)

// Plugin is the reader "xlsx". A sheet is a table, so it reads as "csv" does.
type Plugin struct{ iocsv.Plugin }

// Info describes the reader.
func (p Plugin) Info() sdk.Info {
	isForText := func(o sdk.Option) bool { return o.Name == "separator" || o.Name == "encoding" }
	sheet := sdk.Option{Name: "sheet", Type: sdk.Text, Help: "the name of the sheet, where the workbook has several"}
	return sdk.Info{
		Name:       "xlsx",
		Version:    sdk.Version,
		Summary:    "Edge lists and adjacency matrices in Excel workbooks",
		Extensions: workbook.Endings(),
		Concurrent: true,
		Options:    append([]sdk.Option{sheet}, slices.DeleteFunc(p.Plugin.Info().Options, isForText)...),
	}
}
