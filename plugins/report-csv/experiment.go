package reportcsv

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"rvf/framework/report/narrative"
)

// distances gives each option a column, so that a sweep can be plotted after one join.
func distances(t *tables, s *narrative.Study) {
	options, all := make([]map[string]any, len(s.Distances)), map[string]any{}
	for i, d := range s.Distances {
		_ = json.Unmarshal(d.Options, &options[i]) // a distance may have none
		maps.Copy(all, options[i])
	}
	names := slices.Sorted(maps.Keys(all))
	var columns []string
	for _, name := range names {
		columns = append(columns, "option_"+name)
	}
	t.start("distances", "distance plugin correction sweep", columns...)
	for i, d := range s.Distances {
		t.text(d.Label, d.Plugin, d.Correction).count(d.Sweep)
		for _, name := range names {
			switch value := options[i][name].(type) {
			case nil:
				t.text("")
			case float64:
				t.float(value)
			default:
				t.text(fmt.Sprint(value))
			}
		}
		t.end()
	}
}

func corpora(t *tables, s *narrative.Study) {
	t.start("corpus_map", "distance leaf network x y explained_x explained_y")
	for _, c := range s.Corpora {
		for i, at := range c.Map {
			t.text(c.Label).count(i + 1).text(c.Networks[i]).float(at[:]...).float(c.Explained[:]...).end()
		}
	}
	t.start("corpus_tree", "distance branch left right height")
	for _, c := range s.Corpora {
		for k, join := range c.Tree {
			t.text(c.Label).count(len(c.Networks)+k+1, join.Left+1, join.Right+1).float(join.Height).end()
		}
	}
	t.start("neighbours", "distance network rank neighbour rv")
	for _, c := range s.Corpora {
		for i, nearest := range c.Neighbours {
			for rank, n := range nearest {
				t.text(c.Label, c.Networks[i]).count(rank + 1).text(n.Network).float(n.RV).end()
			}
		}
	}
	taken := narrative.FileNames{}
	for _, series := range s.Series {
		if series.Corpus != nil {
			rvMatrix(t, "rv_matrix_"+taken.Stem(series.Label), series)
		}
	}
}

func rvMatrix(t *tables, name string, series narrative.Series) {
	n, place := len(series.Corpus.Networks), map[string]int{}
	var columns []string
	for i, network := range series.Corpus.Networks {
		place[network], columns = i+1, append(columns, inert(network))
	}
	values := slices.Repeat([]float64{1}, n*n)
	for _, c := range series.Comparisons {
		if i, j := place[c.A]-1, place[c.B]-1; i >= 0 && j >= 0 {
			values[i*n+j], values[j*n+i] = float64(c.RV), float64(c.RV)
		}
	}
	t.start(name, "network", columns...)
	for i, network := range series.Corpus.Networks {
		t.text(network).float(values[i*n : (i+1)*n]...).end()
	}
}

func agreements(t *tables, s *narrative.Study) {
	t.start("agreements", "network first second rv r")
	for _, a := range s.Agreements {
		t.text(a.Network, a.First, a.Second).number(a.RV, a.R).end()
	}
	t.start("rankings", "first second pairs spearman")
	for _, r := range s.Rankings {
		t.text(r.First, r.Second).count(r.Pairs).number(r.Spearman).end()
	}
}
