package textfile

import (
	"bytes"
	"slices"
	"strings"

	"rvf/framework/read/fault"
)

// foreignFormat is a format that rvf does not read.
type foreignFormat struct {
	name    string
	endings string // separated by spaces
	magic   string // how its files start, if that tells
	cure    string
}

func foreignFormats() []foreignFormat {
	const unpack = "unpack it first (of compressed files, rvf reads only .gz)"
	const saveSheet = "save it as an Excel workbook (.xlsx) or as CSV"
	return []foreignFormat{
		{"a MATLAB file", ".mat", "MATLAB ", `in MATLAB or Octave, save the matrix with csvwrite("network.csv", A)`},
		{"a UCINET file", ".##h .##d .dl .vna", "", "export it from UCINET as an Excel matrix or a Pajek file"},
		{"an old or protected Office file", ".xls .doc", "\xd0\xcf\x11\xe0",
			"save it without a password, as .xlsx, CSV or plain text"},
		{"a binary Excel workbook", ".xlsb", "", saveSheet},
		{"an OpenDocument spreadsheet", ".ods", "", saveSheet},
		{"a Numbers spreadsheet", ".numbers", "", saveSheet},
		{"a word processor's document", ".docx .odt .rtf", `{\rtf`, "save it as plain text"},
		{"a PDF", ".pdf", "%PDF-", "export it as plain text"},
		{"a Gephi project", ".gephi", "", "in Gephi, choose File, Export, Graph file, and then GEXF"},
		{"a GDF file", ".gdf", "nodedef>", "open it in Gephi, and export it as GEXF"},
		{"a Cytoscape file", ".cys .xgmml .cx .cx2", "", "in Cytoscape, export the network as GraphML"},
		{"a Graphviz file", ".dot .gv", "", "convert it to GML with Graphviz's gv2gml"},
		{"a Matrix Market file", ".mtx", "",
			`in Python, convert it with numpy.save("network.npy", scipy.io.mmread(path).toarray())`},
		{"an R data file", ".rds .rda .rdata", "",
			`in R, save a matrix with write.csv, or a graph with igraph::write_graph(g, "network.graphml", "graphml")`},
		{"a NumPy or SciPy archive", ".npz", "", "in Python, save the one dense matrix with numpy.save"},
		{"a Python pickle", ".pkl .pickle .gpickle", "", "in Python, save the graph with networkx.write_graphml"},
		{"a Parquet or Arrow table", ".parquet .feather .arrow", "", "save it as CSV, as with pandas' to_csv"},
		{"an HDF5 file", ".h5 .hdf5", "\x89HDF", "save the matrix as CSV, or with numpy.save"},
		{"an SPSS or Stata file", ".sav .dta", "", "export the table as CSV"},
		{"an archive", ".zip .tar .tgz .7z .rar .bz2 .xz .zst", "", unpack},
		{"a zipped document or archive", "", "PK\x03\x04",
			"unpack it or save it as text; a workbook must end in .xlsx"},
	}
}

func (f foreignFormat) refusal() error {
	return fault.Errorf(0, "this is %s, which rvf does not read; %s", f.name, f.cure)
}

// RefuseByEnding names a well-known format that rvf does not read, and says how to convert it. It is nil for others.
func RefuseByEnding(path string) error {
	for _, format := range foreignFormats() {
		if slices.Contains(strings.Fields(format.endings), Ending(path)) {
			return format.refusal()
		}
	}
	return nil
}

// refuseByContent does the same from a file's first bytes.
func refuseByContent(path string, start []byte) error {
	for _, format := range foreignFormats() {
		if format.magic == "" || !bytes.HasPrefix(start, []byte(format.magic)) {
			continue
		}
		if err := RefuseByEnding(path); err != nil {
			return err // which is more exact: many formats are zip archives
		}
		return format.refusal()
	}
	return nil
}
