package story

import "slices"

// company says how two sets of names share a text. Two people who are often named in neighbouring
// sentences are about as often named in one. Two names of one person seldom are.
type company struct {
	together float64 // the sentences that hold both
	expected float64 // the mean of that count when one set is shifted by a few sentences
}

func companyOf(a, b []int) (c company) {
	const reach = 5 // sentences
	for _, sentence := range a {
		from, _ := slices.BinarySearch(b, sentence-reach)
		to, _ := slices.BinarySearch(b, sentence+reach+1)
		for _, other := range b[from:to] {
			if other == sentence {
				c.together++
			} else {
				c.expected += 1.0 / (2 * reach)
			}
		}
	}
	return c
}

// sentences lists, in order, the sentences that name a person.
func (p *person) sentences() (all []int) {
	for _, f := range p.forms {
		all = append(all, f.sentences...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// linkByCompany finds names of one person that share no word, such as "Ada" and "Miss Vale". It
// joins them where chance can hardly explain that no sentence holds both, and else only flags them.
func (g *grouping) linkByCompany() {
	const (
		mostPeople, fewestUses = 60, 20 // the others are too rare to show anything
		// Two people share no sentence with a chance of about exp(-expected).
		toFlag, toJoin = 0.5, 4
	)
	people := slices.DeleteFunc(g.byFrequency(), func(p *person) bool { return p.count() < fewestUses })
	people = people[:min(len(people), mostPeople)]
	for _, p := range people {
		if !p.has(g.isTitledSurname) || p.has(g.isFirstName) || p.rivals != nil {
			continue
		}
		own, most := p.sentences(), toFlag
		for _, other := range people {
			if !g.lacksSurname(other) || sexesDiffer(sex(p.forms...), sex(other.forms...)) {
				continue
			}
			others := other.sentences()
			c := companyOf(own, others)
			// A main character is near everyone by chance.
			byChance := float64(len(own)*len(others)) / float64(g.sentence)
			if c.together == 0 && c.expected > max(most, min(toJoin, 1.4*byChance)) {
				p.likely, most = other, c.expected
			}
		}
		if most >= toJoin && sex(p.likely.forms...) != 0 && !bothSpeak(p.speeches(), p.likely.speeches()) {
			g.join(p, p.likely)
		}
	}
}

func (g *grouping) isTitledSurname(f *form) bool { return f.isTitledWord() && !g.isFirstName(f) }

// lacksSurname allows for a rare full name, which may be two names that stand side by side by chance.
func (g *grouping) lacksSurname(p *person) bool {
	goesByOneWord := len(p.forms) > 0 && p.usual().isBare() && p.rivals == nil
	return goesByOneWord && 100*p.uses((*form).isFull) < p.count() && !p.has(g.isTitledSurname)
}
