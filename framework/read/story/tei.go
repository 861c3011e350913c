package story

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"rvf/framework/read/xmlfile"
	"rvf/internal/english"
)

// ReadTEI reads a play in the XML of the Text Encoding Initiative. As in DraCor,
// a scene is a div with an sp child, and its speakers are those of every sp within it.
func ReadTEI(ctx context.Context, path, encoding string) (*Script, error) {
	p := teiPlay{names: map[string]string{}}
	err := xmlfile.Walk(ctx, path, "TEI", encoding, func(s *xmlfile.Scanner) {
		p.Scanner = s
		p.readDivision(nil, "", "")
	})
	if err != nil {
		return nil, err
	}
	for i, speaker := range p.script.Speakers {
		p.script.Speakers[i].Name = p.names[speaker.ID]
	}
	if p.unnamed > 0 {
		p.script.Notes = append(p.script.Notes,
			"not counted: "+english.Count(p.unnamed, "sp element")+" with neither who nor speaker")
	}
	p.script.Scenes = slices.DeleteFunc(p.script.Scenes, func(scene Scene) bool { return scene.Speakers == nil })
	return &p.script, nil
}

type teiPlay struct {
	*xmlfile.Scanner
	script   Script
	names    map[string]string // of the persons, by id
	speeches []int             // the speakers of all speeches so far
	unnamed  int
}

// teiDivision is a div, or the whole document.
type teiDivision struct {
	outer              *teiDivision
	kind, number, head string
	inner              int // counts the divisions within it
	isScene            bool
}

func (p *teiPlay) readDivision(outer *teiDivision, kind, number string) {
	d := &teiDivision{outer: outer, kind: kind, number: number}
	scene, firstSpeech := len(p.script.Scenes), len(p.speeches)
	p.script.Scenes = append(p.script.Scenes, Scene{Line: p.Line})
	p.readChildren(d)
	// Speeches outside every div are a scene only in a play that has no other.
	hasOther := func(s Scene) bool { return s.Speakers != nil }
	if d.isScene && (outer != nil || !slices.ContainsFunc(p.script.Scenes, hasOther)) {
		p.script.Scenes[scene].Name = cmp.Or(d.name(), "The play")
		p.script.Scenes[scene].Speakers = p.speeches[firstSpeech:]
	}
}

func (p *teiPlay) readChildren(d *teiDivision) {
	for element := range p.Children() {
		switch string(element) {
		case "div", "div1", "div2", "div3", "div4":
			d.inner++
			kind, number := p.attribute("type"), p.attribute("n")
			if kind == "" || kind == "act" || kind == "scene" {
				number = cmp.Or(number, strconv.Itoa(d.inner))
			}
			p.readDivision(d, kind, number)
		case "head":
			d.head = cmp.Or(d.head, p.text())
		case "sp":
			d.isScene = true
			p.readSpeech()
		case "person", "personGrp":
			id := p.attribute("xml:id")
			for child := range p.Children() {
				isName := string(child) == "persName" || string(child) == "name"
				if isName && p.names[id] == "" {
					p.names[id] = p.text()
				}
			}
		case "role":
			id := p.attribute("xml:id")
			p.names[id] = cmp.Or(p.names[id], strings.Trim(p.text(), ",. "))
		default:
			p.readChildren(d)
		}
	}
}

func (p *teiPlay) readSpeech() {
	who := strings.Fields(strings.ReplaceAll(p.attribute("who"), "#", " "))
	for _, id := range who {
		p.speeches = append(p.speeches, p.script.speech("#"+id, id))
	}
	if len(who) > 0 {
		return
	}
	name := ""
	for child := range p.Children() {
		if string(child) == "speaker" {
			name = strings.TrimRight(p.text(), ".:, ")
		}
	}
	if name == "" {
		p.unnamed++
		return
	}
	p.speeches = append(p.speeches, p.script.speech(nameKey(name), name))
}

func (p *teiPlay) attribute(name string) string { return strings.TrimSpace(string(p.Attribute(name))) }

func (p *teiPlay) text() string { return strings.Join(strings.Fields(string(p.AllText())), " ") }

// name gives "Act 2, Scene 1", in the words of the headings where they have some.
func (d *teiDivision) name() string {
	if d.outer == nil {
		return ""
	}
	kind := cmp.Or(d.kind, "part")
	own := strings.TrimSpace(capitalise(kind) + " " + d.number)
	if h, ok := namedHeading(d.head); ok {
		own = h.label
	} else if d.kind == "" && d.head != "" {
		own = d.head
	}
	return shorten(strings.TrimPrefix(d.outer.name()+", "+own, ", "), longestHeading)
}

func capitalise(word string) string {
	first := string(firstRune(word))
	return strings.ToUpper(first) + strings.TrimPrefix(word, first)
}
