package config

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
)

const schemaPath = "../../../schemas/config.schema.json"

// TestSchemaAgreesWithLoad changes each value of a full configuration in turn,
// and adds an unknown key to each mapping. What the schema accepts must load,
// unless the fault is one that a schema cannot see; what it refuses must not.
func TestSchemaAgreesWithLoad(t *testing.T) {
	var published jsonschema.Schema
	must(0, json.Unmarshal(must(os.ReadFile(schemaPath)), &published))
	schema := must(published.Resolve(&jsonschema.ResolveOptions{ValidateDefaults: true}))
	_, document := everyKey()
	acrossKeys := regexp.MustCompile("with its unit|a test needs the traits")
	check := func(change string) {
		text := string(must(json.Marshal(document)))
		var instance any
		must(0, json.Unmarshal([]byte(text), &instance))
		invalid := schema.Validate(instance)
		_, err := load(t, "c.json", text)
		beyondSchema := err != nil && acrossKeys.MatchString(err.Error())
		if (invalid == nil) != (err == nil) && !beyondSchema {
			t.Errorf("%s: the schema says %v, Load says %v", change, invalid, err)
		}
	}
	check("unchanged")
	walk(document, func(object map[string]any) {
		object["unknown"] = 1
		check("a key added")
		delete(object, "unknown")
		for key, old := range maps.Clone(object) {
			values := []any{"nonsense", []any{[]any{}}}
			if _, number := old.(int); number {
				values = append(values, -1, 0, 1, 2.5, 9, 10, 1000, 1001, 4097, 10_001, 10_000_001)
			}
			for _, object[key] = range values {
				check(fmt.Sprint(key, ": ", object[key]))
			}
			delete(object, key)
			check("without " + key)
			object[key] = old
		}
	})
}

// walk visits the mappings whose keys are the host's.
func walk(value any, visit func(map[string]any)) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			walk(item, visit)
		}
	case map[string]any:
		visit(value)
		for key, item := range value {
			if key != "options" && key != "sweep" {
				walk(item, visit)
			}
		}
	}
}

// TestEveryKeyIsCovered learns each mapping's keys from the message that lists
// them, so that a new key must enter the fixture, the schema and the manual.
func TestEveryKeyIsCovered(t *testing.T) {
	fixture, document := everyKey()
	manual := string(must(os.ReadFile("../../../docs/configuration.md")))
	keys := slices.Collect(maps.Keys(newDecoder("").rootFields()))
	walk(document, func(object map[string]any) {
		object["zzz"] = 1
		_, err := load(t, "c.json", string(must(json.Marshal(document))))
		delete(object, "zzz")
		for _, quoted := range regexp.MustCompile(`"(\w+)"`).FindAllStringSubmatch(err.Error(), -1) {
			keys = append(keys, quoted[1])
		}
	})
	for _, key := range keys {
		isCovered := strings.Contains(fixture, key+":") && strings.Contains(manual, "`"+key+"`")
		if key != "zzz" && !isCovered {
			t.Errorf("%s is missing from testdata/every-key.yaml or docs/configuration.md", key)
		}
	}
}
