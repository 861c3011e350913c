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
	headline := s.Headline()
	var told []string // the plugins
	for _, series := range s.Series {
		described, swept := slices.Contains(told, series.Plugin), s.inSweep(series.Label)
		told = append(told, series.Plugin)
		var sentences []string
		if d := s.describe(series.Plugin); d.about != "" && !described {
			title := s.DistanceTitle(series.Label)
			if swept {
				title = d.title
			}
			sentences = []string{english.Capital(title) + " " + d.about + "."}
		}
		if series.Label != headline.Label && len(headline.Comparisons) > 1 && !swept {
			sentences = append(sentences, s.briefly(series, len(sentences) > 0)...)
		}
		if len(sentences) > 0 && len(section.Items) < toldDistances {
			section.Items = append(section.Items, strings.Join(sentences, " "))
		}
	}
	for _, notices := range groupBy(s.Skipped, func(n result.Notice) string { return n.Label }) {
		section.Items = append(section.Items, s.skipped(notices))
	}
	return section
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

// briefly says what one distance found over several pairs.
func (s *Study) briefly(series Series, introduced bool) []string {
	subject := "Under " + s.DistancePhrase(series.Label) + ", RV"
	if introduced {
		subject = "Its RV"
	}
	ends := Extremes(series.Comparisons, 1)
	found := fmt.Sprintf("%s is %s for %s.", subject, s.marked(ends[0]), s.PairName(ends[0]))
	if len(ends) > 1 {
		found = fmt.Sprintf("%s runs from %s (%s) to %s (%s).",
			subject, s.marked(ends[1]), s.PairName(ends[1]), s.marked(ends[0]), s.PairName(ends[0]))
	}
	return append([]string{found}, s.footnotes(ends)...)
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
