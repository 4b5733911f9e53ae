package schema_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/xeipuuv/gojsonschema"
	"go.yaml.in/yaml/v3"

	"tested/internal/lang/pack"
	"tested/internal/suite/expr"
	"tested/languages"
	"tested/schema"
)

// described is the part of a JSON Schema that mirrors a Go type.
type described struct {
	Ref                     string `json:"$ref"`
	AllOf                   []*described
	Description             string
	Type                    any
	Enum                    []string
	Items                   *described
	AdditionalProperties    json.RawMessage
	Properties, Definitions map[string]*described
}

var jsonTypes = map[reflect.Kind]string{
	reflect.Struct: "object", reflect.Map: "object", reflect.Slice: "array",
	reflect.String: "string", reflect.Bool: "boolean", reflect.Int: "integer",
}

func (root *described) mirror(t *testing.T, path string, d *described, goType reflect.Type) {
	t.Helper()
	switch {
	case len(d.AllOf) == 1:
		root.mirror(t, path, d.AllOf[0], goType)
	case d.Ref != "":
		root.mirror(t, path, root.Definitions[strings.TrimPrefix(d.Ref, "#/definitions/")], goType)
	case d.Enum == nil && !strings.Contains(fmt.Sprint(d.Type), jsonTypes[goType.Kind()]):
		t.Errorf("%s: got type %v, want %s", path, d.Type, jsonTypes[goType.Kind()])
	case goType.Kind() == reflect.Slice:
		root.mirror(t, path+"[]", d.Items, goType.Elem())
	case goType.Kind() == reflect.Map && goType.Elem().Kind() != reflect.Interface:
		var values described
		if err := json.Unmarshal(d.AdditionalProperties, &values); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		root.mirror(t, path+".*", &values, goType.Elem())
	case goType.Kind() == reflect.Struct:
		extra := maps.Clone(d.Properties)
		for field := range goType.Fields() {
			key := field.Tag.Get("yaml")
			if property := d.Properties[key]; property == nil || property.Description == "" {
				t.Errorf("%s.%s: pack.schema.json does not describe this key", path, key)
			} else {
				root.mirror(t, path+"."+key, property, field.Type)
			}
			delete(extra, key)
		}
		if len(extra) > 0 || string(d.AdditionalProperties) != "false" {
			t.Errorf("%s: the schema allows keys that the manifest lacks: %v", path, slices.Collect(maps.Keys(extra)))
		}
	}
}

func TestPackSchemaMirrorsManifest(t *testing.T) {
	var root described
	if err := json.Unmarshal([]byte(schema.Pack), &root); err != nil {
		t.Fatal(err)
	}
	root.mirror(t, "pack", &root, reflect.TypeFor[pack.Manifest]())
	for name, want := range map[string]any{"type": expr.Types(), "construct": pack.Constructs} {
		if got := root.Definitions[name].Enum; fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func manifestErrors(t *testing.T, source []byte) []gojsonschema.ResultError {
	t.Helper()
	var manifest any
	if err := yaml.Unmarshal(source, &manifest); err != nil {
		t.Fatal(err)
	}
	result, err := gojsonschema.Validate(gojsonschema.NewStringLoader(schema.Pack), gojsonschema.NewGoLoader(manifest))
	if err != nil {
		t.Fatal(err)
	}
	return result.Errors()
}

func TestBuiltInManifestsAreValid(t *testing.T) {
	for _, name := range (pack.Library{}).Names() {
		source, err := fs.ReadFile(languages.Packs, name+"/pack.yaml")
		if err != nil {
			t.Fatal(err)
		}
		if problems := manifestErrors(t, source); len(problems) > 0 {
			t.Errorf("%s: %v", name, problems)
		}
	}
}

func TestPackSchemaAgreesWithLoader(t *testing.T) {
	for keys, want := range map[string]bool{
		`title: T, extensions: [t], submission: s, run: r`:                                      true,
		`extends: bash, naming: {class: flat_case, function: dash_case, constant: macro_case}`:  true,
		`extends: bash, quoting: {q: {keep: ascii, unit: utf16, numeric: [x]}, r: {keep: all}}`: true,
		`title: T, extensions: [t], submission: s`:                                              false,
		`extends: bash, naming: {class: kebab}`:                                                 false,
		`extends: bash, types: {keys: {mop: []}}`:                                               false,
		`extends: bash, quoting: {q: {unit: rune}}`:                                             false,
		`extends: bash, compile: [{ran: x}]`:                                                    false,
	} {
		dir, source := t.TempDir(), []byte("{version: 1, "+keys+"}")
		if err := os.WriteFile(filepath.Join(dir, "pack.yaml"), source, 0o644); err != nil {
			t.Fatal(err)
		}
		_, err := pack.Library{Dirs: []string{dir}}.Load(filepath.Base(dir))
		if problems := manifestErrors(t, source); (err == nil) != want || (len(problems) == 0) != want {
			t.Errorf("%s: the schema gives %v and the loader %v, want valid: %t", keys, problems, err, want)
		}
	}
}
