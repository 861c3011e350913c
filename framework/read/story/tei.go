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
	p := teiPlay{names: map[string]string{}, ids: map[string]string{}}
	err := xmlfile.Walk(ctx, path, "TEI", encoding, func(s *xmlfile.Scanner) {
		p.Scanner = s
		p.readDivision(nil, "", "")
	})
	if err != nil {
		return nil, err
	}
	for i, speaker := range p.script.Speakers {
		name := p.names[speaker.ID]
		if name != "" && p.ids[nameKey(name)] == "" { // two servants stay two nodes
			name += " (" + speaker.ID + ")"
		}
		p.script.Speakers[i].Name = name
	}
	if p.unnamed > 0 {
		p.script.Notes = append(p.script.Notes,
			"not counted: "+english.Count(p.unnamed, "sp element")+" with neither who nor speaker")
	}
	if outside := len(p.speeches) - p.counted; outside > 0 {
		p.script.Notes = append(p.script.Notes, "not counted: "+english.Count(outside, "cue")+" outside all scenes")
	}
	p.script.Scenes = slices.DeleteFunc(p.script.Scenes, func(scene Scene) bool { return scene.Speakers == nil })
	return &p.script, nil
}

type teiPlay struct {
	*xmlfile.Scanner
	script   Script
	names    map[string]string // of the persons, by id
	speeches []int             // the speakers of all speeches so far
	ids      map[string]string // of the persons, by the key of a name; "" if two share it
	counted  int               // the speeches that lie in a scene
	unnamed  int
}

// teiDivision is a div, or the whole document.
type teiDivision struct {
	outer              *teiDivision
	kind, number, head string
	inner              int // counts the divisions within it
	hasSpeechChild     bool
}

func (p *teiPlay) readDivision(outer *teiDivision, kind, number string) {
	d := &teiDivision{outer: outer, kind: kind, number: number}
	scene, firstSpeech, counted := len(p.script.Scenes), len(p.speeches), p.counted
	p.script.Scenes = append(p.script.Scenes, Scene{Line: p.Line})
	for element := range p.Children() {
		d.hasSpeechChild = d.hasSpeechChild || string(element) == "sp"
		p.readElement(string(element), d)
	}
	// Speeches that lie deeper, as in an spGrp, make a scene only of a division that holds no other.
	holdsScene := p.counted > counted
	if len(p.speeches) > firstSpeech && (d.hasSpeechChild || !holdsScene) {
		p.script.Scenes[scene].Name = cmp.Or(d.name(), "The play")
		p.script.Scenes[scene].Speakers = p.speeches[firstSpeech:]
		p.counted = counted + len(p.speeches) - firstSpeech
	}
}

func (p *teiPlay) readElement(element string, d *teiDivision) {
	switch element {
	case "div", "div1", "div2", "div3", "div4", "div5", "div6", "div7":
		d.inner++
		kind, number := p.attribute("type"), p.attribute("n")
		if kind == "" || kind == "act" || kind == "scene" {
			number = cmp.Or(number, strconv.Itoa(d.inner))
		}
		p.readDivision(d, kind, number)
	case "head":
		d.head = cmp.Or(d.head, p.text())
	case "sp":
		p.readSpeech(d)
	case "person", "personGrp", "castItem":
		p.readPerson()
	default:
		for child := range p.Children() {
			p.readElement(string(child), d)
		}
	}
}

// readPerson keeps the first name of a person, a group or a role.
func (p *teiPlay) readPerson() {
	outerID := p.attribute("xml:id")
	for child := range p.Children() {
		if !slices.Contains([]string{"persName", "name", "role"}, string(child)) {
			continue
		}
		id := outerID
		if string(child) == "role" {
			id = cmp.Or(p.attribute("xml:id"), outerID)
		}
		name := strings.Trim(p.text(), ",. ")
		if id == "" || name == "" || p.names[id] != "" {
			continue
		}
		p.names[id] = name
		if _, isShared := p.ids[nameKey(name)]; isShared {
			id = ""
		}
		p.ids[nameKey(name)] = id
	}
}

// readSpeech also reads the speeches within a speech, as of a play within the play.
func (p *teiPlay) readSpeech(d *teiDivision) {
	who, name := strings.Fields(p.attribute("who")), ""
	for _, pointer := range who {
		p.addSpeech(pointer[strings.LastIndexByte(pointer, '#')+1:])
	}
	for child := range p.Children() {
		if string(child) == "speaker" {
			name = strings.TrimRight(p.text(), ".:, ")
		} else {
			p.readElement(string(child), d)
		}
	}
	switch {
	case len(who) > 0:
	case name == "":
		p.unnamed++
	case p.ids[nameKey(name)] != "":
		p.addSpeech(p.ids[nameKey(name)])
	default:
		p.speeches = append(p.speeches, p.script.speech(nameKey(name), name))
	}
}

func (p *teiPlay) addSpeech(id string) {
	if id != "" {
		p.speeches = append(p.speeches, p.script.speech("#"+id, id))
	}
}

func (p *teiPlay) attribute(name string) string { return strings.TrimSpace(string(p.Attribute(name))) }

// text reads a name or a heading, without its notes.
func (p *teiPlay) text() string {
	var joined strings.Builder
	for piece := range strings.SplitSeq(string(p.appendText(nil)), wordEdge) {
		last := lastRune(joined.String())
		if classOf(firstRune(piece)) == spaced && last != '\'' && last != '’' && last != '-' {
			joined.WriteByte(' ')
		}
		joined.WriteString(piece)
	}
	return strings.Join(strings.Fields(joined.String()), " ")
}

// wordEdge marks where tags separate words. It takes no space in "d'Arc" or in Chinese.
const wordEdge = "\x00"

func (p *teiPlay) appendText(text []byte) []byte {
	for own, child := range p.Content() {
		text = append(text, own...)
		switch child {
		case "", "note":
		case "forename", "surname", "roleName", "addName", "nameLink", "genName":
			text = append(p.appendText(append(text, wordEdge...)), wordEdge...)
		default:
			text = p.appendText(text)
		}
	}
	return text
}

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
