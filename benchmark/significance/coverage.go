package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"

	"rvf/framework/compare"
	"rvf/framework/result"
	"rvf/framework/sdk"
	"rvf/internal/parallel"
)

// How a story is told, and what is known of it.
const (
	playInScenes    = "scenes"
	playAsEdges     = "scenes, as an edge list"
	novelInChapters = "windows of text, in chapters"
	novelAsEdges    = "windows of text, as an edge list"
)

var allForms = []string{playInScenes, playAsEdges, novelInChapters, novelAsEdges}

// size is a range of casts and of scenes, from which each story draws its own.
type size struct {
	name                  string
	leastCast, mostCast   int
	leastScene, mostScene int
}

var allSizes = []size{{"short", 12, 30, 15, 60}, {"medium", 20, 60, 60, 250}, {"long", 30, 80, 250, 1500}}

type effort struct{ stories, tellings, replicates int }

// The statistics whose intervals are measured.
const (
	ofRV = iota
	ofR
	ofDifference
	statistics
)

// estimate is a statistic in one telling.
type estimate struct {
	value, se result.Number
	interval  result.Interval
}

// tally counts the intervals that hold the expected value, and sums their standard errors over the true ones.
type tally struct{ intervals, covering, ratios float64 }

func (t tally) coverage() float64 { return t.covering / t.intervals }

func (t tally) String() string {
	return fmt.Sprintf("%.1f%% (%.1f)", 100*t.coverage(), t.ratios/t.intervals)
}

func printCoverage(e effort, seed uint64) error {
	fmt.Print("| Told in | Length | Distance | RV | r | Difference |\n|---|---|---|---|---|---|\n")
	for _, form := range allForms {
		for _, size := range allSizes {
			for _, distance := range allDistances {
				t, err := e.measure(form, size, distance, seed)
				if err != nil {
					return err
				}
				fmt.Printf("| %s | %s | %s | %v | %v | %v |\n",
					form, size.name, distance.Info().Name, t[ofRV], t[ofR], t[ofDifference])
			}
		}
	}
	return nil
}

// measure tells each story many times. A statistic's expected value is its mean
// over the tellings, most of which need no intervals.
func (e effort) measure(form string, size size, distance sdk.Distance, seed uint64) (t [statistics]tally, err error) {
	const tellingsForEachMeasured = 5
	for number := range e.stories {
		s := newStory(form, size, rand.New(rand.NewPCG(seed, uint64(number))))
		tellings := make([][statistics]estimate, tellingsForEachMeasured*e.tellings)
		errs := make([]error, len(tellings))
		parallel.For(len(tellings), func(k int) {
			random := rand.New(rand.NewPCG(s.seed, uint64(k)))
			options := compare.Options{LargestComponent: true, Dimensions: 1, Seed: random.Uint64()}
			if k < e.tellings {
				options.Replicates = e.replicates
			}
			tellings[k], errs[k] = s.tell(distance, options, random)
		})
		if err := errors.Join(errs...); err != nil {
			return t, err
		}
		for statistic := range statistics {
			t[statistic].add(tellings, statistic)
		}
	}
	return t, nil
}

func (t *tally) add(tellings [][statistics]estimate, statistic int) {
	var values []float64
	for _, telling := range tellings {
		if value := telling[statistic].value; value.Defined() {
			values = append(values, float64(value))
		}
	}
	expected, deviation := stat.MeanStdDev(values, nil)
	for _, telling := range tellings {
		e := telling[statistic]
		if !e.interval.Defined() {
			continue
		}
		t.intervals++
		t.ratios += float64(e.se) / deviation
		if float64(e.interval[0]) <= expected && expected <= float64(e.interval[1]) {
			t.covering++
		}
	}
}

// story is an original, a close adaptation and a free one.
type story struct {
	form                    string
	plots                   [3]plot
	scenes, scenesInChapter int
	seed                    uint64
}

func newStory(form string, size size, random *rand.Rand) story {
	between := func(least, most int) int {
		return int(float64(least) * math.Pow(float64(most)/float64(least), random.Float64()))
	}
	p := newPlot(between(size.leastCast, size.mostCast), random)
	scenes := between(size.leastScene, size.mostScene)
	return story{
		form:            form,
		plots:           [3]plot{p.adapted(0, random), p.adapted(0.1, random), p.adapted(0.5, random)},
		scenes:          scenes,
		scenesInChapter: max(1, scenes/between(12, 60)),
		seed:            random.Uint64(),
	}
}

// tell draws the three versions. The difference is that of the two adaptations' RVs with the original.
func (s story) tell(distance sdk.Distance, o compare.Options, random *rand.Rand) (e [statistics]estimate, err error) {
	networks := make([]compare.Network, len(s.plots))
	for i, p := range s.plots {
		if s.form == playInScenes || s.form == playAsEdges {
			networks[i] = p.play(s.scenes, random)
		} else if networks[i], err = p.novel(s.scenes, s.scenesInChapter, random); err != nil {
			return e, err
		}
		if s.form == playAsEdges || s.form == novelAsEdges {
			networks[i] = withoutParts(networks[i])
		}
	}
	r, err := compare.All(context.Background(), networks, distance, o)
	if err != nil {
		return e, err
	}
	first := r.Comparisons[0]
	e[ofRV] = estimate{first.RV, first.RVSE, first.RVInterval}
	e[ofR] = estimate{first.Relational.R, first.Relational.SE, first.Relational.Interval}
	closePair, freePair := result.Pair{A: "1", B: "2"}, result.Pair{A: "1", B: "3"}
	for _, d := range r.Differences {
		if d.Closer == closePair && d.Farther == freePair {
			e[ofDifference] = estimate{d.RV, d.SE, d.Interval}
		} else if d.Closer == freePair && d.Farther == closePair {
			e[ofDifference] = estimate{-d.RV, d.SE, result.Interval{-d.Interval[1], -d.Interval[0]}}
		}
	}
	return e, nil
}
