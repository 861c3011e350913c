package main

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"rvf/framework/graph"
)

const (
	subjects   = 20
	nodes      = 16
	familySize = 4
)

// setting says what changes the logarithms of a subject's mean counts, and by what standard deviation.
type setting struct {
	name     string
	patients int
	// group and age act on every subject through one pattern each, and family through a pattern of its own.
	group, age, family float64
	// noise is added to a patient's own variation.
	noise float64
	// adjust and within are the test's options, for age and for family.
	adjust, within bool
}

func settings() []setting {
	return []setting{
		{name: "no effect", patients: 10},
		{name: "no effect, 4 patients and 16 controls", patients: 4},
		{name: "no effect, but patients are older; adjust: [age]", patients: 10, age: 0.3, adjust: true},
		{name: "no effect, but families differ; within: family", patients: 10, family: 0.4, within: true},
		{name: "both; adjust and within", patients: 10, age: 0.3, family: 0.4, adjust: true, within: true},
		{name: "an effect", patients: 10, group: 0.3},
		{name: "misuse: patients are older, and age is ignored", patients: 10, age: 0.3},
		{name: "misuse: families differ, and are ignored", patients: 10, family: 0.4},
		{name: "unequal spread: 10 patients vary more", patients: 10, noise: 0.3},
		{name: "unequal spread: 4 patients vary more", patients: 4, noise: 0.3},
	}
}

type sample struct {
	networks      []*graph.Graph
	patient, ages []float64
}

// simulate puts most patients into the first families, so that group and family go together.
func (s setting) simulate(random *rand.Rand) sample {
	pattern := func(deviation float64) (p [nodes][nodes]float64) {
		for i := range nodes {
			for j := range i {
				p[i][j] = deviation * random.NormFloat64()
			}
		}
		return p
	}
	base, ofGroup, ofAge, ofFamily := pattern(1), pattern(s.group), pattern(s.age), pattern(0)
	people := sample{patient: make([]float64, subjects)}
	for _, v := range []int{0, 1, 2, 3, 4, 5, 6, 8, 9, 12}[:s.patients] {
		people.patient[v] = 1
	}
	for v, patient := range people.patient {
		if v%familySize == 0 {
			ofFamily = pattern(s.family)
		}
		age, own := patient+random.NormFloat64(), pattern(0.3+patient*s.noise)
		network := &graph.Graph{Names: make([]string, nodes)}
		for i := range nodes {
			for j := range i {
				logMean := 1 + base[i][j] + patient*ofGroup[i][j] + age*ofAge[i][j] + ofFamily[i][j] + own[i][j]
				count := distuv.Poisson{Lambda: math.Exp(logMean), Src: random}.Rand()
				if count > 0 {
					network.Edges = append(network.Edges, graph.Edge{From: int32(i), To: int32(j), Weight: count})
				}
			}
		}
		network.Weights = network.Strengths()
		floats.Scale(1/floats.Sum(network.Weights), network.Weights)
		people.networks, people.ages = append(people.networks, network), append(people.ages, age)
	}
	return people
}
