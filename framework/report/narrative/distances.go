package narrative

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rvf/framework/result"
	"rvf/internal/english"
)

// toldDistances is the most distances that get a sentence each.
const toldDistances = 6

// usualHellinger is the label of the default distance, whose option a reader need not see.
const usualHellinger = "hellinger self=0.3"

// description is what a reader needs to know of a distance.
type description struct {
	title string
	// about follows the distance's title.
	about     string
	fromPaper bool
}

func (s *Study) describe(plugin string) description {
	replaced := slices.ContainsFunc(s.Plugins, func(p result.Plugin) bool { return p.Name == plugin && !p.Builtin })
	if replaced {
		return description{title: plugin}
	}
	switch plugin {
	case "hellinger":
		return description{title: "Hellinger",
			about: "(rvf's own) compares the company that nodes keep; major nodes count most"}
	case "commute":
		return description{title: "commute time", fromPaper: true,
			about: "is the length of a random walk between two nodes and back"}
	case "diffusive":
		return description{title: "diffusive", about: "compares where short random walks lead", fromPaper: true}
	}
	return description{title: plugin}
}

// titleParts splits a label into its plugin's title and its options, as " (t = 5)".
func (s *Study) titleParts(label string) (title, options string) {
	d := find(s.Distances, func(d result.Distance) bool { return d.Label == label })
	if d == nil {
		return label, ""
	}
	rest, ok := strings.CutPrefix(label, d.Plugin)
	if !ok {
		return label, ""
	}
	alone := howMany(s.Distances, func(e result.Distance) bool { return e.Plugin == d.Plugin }) == 1
	title = s.describe(d.Plugin).title
	if rest == "" || alone && label == usualHellinger {
		return title, ""
	}
	if strings.HasSuffix(rest, ")") { // the label ends in " (lingoes)"
		rest = strings.Replace(strings.TrimSuffix(rest, ")"), " (", ", ", 1)
	}
	return title, " (" + strings.ReplaceAll(strings.TrimLeft(rest, ", "), "=", " = ") + ")"
}

// DistanceTitle names a distance in a table or a heading, as "diffusive (t = 5)".
func (s *Study) DistanceTitle(label string) string {
	title, options := s.titleParts(label)
	return title + options
}

// DistancePhrase names a distance in a sentence, as "the diffusive distance (t = 5)".
func (s *Study) DistancePhrase(label string) string {
	title, options := s.titleParts(label)
	return "the " + title + " distance" + options
}

// distances says why there are several distances, and what those beside the headline's found.
func (s *Study) distances() Section {
	section := Section{Key: "distances", Title: "The distances"}
	if len(s.Series) > 1 {
		section.Sentences = said("Each measures in its own way how far apart two nodes are, "+
			"so compare RVs only under one.", s.origins())
	}
	var findings, skipped []string
	for _, series := range s.Series {
		if len(findings) < toldDistances {
			findings = append(findings, said(s.secondOpinion(series))...)
		}
	}
	for _, notices := range groupBy(s.Skipped, func(n result.Notice) string { return n.Label }) {
		skipped = append(skipped, s.skipped(notices))
	}
	section.Items = slices.Concat(s.definitions(), findings, skipped)
	if len(findings) > 0 { // the summary of several pairs is long enough without the definitions
		section.Gist = slices.Concat(findings, skipped)
	}
	return section
}

// definitions says what each built-in distance of the study measures.
func (s *Study) definitions() (sentences []string) {
	for _, settings := range groupBy(s.Series, func(series Series) string { return series.Plugin }) {
		d := s.describe(settings[0].Plugin)
		if d.about == "" {
			continue
		}
		if len(settings) == 1 {
			d.title = s.DistanceTitle(settings[0].Label)
		}
		sentences = append(sentences, english.Capital(d.title)+" "+d.about+".")
	}
	return sentences
}

func (s *Study) inSweep(label string) bool {
	return slices.ContainsFunc(s.Result.Sweeps, func(sweep result.Sweep) bool {
		return len(sweep.Labels) > 1 && slices.Contains(sweep.Labels, label)
	})
}

// origins says which distances are the paper's, and what their cast-only value amounts to.
func (s *Study) origins() string {
	if !slices.ContainsFunc(s.Series, func(series Series) bool { return s.describe(series.Plugin).fromPaper }) {
		return ""
	}
	return "Commute time and diffusive are from Bavaud and Métrailler's paper. They give minor nodes about as " +
		"much say as major ones, so their “cast only” is nearly a head count."
}

// secondOpinion says whether another distance has the headline's most and least alike pairs.
// It is empty for a single pair, whose table has every distance, and for a sweep, which has its own section.
func (s *Study) secondOpinion(series Series) string {
	headline := s.Headline()
	if series.Label == headline.Label || len(headline.Comparisons) == 1 || s.inSweep(series.Label) {
		return ""
	}
	under := "Under " + s.DistancePhrase(series.Label)
	if s.describe(series.Plugin).fromPaper {
		under = "Under Bavaud and Métrailler's " + strings.TrimPrefix(s.DistancePhrase(series.Label), "the ")
	}
	ends := Extremes(series.Comparisons, 1)
	most, least := ends[0], ends[len(ends)-1]
	var found string
	switch {
	case len(ends) == 1:
		found = fmt.Sprintf("%s, RV is %s for %s.", under, s.marked(most), s.PairName(most))
	case Decimal(most.RV) == Decimal(least.RV):
		found = fmt.Sprintf("%s, RV is %s for every pair.", under, s.marked(most))
	case slices.Equal(each(ends, pairOf), each(Extremes(headline.Comparisons, 1), pairOf)):
		found = fmt.Sprintf("%s, the same pairs are most and least alike (RV %s and %s).",
			under, s.marked(most), s.marked(least))
	default:
		found = fmt.Sprintf("%s, RV runs from %s (%s) to %s (%s).",
			under, s.marked(least), s.PairName(least), s.marked(most), s.PairName(most))
	}
	return strings.Join(append([]string{found}, s.footnotes(ends)...), " ")
}

// skipped says in one sentence which networks a default distance does not apply to, why, and what to do.
func (s *Study) skipped(notices []result.Notice) string {
	var reasons, cures []string
	for _, group := range groupBy(notices, func(n result.Notice) string { return n.Problem }) {
		networks, verb := each(group, func(n result.Notice) string { return n.Network }), " are "
		if len(networks) == 1 {
			verb = " is "
		}
		reasons = append(reasons, s.someVersions(networks)+verb+cmp.Or(group[0].Problem, "not suited to it"))
		cures = append(cures, said(strings.TrimSuffix(group[0].Advice, "."))...)
	}
	extent := ""
	if s.series(notices[0].Label) != nil {
		extent = " for some pairs"
	}
	text := fmt.Sprintf("%s was left out%s, because %s",
		english.Capital(s.DistancePhrase(notices[0].Label)), extent, strings.Join(reasons, ", and "))
	return strings.Join(append([]string{text}, slices.Compact(cures)...), "; ") + "."
}
