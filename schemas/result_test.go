// Package schemas holds the JSON Schemas that rvf publishes, and the tests that keep them true.
package schemas

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"rvf/framework/result"
)

const (
	resultSchema = "result.schema.json"
	storedResult = "../testdata/format-1/result.json"
)

var updateResult = flag.Bool("update-result", false, "write "+resultSchema+" from the Go types")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(text []byte) (value map[string]any) {
	err := json.Unmarshal(text, &value)
	return must(value, err)
}

func rewrite(r *result.Result) map[string]any {
	var text bytes.Buffer
	err := r.Write(&text)
	return parse(must(text.Bytes(), err))
}

func TestResultSchemaFollowsTheTypes(t *testing.T) {
	number := &jsonschema.Schema{Type: "number"}
	types := map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[result.Number]():   {Types: []string{"number", "null"}},
		reflect.TypeFor[result.Interval](): {Types: []string{"array", "null"}, Items: number},
		reflect.TypeFor[json.RawMessage](): {Type: "object"},
	}
	schema := must(jsonschema.For[result.Result](&jsonschema.ForOptions{TypeSchemas: types}))
	allowMissing(schema)
	schema.Schema, schema.Title = "https://json-schema.org/draft/2020-12/schema", "rvf result.json"
	schema.Description = "What a run of rvf found; docs/result.md explains the fields. " +
		"An infinite or undefined number is null."
	schema.Properties["format"].Const = new(any(result.Format))
	want := append(must(json.MarshalIndent(schema, "", "  ")), '\n')
	if *updateResult {
		if err := os.WriteFile(resultSchema, want, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if !reflect.DeepEqual(parse(must(os.ReadFile(resultSchema))), parse(want)) {
		t.Errorf("%s is out of date; run go test ./schemas -update-result, and update docs/result.md", resultSchema)
	}
}

// allowMissing lets a result lack what may be null, as one stored by an earlier rvf does.
func allowMissing(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	schema.Required = slices.DeleteFunc(schema.Required, func(key string) bool {
		return slices.Contains(schema.Properties[key].Types, "null")
	})
	allowMissing(schema.Items)
	for _, property := range schema.Properties {
		allowMissing(property)
	}
}

func TestResultsObeyTheSchema(t *testing.T) {
	var schema jsonschema.Schema
	if err := json.Unmarshal(must(os.ReadFile(resultSchema)), &schema); err != nil {
		t.Fatal(err)
	}
	resolved, stored := must(schema.Resolve(nil)), must(os.ReadFile(storedResult))
	shard := must(result.Read(bytes.NewReader(stored)))
	shard.Shard = &result.Shard{Index: 1, Count: 2, Reports: []result.Report{{Plugin: "html"}}}
	shard.Comparisons[0].RV = result.None()
	documents := map[string]any{"the stored result": parse(stored), "a shard written now": rewrite(shard)}
	for name, document := range documents {
		if err := resolved.Validate(document); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if resolved.Validate(parse(bytes.Replace(stored, []byte(`"rv_h"`), []byte(`"rvh"`), 1))) == nil {
		t.Error("a renamed field passes")
	}
}

func TestAStoredResultOpensWhole(t *testing.T) {
	stored := must(os.ReadFile(storedResult))
	r := must(result.Read(bytes.NewReader(stored)))
	if len(r.Corpora) != 4 || len(r.Comparisons) != 24 || r.Comparisons[0].Detail == nil {
		t.Fatal("the stored result has lost its corpora, comparisons or details")
	}
	expectWithin(t, "result", parse(stored), rewrite(r))
}

// expectWithin requires every old value to be in the new document, which may have more fields.
func expectWithin(t *testing.T, where string, old, now any) {
	switch old := old.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for key, value := range old {
			if _, kept := fields[key]; !kept {
				t.Fatalf("%s.%s is lost", where, key)
			}
			expectWithin(t, where+"."+key, value, fields[key])
		}
	case []any:
		items, isList := now.([]any)
		if !isList || len(items) != len(old) {
			t.Fatalf("%s had %d items, and is now %v", where, len(old), now)
		}
		for i := range old {
			expectWithin(t, fmt.Sprintf("%s[%d]", where, i), old[i], items[i])
		}
	default:
		if old != now {
			t.Fatalf("%s was %v, and is now %v", where, old, now)
		}
	}
}
