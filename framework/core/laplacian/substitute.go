package laplacian

import (
	"slices"

	"rvf/framework/linalg"
)

const stripWidth = linalg.StripWidth

// substitute extends the inverse from the core of work to every node, and
// returns it in the nodes' own order. It goes by strips of columns, which stay
// in the cache: a strip's rows above the diagonal are the transpose of what
// earlier strips left in work, and each row below combines earlier rows.
func (e *elimination) substitute(work Square) Square {
	n, sides := len(e.nodes), work.sides()
	inverse := newSquare(n, len(sides) == 2)
	steps := e.steps()
	strips := make([]linalg.Strip, len(sides)) // columns of G, and of Gᵀ
	for s := range strips {
		strips[s] = linalg.NewStrip(n)
	}
	for first := 0; first < n; first += stripWidth {
		end := min(first+stripWidth, n)
		for s, side := range sides {
			panel, offset := side.Upper.Panel(first/tileSize), first%tileSize
			for top := 0; top < first; top += tileSize {
				bottom := min(top+tileSize, first)
				mirrored := panel.Slice(offset, offset+end-first, top, bottom).T()
				strips[s].Slice(top, bottom, 0, end-first).Copy(mirrored)
			}
		}
		e.fillDiagonal(work, strips, steps, first, end)
		for s, side := range sides {
			for i := end; i < n; i++ {
				if row := strips[s].Row(i); i < e.core {
					copy(row, side.Lower.Row(i)[first:end])
				} else {
					steps[s].MulRow(row, 0, i-e.core, strips[s])
					copy(side.Lower.Row(i)[first:end], row)
				}
			}
			e.scatter(inverse.sides()[s].Upper, strips[s], first, end)
		}
	}
	return inverse
}

// steps returns p and q for each place after the core.
func (e *elimination) steps() *[2]linalg.Sparse {
	var steps [2]linalg.Sparse
	for _, v := range e.nodes[e.core:] {
		for _, l := range e.links[v] {
			steps[0].Append(e.places[l.node], l.out/e.pivots[v])
			steps[1].Append(e.places[l.node], l.in/e.pivots[v])
		}
		steps[0].EndRow()
		steps[1].EndRow()
	}
	return &steps
}

// fillDiagonal fills the strips' square on the diagonal, whose rows and columns depend on each other.
func (e *elimination) fillDiagonal(work Square, strips []linalg.Strip, steps *[2]linalg.Sparse, first, end int) {
	for i := first; i < end; i++ {
		for s, side := range work.sides() {
			if i < e.core {
				copy(strips[s].Row(i), side.Lower.Row(i)[first:])
			} else {
				steps[s].MulRow(strips[s].Row(i), 0, i-e.core, strips[s])
			}
		}
		for s := range strips {
			for j, v := range strips[s].Row(i)[:i-first] {
				strips[len(strips)-1-s].Set(first+j, i-first, v)
			}
		}
		if i >= e.core {
			diagonal := 1 / e.pivots[e.nodes[i]]
			places, p := steps[0].Row(i - e.core)
			for k, place := range places {
				diagonal += p[k] * strips[0].At(int(place), i-first)
			}
			for _, strip := range strips {
				strip.Set(i, i-first, diagonal)
			}
		}
	}
}

// scatter writes a strip's columns as rows of to, in the nodes' own order. Four
// go at once, since each row of the strip is fetched from afar.
func (e *elimination) scatter(to *linalg.Symmetric, strip linalg.Strip, first, end int) {
	nodes := slices.Clone(e.nodes[first:end])
	slices.Sort(nodes)
	for group := range slices.Chunk(nodes, 4) {
		var rows [4][]float64
		var columns [4]int
		for k := range rows {
			v := group[min(k, len(group)-1)]
			rows[k], columns[k] = to.Row(int(v)), int(e.places[v])%stripWidth
		}
		common := len(rows[0])
		r0, r1, r2, r3 := rows[0][:common], rows[1][:common], rows[2][:common], rows[3][:common]
		for j, place := range e.places[:common] {
			from := (*[stripWidth]float64)(strip.Row(int(place)))
			r0[j], r1[j], r2[j], r3[j] = from[columns[0]], from[columns[1]], from[columns[2]], from[columns[3]]
		}
		for k, row := range rows {
			for j := common; j < len(row); j++ {
				row[j] = strip.At(int(e.places[j]), columns[k])
			}
		}
	}
}
