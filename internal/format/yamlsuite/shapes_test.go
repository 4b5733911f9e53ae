package yamlsuite

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"tested/internal/format/document"
	"tested/schema"
)

func TestShapesHaveTheKeysOfTheSchema(t *testing.T) {
	shapes := map[string]document.Shape{
		"root": rootShape, "tab": tabShape, "context": contextShape, "script": scriptShape, "config": configShape,
		"file": fileShape, "exception": exceptionShape, "textChannel": textChannelShape, "fileChannel": fileChannelShape,
		"builtinOracle": builtinShape, "customCheck": customShape, "specificCheck": specificShape,
		"message": document.MessageShape, "link": document.LinkShape, "function": document.FunctionShape,
		"valueOptions": document.ValueOptionsShape, "random": randomShape, "generator": generatorShape, "step": stepShape,
		"rule": ruleShape, "sourceCheck": document.SourceCheckShape, "hook": document.HookShape,
		"textOptions": document.TextOptionsShape, "fileOptions": document.FileOptionsShape,
	}
	var suite struct {
		Definitions map[string]struct {
			Properties map[string]map[string]any `json:"properties"`
		} `json:"definitions"`
	}
	if err := json.Unmarshal([]byte(schema.Suite), &suite); err != nil {
		t.Fatal(err)
	}
	for name, definition := range suite.Definitions {
		got, want := slices.Sorted(maps.Keys(definition.Properties)), slices.Sorted(slices.Values(shapes[name].Keys))
		if !slices.Equal(got, want) {
			t.Errorf("%s: the schema has %v, the reader %v", name, got, want)
		}
		for key, property := range definition.Properties {
			if property["description"] == nil && property["$ref"] == nil {
				t.Errorf("%s.%s has no description", name, key)
			}
		}
		delete(shapes, name)
	}
	for name := range shapes {
		t.Errorf("the schema lacks %s", name)
	}
}
