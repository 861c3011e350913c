package study

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"rvf/framework/host/config"
	"rvf/framework/read/fault"
	"rvf/framework/read/names"
	"rvf/framework/read/table"
	"rvf/framework/result"
	"rvf/internal/advice"
	"rvf/internal/digest"
	"rvf/internal/english"
	"rvf/internal/suggest"
)

// named is how many networks or nodes a message or a part names.
const named = 5

// traitTable is the table of versions, with one row for each network, in the configuration's order.
type traitTable struct {
	*table.Table
	// network is the column that names the networks.
	network int
}

// readVersions reads the traits that the tests name, and returns the tests with the table's spelling of them.
// Other columns stay out of the result, which users publish: they may identify a patient.
func readVersions(cfg *config.Config) (*result.Versions, []config.Test, error) {
	path := cfg.Resolve(cfg.Versions.Path)
	t, err := readTraitTable(path, cfg)
	if err != nil {
		return nil, nil, err
	}
	versions := &result.Versions{Input: result.Input{Path: cfg.Versions.Path}, Traits: []result.Trait{}}
	if versions.Input.SHA256, err = digest.File(path); err != nil {
		return nil, nil, err
	}
	for _, network := range cfg.Networks {
		versions.Networks = append(versions.Networks, network.Name)
	}
	tests := slices.Clone(cfg.Tests)
	for i := range tests {
		test := &tests[i]
		test.Adjust = slices.Clone(test.Adjust)
		err = t.require(versions, &test.By, true)
		for k := range test.Adjust {
			err = cmp.Or(err, t.require(versions, &test.Adjust[k], true))
		}
		if err != nil {
			return nil, nil, err
		}
	}
	for i := range tests {
		if tests[i].Within != "" {
			err = cmp.Or(err, t.require(versions, &tests[i].Within, false))
		}
	}
	if len(tests) == 0 {
		versions.Traits = t.colouring()
	}
	return versions, tests, err
}

func readTraitTable(path string, cfg *config.Config) (*traitTable, error) {
	known := []string{"network"}
	for _, test := range cfg.Tests {
		known = append(known, test.By)
	}
	options := table.Options{Encoding: cfg.Versions.Encoding, Sheet: cfg.Versions.Sheet}
	options.IsHeader = table.AnyOf(known...)
	whole, err := table.Read(path, options)
	if err != nil {
		return nil, err
	}
	t := &traitTable{Table: whole, network: whole.Header.Column("network")}
	if t.network < 0 {
		return nil, advice.With(fault.Errorf(whole.Header.Line, `no column is named "network"`),
			"give the table a header such as network,group,age and a row for each network")
	}
	t.Rows, err = t.rowsOf(cfg.Networks)
	return t, err
}

// values returns a column's cells. Among words or numbers, a mere mark such as "?" or "-" is an empty cell.
func (t *traitTable) values(column int) []string {
	isWord := func(cell string) bool {
		return strings.ContainsFunc(cell, func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Number) })
	}
	var cells []string
	for _, row := range t.Rows {
		cells = append(cells, row.Cell(column))
	}
	if !slices.ContainsFunc(cells, isWord) {
		return cells // the marks are the groups, as "+" and "-"
	}
	for i, cell := range cells {
		if !isWord(cell) {
			cells[i] = ""
		}
	}
	return cells
}

// rowsOf finds each network's row by its name, or else by its file.
func (t *traitTable) rowsOf(networks []config.Network) (rows []table.Row, err error) {
	exact, folded := map[string][]table.Row{}, map[string][]table.Row{}
	var listed, missing []string
	for _, row := range t.Rows {
		name := row.Cell(t.network)
		exact[name] = append(exact[name], row)
		folded[names.Fold(name)] = append(folded[names.Fold(name)], row)
		listed = append(listed, name)
	}
	for _, network := range networks {
		found := exact[network.Name]
		for _, spelling := range []string{network.Name, filepath.ToSlash(network.Path), filepath.Base(network.Path)} {
			if found == nil {
				found = folded[names.Fold(spelling)]
			}
		}
		switch {
		case found == nil:
			missing = append(missing, network.Name)
		case len(found) > 1:
			problem := fault.Errorf(found[1].Line, "%q already has a row, on line %d", network.Name, found[0].Line)
			return nil, advice.With(problem, "keep one row for each network")
		default:
			rows = append(rows, found[0])
		}
	}
	if missing != nil {
		problem := fmt.Errorf("there is no row for %s: %s",
			english.Count(len(missing), "network"), suggest.List(missing, named))
		return nil, advice.With(problem, "add a row for each, or correct the names in the column network, which has %s",
			suggest.List(listed, named))
	}
	return rows, nil
}

// require adds a trait that every network must have, and sets its name to the table's spelling.
func (t *traitTable) require(versions *result.Versions, name *string, mayBeQuantity bool) error {
	column := t.Header.Column(*name)
	if column < 0 {
		return advice.With(fault.Errorf(t.Header.Line, "a test names the trait %q, and no column has that name", *name),
			"%s", suggest.Hint(*name, t.Header.Cells))
	}
	*name = t.Header.Cell(column)
	if versions.Trait(*name) != nil {
		return nil
	}
	if missing := slices.Index(t.values(column), ""); missing >= 0 {
		row := t.Rows[missing]
		return advice.With(fault.Errorf(row.Line, "%q has no value for %q", row.Cell(t.network), *name),
			"fill in the cell with a word or a number, or leave that network out of the configuration")
	}
	trait, err := t.trait(column, mayBeQuantity)
	versions.Traits = append(versions.Traits, trait)
	return err
}

// trait reads a column. One that holds mostly numbers is a quantity, unless it has only two values.
func (t *traitTable) trait(column int, mayBeQuantity bool) (result.Trait, error) {
	trait := result.Trait{Name: t.Header.Cell(column)}
	spellings := map[string]string{"": ""}
	var filled, numeric int
	for _, cell := range t.values(column) {
		key := names.Fold(cell)
		if _, seen := spellings[key]; !seen {
			spellings[key] = cell
		}
		trait.Values = append(trait.Values, spellings[key])
		if cell != "" {
			filled++
		}
		if table.IsNumber(cell) {
			numeric++
		}
	}
	isQuantity := mayBeQuantity && 2*numeric > filled && len(spellings)-1 > 2
	if !isQuantity {
		return trait, nil
	}
	values, err := t.Numbers(column)
	trait.Numbers = numbers(values)
	return trait, err
}

// colouring returns the first trait that a figure can show, if there is one.
func (t *traitTable) colouring() []result.Trait {
	for column, name := range t.Header.Cells {
		if column == t.network || name == "" {
			continue
		}
		trait, err := t.trait(column, true)
		groups := len(trait.Groups())
		if err == nil && groups > 1 && (trait.Numbers != nil || groups < len(t.Rows)) {
			return []result.Trait{trait}
		}
	}
	return []result.Trait{}
}
