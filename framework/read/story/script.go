package story

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"rvf/framework/sdk"
	"rvf/internal/english"
)

// maxSpeakers bounds the speakers of one scene.
const maxSpeakers = 1000

// Script is a play or a screenplay, reduced to who speaks in which scene.
type Script struct {
	Speakers []Speaker
	Scenes   []Scene
	// Notes say what was not counted.
	Notes []string
	// Assumptions name the cues that may be directions.
	Assumptions []string

	index map[string]int // of Speakers, by ID
}

// Speaker is a character who speaks. Name is empty where the ID is the name.
type Speaker struct {
	ID, Name string
	Speeches int
}

// Scene lists who speaks in a scene, by index in Speakers and once for each speech.
type Scene struct {
	Name     string
	Line     int
	Speakers []int
}

// speech counts a speech and returns the index of its speaker, who is known by a key.
func (s *Script) speech(key, id string) int {
	i, known := s.index[key]
	if !known {
		if s.index == nil {
			s.index = map[string]int{}
		}
		i = len(s.Speakers)
		s.index[key] = i
		s.Speakers = append(s.Speakers, Speaker{ID: id})
	}
	s.Speakers[i].Speeches++
	return i
}

// Script finds the speakers in each part of a text whose parts are marked. The path tells whether it is Fountain.
func (t Text) Script(path string) *Script {
	cues, doubted := t.cues(isFountain(path))
	firstScene := max(0, slices.IndexFunc(t, func(l line) bool { return l.part != "" }))
	cues, assumptions := t.withoutLabels(cues, firstScene)
	inScenes := map[string]bool{}
	for _, c := range cues {
		if c.line >= firstScene {
			inScenes[nameKey(c.name)] = true
		}
	}
	s := &Script{Scenes: []Scene{{Name: "Opening", Line: 1}}, Assumptions: assumptions}
	crowds, listed := 0, 0
	for i, l := range t {
		if l.part != "" {
			s.Scenes = append(s.Scenes, Scene{Name: l.part, Line: int(l.number)})
		}
		scene := &s.Scenes[len(s.Scenes)-1]
		for ; len(cues) > 0 && cues[0].line == i; cues = cues[1:] {
			for _, name := range jointSpeakers(cues[0].name, inScenes) {
				switch {
				case anyLanguage().is(name, everyone):
					crowds++
				case i >= firstScene || inScenes[nameKey(name)] && !t.listsCast(cues[0]):
					scene.Speakers = append(scene.Speakers, s.speech(nameKey(name), name))
				default:
					listed++
				}
			}
		}
	}
	if len(doubted) > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("not taken for speakers, since they come only once: %s, among them %q",
			english.Count(len(doubted), "name"), doubted[:min(len(doubted), 8)]))
	}
	if listed > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("not counted: %s before the first scene, which starts on line %d",
			english.Count(listed, "name"), t[firstScene].number))
	}
	if crowds > 0 {
		s.Notes = append(s.Notes, "not counted: "+english.Count(crowds, "cue")+" such as ALL or BOTH")
	}
	s.Scenes = slices.DeleteFunc(s.Scenes, func(scene Scene) bool { return len(scene.Speakers) == 0 })
	return s
}

// listsCast reports whether a cue before the first scene is a line of the list of characters.
// Only a screenplay has speeches there, as over a black screen.
func (t Text) listsCast(c cue) bool {
	return c.layout != forced && (!c.layout.isScreenplay() || isCapitals(t[c.line+1].words))
}

// jointSpeakers splits "ADA AND BO" or "ADA/BO", if one of them also speaks alone.
func jointSpeakers(cue string, speakers map[string]bool) []string {
	spaced := cue
	for _, mark := range [...]string{"/", "&", ","} {
		spaced = strings.ReplaceAll(spaced, mark, " / ")
	}
	words := strings.Fields(spaced)
	for i, word := range words {
		if anyLanguage().is(word, and) {
			words[i] = "/"
		}
	}
	var names []string
	for name := range strings.SplitSeq(strings.Join(words, " "), "/") {
		if name != "" && name != " " {
			names = append(names, strings.TrimSpace(name))
		}
	}
	alone := 0
	for _, name := range names {
		alone += count(speakers[nameKey(name)] && !anyLanguage().is(name, title))
	}
	isDescription := strings.Contains(cue, ",") && alone < len(names) // ADA, THE COOK
	if len(names) < 2 || alone == 0 || isDescription {
		return []string{cue}
	}
	return names
}

// nameKey is the same for "MR. ED" and "Mr Ed".
func nameKey(name string) string { return foldWord(strings.ReplaceAll(name, ". ", " ")) }

// Network joins two speakers once for each scene in which both speak. The
// scenes are its parts. A cast, which may be nil, renames or removes the speakers that it lists.
func (s *Script) Network(ctx context.Context, cast *Cast) (*sdk.Network, error) {
	n := &sdk.Network{Notes: slices.Clone(s.Notes), Assumptions: s.Assumptions}
	n.Notef("%s; a tie is the number of scenes in which both speak", english.Count(len(s.Scenes), "scene"))
	nodes := s.addNodes(n, cast)
	present := make([][]int32, len(s.Scenes))
	pairs := 0
	for i, scene := range s.Scenes {
		for _, speaker := range scene.Speakers {
			if nodes[speaker] >= 0 {
				present[i] = append(present[i], nodes[speaker])
			}
		}
		slices.Sort(present[i])
		present[i] = slices.Compact(present[i])
		pairs += len(present[i]) * (len(present[i]) - 1) / 2
		if len(present[i]) > maxSpeakers || pairs > maxPairs {
			return nil, sdk.Errorf(scene.Line, "the scene passes the limit of %d speakers, or the script that of %d "+
				"pairs of speakers; check that the file is a script", maxSpeakers, maxPairs)
		}
	}
	if pairs == 0 {
		return nil, sdk.Errorf(0, "no two characters speak in one scene; check that the file is a script, "+
			"or read it with the reader text and a cast list")
	}
	weight := n.Attribute("weight")
	n.Reserve(pairs)
	for i, scene := range s.Scenes {
		n.StartPart(scene.Name)
		for j, a := range present[i] {
			for _, b := range present[i][j+1:] {
				n.Join(a, b, scene.Line)
				n.SetNumber(weight, 1)
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return n, nil
}

// addNodes returns each speaker's node, or -1 for one that the cast sets aside.
func (s *Script) addNodes(n *sdk.Network, cast *Cast) []int32 {
	nodes := make([]int32, len(s.Speakers))
	var unlisted []string
	for i, speaker := range s.Speakers {
		name := cmp.Or(speaker.Name, speaker.ID)
		switch listed := cast.find(name); listed {
		case nobody:
			nodes[i] = -1
		case "":
			nodes[i] = n.Node(speaker.ID, 0)
			n.Nodes[nodes[i]].Name = speaker.Name
			unlisted = append(unlisted, name)
		default:
			nodes[i] = n.Node(listed, 0)
		}
	}
	if cast != nil && len(unlisted) > 0 {
		n.Notef("speakers that are not in the cast list, and keep their names: %s", someOf(unlisted, len(nodes)))
	}
	return nodes
}
