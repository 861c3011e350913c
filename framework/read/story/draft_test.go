package story

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rvf/framework/read/table"
)

func write(t testing.TB, content string) string {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// draft drafts a cast, and checks that ReadCast reads it back.
func draft(t *testing.T, contents ...string) []Row {
	var sources []Source
	for _, content := range contents {
		source, err := ReadSource(t.Context(), write(t, content), "")
		if err != nil {
			return nil
		}
		sources = append(sources, source)
	}
	rows, err := Draft(t.Context(), sources, 2)
	if err != nil {
		t.Fatal(err)
	}
	if len(rows) == 0 {
		return nil
	}
	var list strings.Builder
	if err := WriteDraft(&list, rows, sources); err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, row := range rows {
		if !row.IsAside() {
			names = append(names, row.Name)
		}
		if strings.IndexAny(row.Example, "=+-@") == 0 {
			t.Errorf("the example %q is a formula", row.Example)
		}
	}
	cast, err := ReadCast(write(t, list.String()), table.Options{})
	if err != nil || len(cast.Notes) > 0 || !slices.Equal(cast.Names, names) {
		t.Fatalf("%s reads back as %+v, %v", &list, cast, err)
	}
	return rows
}

// brief writes each row as "name=alias=alias", with its flag in brackets.
func brief(rows []Row) string {
	var all []string
	for _, row := range rows {
		text := strings.Join(append([]string{row.Name}, row.Aliases...), "=")
		if row.Check != "" {
			text += " (" + row.Check + ")"
		}
		all = append(all, text)
	}
	slices.Sort(all)
	return strings.Join(all, "; ")
}

// speak gives each name three speeches.
func speak(names ...string) (text string) {
	for _, name := range names {
		text += strings.Repeat(fmt.Sprintf("\"It is so,\" said %s.\n", name), 3)
	}
	return text
}

func twice(text string) string { return text + "\n" + text + "\n" }

const callsAda = "\"Come, Miss Vale,\" he said. Ada smiled.\n"

const screenplay = "INT. HALL - NIGHT\n\nVALE\nIt is cold.\n\nJEAN-PAUL (V.O.)\nGo.\n\nVALE\nNo.\n\nCUT TO:\n"

var drafts = []struct {
	name  string
	texts []string
	want  string
}{
	{
		"a person's names", []string{speak("Ada") + "So came Miss Ada Vale, or Ada Vale, or Miss Vale, or Miss Ada."},
		"Ada=Ada Vale=Miss Ada=Miss Ada Vale=Miss Vale",
	},
	{
		"husband and wife", []string{speak("Mr. Vale", "Mrs. Vale") + "So came Vale and Mr Vale."},
		"Mr. Vale=Vale; Mrs. Vale",
	},
	{
		"a wife under her husband's name", []string{speak("John Vale", "Mrs. John Vale")},
		"John Vale; Mrs. John Vale",
	},
	{
		"sisters", []string{speak("Ada Vale", "Flo Vale", "Miss Vale")},
		"Ada Vale; Flo Vale; Miss Vale (ambiguous: may mean Ada Vale or Flo Vale)",
	},
	{
		"father and son", []string{speak("Gil", "Mr. Vale") + twice("So came Gil Vale with Mr. Vale.")},
		"Gil=Gil Vale; Mr. Vale (ambiguous: may mean Gil or someone else)",
	},
	{
		"brothers", []string{speak("Mr. Vale") + strings.Repeat("So came Mr. John Vale.\n", 8)},
		"Mr. John Vale; Mr. Vale (ambiguous: may mean Mr. John Vale or someone else)",
	},
	{
		"a narrator who uses two names", []string{speak("Gil", "Mr. Vale") + "So came Gil Vale."},
		"Gil=Mr. Vale=Gil Vale (is Mr. Vale the same person as Gil?)",
	},
	{
		"an elder sister", []string{speak("Miss Vale") + "So came Ada Vale, one of the Miss Vales.\n" +
			strings.Repeat("So came Miss Ada.\n", 8)},
		"Miss Ada=Ada Vale; Miss Vale (ambiguous: may mean Miss Ada or someone else)",
	},
	{
		"names that never share a sentence",
		[]string{strings.Repeat(callsAda+"Ada smiled at Miss Orr. It was late.\n", 20)},
		"Ada=Miss Vale (is Miss Vale the same person as Ada?); Miss Orr",
	},
	{
		"the same, on less evidence", []string{strings.Repeat("Miss Vale smiled.\n", 20) + strings.Repeat(callsAda, 2) +
			strings.Repeat("Ada smiled.\n", 20) + strings.Repeat("It was late.\n", 2000)},
		"Ada; Miss Vale (perhaps belongs with Ada)",
	},
	{
		"a story in the first person", []string{speak("Vale") + strings.Repeat(`"Go, Orr." "No," said I.`+"\n", 3)},
		`Orr (perhaps the narrator, whose "I" is not counted); Vale`,
	},
	{"a group", []string{speak("Vale", "the Spartans")}, "-=Spartans (a family or a group?); Vale"},
	{"a rank", []string{speak("Colonel Vale") + twice("So came the Colonel.")}, "Colonel Vale=the Colonel"},
	{
		"two spellings", []string{speak("Mr. Bassett", "Mr. Garret", "Mr. Garrett"), speak("Mr. Basset")},
		"Mr. Basset=Mr. Bassett; Mr. Garret; Mr. Garrett",
	},
	{
		"a short name beside a title", []string{speak("Kitty", "Lady Catherine", "Lord Henry") +
			twice("So came my dear Catherine, and my dear Harry.")},
		"Kitty=Catherine (is Kitty the same person as Catherine?); Lady Catherine; " +
			"Lord Henry=Harry (is Harry the same person as Lord Henry?)",
	},
	{"two titles", []string{speak("Ada") + twice("So came Cousin Ada and Miss Ada.")}, "Ada=Cousin Ada=Miss Ada"},
	{
		"a short name", []string{speak("Margaret") + "So came my dear Meg."},
		"Margaret=Meg (is Meg the same person as Margaret?)",
	},
	{
		"places and days", []string{speak("Vale") + twice("We were in Bath on Monday, near Vale Street.")},
		"-=Bath (a place?); -=Monday (a day or a month?); -=Vale Street (a place?); Vale",
	},
	{
		"a rare relative", []string{speak("Vale") + "So came Mrs. Vale."},
		"-=Mrs. Vale (" + tooRare + "); Vale",
	},
	{"animals and titles", []string{speak("the Hare", "the Queen")}, "the Hare; the Queen"},
	{"headings", []string{"Chapter 1\n" + speak("Ada") + "Chapter 2\nAlas, no.\nAlas, so."}, "Ada"},
	{"numbered verses", []string{"1 Then Ada went.\n2 Then Ada came. 3 Then came night, and then day."}, "Ada"},
	{"capitals without accents", []string{speak("Válë"), screenplay}, "JEAN-PAUL; Válë=VALE"},
	{"speakers", []string{speak("Mr. Vale"), screenplay}, "JEAN-PAUL; Mr. Vale=VALE"},
	{
		"German", []string{twice("Das Haus ist nicht zu groß, sagte Lena, und die alte Frau sah Herrn Kolb in Bonn.") +
			"Sie ist mit Lenas Hund auf dem Hof, und der Hund ist nicht da, sagte Herr Kolb."},
		"-=Bonn (a place?); Herrn Kolb=Herr Kolb; Lena=Lenas",
	},
	{
		"French", []string{twice("Il est dans la rue, dit madame Roux, et M. de Valmy est en Bretagne.")},
		"-=Bretagne (a place?); M. de Valmy; madame Roux",
	},
}

func TestDraft(t *testing.T) {
	for _, c := range drafts {
		if got := brief(draft(t, c.texts...)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestDraftCountsInEachText(t *testing.T) {
	row := draft(t, speak("Mr. Vale"), screenplay)[0]
	if !slices.Equal(row.Mentions, []int{3, 2}) || !strings.Contains(strings.ToLower(row.Example), "vale") {
		t.Errorf("got %+v", row)
	}
}

func TestLanguagesHaveEverySection(t *testing.T) {
	for _, name := range languageNames() {
		var found role
		for _, roles := range newLanguage(name).words {
			found |= roles
		}
		if want := role(1)<<len(sections) - 1; found != want || want != 2*she-1 {
			t.Errorf("%s has the sections %b of %b", name, found, want)
		}
	}
}

func FuzzDraft(f *testing.F) {
	for _, c := range drafts {
		f.Add(strings.Join(c.texts, "\n\n"))
	}
	f.Add(screenplay)
	f.Fuzz(func(t *testing.T, text string) { draft(t, text) })
}

func FuzzReadCast(f *testing.F) {
	f.Add("name,aliases\nAda,\"Addy, Miss A\"\n-,Ada Street\n")
	f.Add("a,A")
	f.Add("Ada;Miss A\nMr Großmann")
	f.Fuzz(func(t *testing.T, list string) {
		cast, err := ReadCast(write(t, list), table.Options{})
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

// BenchmarkDraft drafts a cast for the Gospels twice over, the length of a long novel, and for ten times as much.
func BenchmarkDraft(b *testing.B) {
	var gospels []byte
	for _, book := range []string{"matthew", "mark", "luke", "john"} {
		text, err := os.ReadFile("../../../testdata/gospels/" + book + ".txt")
		if err != nil {
			b.Fatal(err)
		}
		gospels = append(gospels, text...)
	}
	for _, times := range []int{2, 20} {
		path := write(b, strings.Repeat(string(gospels), times))
		b.Run(fmt.Sprint(times, "x"), func(b *testing.B) {
			b.SetBytes(int64(times * len(gospels)))
			for b.Loop() {
				source, err := ReadSource(b.Context(), path, "")
				if err != nil {
					b.Fatal(err)
				}
				if rows, err := Draft(b.Context(), []Source{source}, 3); err != nil || rows[0].Name != "Jesus" {
					b.Fatal(rows, err)
				}
			}
		})
	}
}
