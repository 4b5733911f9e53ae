package rules

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"tested/internal/format/yamlsuite"
	"tested/internal/lang/pack"
)

func TestOutlinesOfTheBuiltInPacks(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/outlines.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) {
			name, _, _ := strings.Cut(file.Name, "/")
			language, err := pack.Library{}.Load(name)
			if err != nil {
				t.Fatal(err)
			}
			var demands []string
			source := string(file.Data)
			for strings.HasPrefix(source, "+ ") || strings.HasPrefix(source, "- ") {
				var line string
				line, source, _ = strings.Cut(source, "\n")
				demands = append(demands, line)
			}
			facts := Outline(language, []string{"main"}, map[string]string{"main": source})
			checker := Checker{Facts: facts, Spell: language.Naming.Function.Apply, Asked: func(string) bool { return false }}
			for _, demand := range demands {
				s, err := yamlsuite.Parse("suite.yaml", "- tab: T\n  rules:\n  - "+demand[2:])
				if err != nil {
					t.Fatal(err)
				}
				breaches := checker.Check(s.Groups[0].Contexts[0].Testcases[0].Rule)
				if kept := len(breaches) == 0; kept != (demand[0] == '+') || !kept && breaches[0].Cause == Undefined {
					t.Errorf("%s: got the breaches %+v", demand, breaches)
				}
			}
		})
	}
}
