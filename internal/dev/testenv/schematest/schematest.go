// Package schematest holds the JSON Schemas to the loaders.
package schematest

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"reverify/internal/base/yamlfile"
	"reverify/internal/dev/testenv"
)

// Schema is one of the files in schemas/.
type Schema struct{ compiled *jsonschema.Schema }

// Load compiles schemas/NAME.schema.json.
func Load(t *testing.T, name string) Schema {
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(testenv.Read(t, testenv.Repo("schemas/"+name+".schema.json"))))
	testenv.Must(t, err)
	compiler := jsonschema.NewCompiler()
	testenv.Must(t, compiler.AddResource("urn:schema", document))
	compiled, err := compiler.Compile("urn:schema")
	testenv.Must(t, err)
	return Schema{compiled}
}

// Validate checks YAML text.
func (s Schema) Validate(text string) error {
	var value any
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		return err
	}
	data, err := json.Marshal(value)
	if err == nil {
		value, err = jsonschema.UnmarshalJSON(bytes.NewReader(data))
	}
	if err != nil {
		return err
	}
	return s.compiled.Validate(value)
}

// HasKeysOf fails the test unless the schema and the type have the same keys at every level.
func (s Schema) HasKeysOf(t *testing.T, loaded reflect.Type) {
	keys := yamlfile.Keys(loaded)
	for i, key := range keys {
		if field := loaded.Field(i).Type; key != "-" && field.Kind() == reflect.Slice && field.Elem().Kind() == reflect.Struct {
			Schema{s.compiled.Properties[key].Items2020}.HasKeysOf(t, field.Elem())
		}
	}
	keys = slices.DeleteFunc(keys, func(key string) bool { return key == "-" })
	slices.Sort(keys)
	testenv.Equal(t, strings.Join(slices.Sorted(maps.Keys(s.compiled.Properties)), " "), strings.Join(keys, " "))
}
