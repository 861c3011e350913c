package figure

import (
	"fmt"
	"image/color"
	"strconv"

	"gonum.org/v1/plot/vg"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
	"rvf/internal/english"
)

// mostColoredGroups is the number of groups that a legend can tell apart.
const mostColoredGroups = 12

// coloring gives each version the look of its trait. The zero value has no trait.
type coloring struct {
	trait string
	looks map[string]look
	keys  []key
}

func (c coloring) look(network string) look {
	if l, known := c.looks[network]; known {
		return l
	}
	return solid(circle, blue)
}

// remark is the end of a caption.
func (c coloring) remark() string {
	if c.trait == "" {
		return ""
	}
	return " The marks show the trait “" + c.trait + "”."
}

// firstColoring is by the first trait of the table of versions.
func (g *Gallery) firstColoring() coloring {
	if g.study.Versions == nil || len(g.study.Versions.Traits) == 0 {
		return coloring{}
	}
	return g.coloring(&g.study.Versions.Traits[0])
}

func (g *Gallery) coloring(trait *result.Trait) coloring {
	c := coloring{trait: trait.Name, looks: map[string]look{}}
	var lookAt func(row int) look
	switch {
	case trait.Numbers != nil:
		lookAt, c.keys = quantityLooks(trait)
	case len(trait.Groups()) <= mostColoredGroups:
		lookAt, c.keys = groupLooks(trait)
	default:
		return coloring{}
	}
	unknown := false
	for row, network := range g.study.Versions.Networks {
		c.looks[network] = lookAt(row)
		if trait.Values[row] == "" {
			c.looks[network], unknown = hollow(circle, slate), true
		}
	}
	if unknown {
		c.keys = append(c.keys, key{text: "no value", look: hollow(circle, slate)})
	}
	return c
}

func groupLooks(trait *result.Trait) (lookAt func(row int) look, keys []key) {
	hues := []color.NRGBA{blue, vermilion, green, purple, orange}
	shapes := []shape{circle, square, triangle, diamond}
	looks := map[string]look{}
	for k, group := range trait.Groups() {
		looks[group] = solid(shapes[k%len(shapes)], hues[k%len(hues)])
		keys = append(keys, key{text: group, look: looks[group]})
	}
	return func(row int) look { return looks[trait.Values[row]] }, keys
}

func quantityLooks(trait *result.Trait) (lookAt func(row int) look, keys []key) {
	values := noSpan()
	for _, value := range trait.Numbers {
		values = values.with(float64(value))
	}
	colors := ramp{values, []color.NRGBA{{245, 200, 60, 255}, {53, 160, 130, 255}, {60, 30, 110, 255}}}
	for _, value := range []float64{values.low, values.middle(), values.high} {
		text := trait.Name + " " + narrative.Minus(strconv.FormatFloat(value, 'g', 6, 64))
		keys = append(keys, key{text: text, look: solid(circle, colors.color(value))})
	}
	return func(row int) look { return solid(circle, colors.color(float64(trait.Numbers[row]))) }, keys
}

// traitFigures maps the versions by each tested trait, and shows the nodes that carry each effect.
func (g *Gallery) traitFigures(series narrative.Series) (figures []Figure) {
	mapped := map[string]bool{}
	for k, test := range g.study.TestsUnder(series.Label) {
		colors := g.coloring(g.study.Versions.Trait(test.By))
		if colors.trait != "" && !mapped[test.By] {
			mapped[test.By] = true
			figures = append(figures, g.versionMap(series, colors)...)
		}
		if narrative.BeyondChance(test) && len(test.Nodes) > 0 {
			figures = append(figures, g.effect(test, k+1))
		}
	}
	return figures
}

func (g *Gallery) effect(test *result.TraitTest, number int) Figure {
	var rows []lollipop
	for _, node := range test.Nodes[:min(mostBars, len(test.Nodes))] {
		share := english.Percent(node.Share)
		rows = append(rows, lollipop{node.Name, node.Name, 100 * node.Share, share, solid(circle, blue)})
	}
	title, distance := "Who carries the effect of "+test.By, g.study.DistanceTitle(test.Label)
	f := Figure{
		Kind: "trait-nodes", About: []string{test.Label, fmt.Sprint("test ", number), test.By},
		Title:   title + ": " + distance,
		Caption: "The nodes with the largest shares of the variation that the trait explains.",
	}
	return f.of(lollipopsHeight(len(rows)), func(s *sheet) {
		s.heading(title, distance)
		s.lollipops(rows, "share of the effect", "%")
	})
}

// lollipop is a row of a chart: a line from 0 to a value.
type lollipop struct {
	name, label string
	value       float64
	text        string
	look        look
}

func lollipopsHeight(rows int) vg.Length { return vg.Length(62 + 9*rows) }

// lollipops takes the rows by falling value.
func (s *sheet) lollipops(rows []lollipop, label, unit string) {
	labels := make([]string, len(rows))
	for i, row := range rows {
		labels[i] = row.label
	}
	values := span{0, 1.2 * rows[0].value}
	c := s.chart(axis{span: values, ticks: values.ticks(unit), label: label}, names(labels, 85).downwards())
	for i, row := range rows {
		y := -float64(i)
		end := c.at(row.value, y)
		c.line(pen(silver, 0.8), c.at(0, y), end)
		c.mark(row.look, end, 2.6)
		c.value(row.value+values.size()/80, y, row.text)
		c.row(row.name, y)
	}
}
