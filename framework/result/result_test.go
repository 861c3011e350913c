package result

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/quick"
)

func stored(t testing.TB) []byte {
	text, err := os.ReadFile("../../testdata/format-1/result.json")
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func written(t *testing.T, r *Result) []byte {
	var text bytes.Buffer
	if err := r.Write(&text); err != nil {
		t.Fatal(err)
	}
	return text.Bytes()
}

// Every field is filled at random, so one that appendComparison forgets is noticed.
func TestComparisonsAreWrittenAsTheLibraryWould(t *testing.T) {
	same := func(c Comparison, plainNames, undefined bool) bool {
		c.Detail, c.Undefined, c.Options = nil, "", json.RawMessage(`{"t":5}`)
		if plainNames {
			c.A, c.B, c.Label = "book", `<b> "50%" \ &`, "diffusive t=5"
		}
		if undefined {
			c.Dissimilarity, c.Relational = Number(math.Inf(1)), Relational{P: None()}
		}
		got, errGot := appendComparison(nil, &c)
		want, errWant := json.Marshal(c)
		return errGot == nil && errWant == nil && bytes.Equal(got, want)
	}
	if err := quick.Check(same, &quick.Config{Rand: rand.New(rand.NewSource(1))}); err != nil {
		t.Error(err)
	}
}

func TestLongListsKeepTheirOrderAndUndefinedValues(t *testing.T) {
	for _, n := range []int{0, 1, 9, 3000} {
		r := &Result{Format: Format, Comparisons: make([]Comparison, n)}
		for i := range r.Comparisons {
			r.Comparisons[i] = Comparison{Shared: i, RV: Number(1 / float64(i+3)), Dissimilarity: Number(math.Inf(1))}
		}
		back, err := Read(bytes.NewReader(written(t, r)))
		if err != nil || len(back.Comparisons) != n {
			t.Fatalf("%d comparisons do not read back: %v", n, err)
		}
		for i, c := range back.Comparisons {
			if c.Shared != i || c.RV != r.Comparisons[i].RV || c.Dissimilarity.Defined() {
				t.Fatalf("comparison %d of %d reads back as %+v", i, n, c)
			}
		}
	}
}

func TestTheHeadIsReadInAnyOrderOfKeys(t *testing.T) {
	var keys map[string]json.RawMessage
	whole, err := Read(bytes.NewReader(stored(t)))
	if err != nil || json.Unmarshal(stored(t), &keys) != nil {
		t.Fatal(err)
	}
	sorted, _ := json.Marshal(keys)
	head, _, _ := bytes.Cut(stored(t), []byte(`"comparisons":[`))
	for name, text := range map[string][]byte{"sorted": sorted, "without its end": head} {
		if r, err := ReadHead(bytes.NewReader(text)); err != nil || !reflect.DeepEqual(r.Plugins, whole.Plugins) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		``:                                     "empty or cut short",
		`{"format":1,"comparisons":[{"a":"bo`:  "empty or cut short",
		`{"format":2,"comparisons":"changed"}`: "install a newer rvf",
		`{"networks":[]}`:                      "has no format",
		`<html>`:                               "not a result.json",
		`[1]`:                                  "not a result.json",
		`{"format":1,"comparisons":[{"rv":"high"}]}`: "not a result.json",
	} {
		if _, err := Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestWhatAStoredResultLacksIsUndefined(t *testing.T) {
	const old = `{"format":1,"comparisons":[{"rv":0.5,"terms":{"adjusted":0},"detail":{"nodes":[{"name":"Ada"}]}}],
		"differences":[{"rv":0}]}`
	r, err := Read(strings.NewReader(old))
	if err != nil {
		t.Fatal(err)
	}
	c, d := r.Comparisons[0], r.Differences[0]
	if c.RV != 0.5 || c.Terms.Adjusted != 0 || d.RV != 0 {
		t.Errorf("a stored value changed: %+v, %+v", c, d)
	}
	missing := []Number{c.RVSE, c.RVInterval[0], c.Terms.Weights, c.Relational.SE, c.Detail.Nodes[0].Move, d.SE}
	for _, n := range missing {
		if n.Defined() {
			t.Fatalf("a missing value reads as %v in %+v, %+v", n, c, d)
		}
	}
}

func TestStoredSweepsAreListed(t *testing.T) {
	const old = `{"format":1,"distances":[{"label":"a","sweep":2,"swept":["t"]},{"label":"b"},{"label":"c","sweep":2}]}`
	r, err := Read(strings.NewReader(old))
	if err != nil || len(r.Sweeps) != 1 || fmt.Sprint(r.Sweeps[0]) != "{[t] [a c]}" {
		t.Errorf("got %+v, %v", r, err)
	}
}
