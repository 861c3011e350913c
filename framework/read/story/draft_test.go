package story

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	novel = `The road to the sea was long. Mr. Darcy met Élise Bennet, and I saw Darcy smile.
"Will you come?" said Will. The rain will stop, thought Élise, and Will agreed.
Then Mr. Darcy left with Élise Bennet. Then Élise wept, and then Darcy wrote to Élise.`
	screenplay = "INT. HALL - NIGHT\n\nDARCY\nThe hall is cold.\n\nINT. ROAD - NIGHT\n\nJEAN-PAUL\nThe road too.\n\nJEAN-PAUL\nGo.\n"
)

// draft drafts a cast, and checks that ReadCast reads it back.
func draft(t *testing.T, contents ...string) []Candidate {
	path := filepath.Join(t.TempDir(), "file")
	write := func(content string) {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var texts []Text
	for _, content := range contents {
		write(content)
		text, _ := Read(path, "")
		texts = append(texts, text)
	}
	candidates := Draft(texts, 2)
	if len(candidates) == 0 {
		return nil
	}
	var list strings.Builder
	if err := WriteDraft(&list, candidates); err != nil {
		t.Fatal(err)
	}
	write(list.String())
	cast, err := ReadCast(path, "")
	if err != nil || len(cast.Notes) > 0 || !slices.EqualFunc(cast.Names, candidates, func(name string, c Candidate) bool { return name == c.Name }) {
		t.Fatalf("%s reads back as %+v, %v", &list, cast, err)
	}
	return candidates
}

func TestDraft(t *testing.T) {
	if got := fmt.Sprint(draft(t, screenplay, novel)); got != "[{Darcy 3} {Mr. Darcy 2} {Will 3} {Élise 3} {Élise Bennet 2} {JEAN-PAUL 2}]" {
		t.Errorf("got %s", got)
	}
	if got := fmt.Sprint(draft(t, "1 Then David rose.\n2 Then David fled. 3 Then came Saul, and then night.\n")); got != "[{David 2}]" {
		t.Errorf("numbered verses give %s", got)
	}
}

func FuzzDraft(f *testing.F) {
	f.Add(novel)
	f.Add(screenplay)
	f.Fuzz(func(t *testing.T, text string) { draft(t, text) })
}

func FuzzReadCast(f *testing.F) {
	f.Add("name,aliases\nAda,\"Addy, Miss A\"\n-,Ada Street\n")
	f.Add("Ada;Miss A\nBo")
	f.Fuzz(func(t *testing.T, list string) {
		path := filepath.Join(t.TempDir(), "cast")
		if err := os.WriteFile(path, []byte(list), 0o600); err != nil {
			t.Fatal(err)
		}
		cast, err := ReadCast(path, "")
		if err != nil {
			return
		}
		for character, name := range cast.Names {
			if found := cast.aliases.mentions(nil, name); !slices.Equal(found, []mention{{character, 0, len(name)}}) {
				t.Errorf("%q is found as %v", name, found)
			}
		}
	})
}
