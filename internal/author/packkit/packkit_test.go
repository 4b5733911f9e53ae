package packkit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tested/internal/judge"
	"tested/internal/lang/render"
	"tested/internal/suite"
	"tested/internal/suite/expr"
)

func TestEveryTypeHasValues(t *testing.T) {
	for _, name := range expr.Types() {
		if _, isScalar := scalars[name]; isScalar == (collections[name] != "") {
			t.Errorf("%s must be in exactly one of the tables of values", name)
		}
	}
}

func TestManualNamesAllThatTheSuiteCalls(t *testing.T) {
	page, err := os.ReadFile("../../../docs/pack-kit.md")
	if err != nil {
		t.Fatal(err)
	}
	for context := range (&suite.Suite{Groups: wholeSuite()}).Contexts() {
		for _, testcase := range context.Testcases {
			for node := range testcase.Statement.All() {
				if node.Kind == expr.Call && !expr.Type(strings.TrimPrefix(node.Name, "echo_")).Valid() && !strings.Contains(string(page), "`"+node.Name) {
					t.Errorf("docs/pack-kit.md does not describe %s", node.Name)
				}
			}
		}
	}
}

func TestSkeletonGeneratesAHarness(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "lua")
	if err := NewSkeleton(dir); err != nil {
		t.Fatal(err)
	}
	trial, err := NewTrial(judge.New(judge.Settings{Packs: []string{dir}}), "lua", t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	s, _ := suiteFor(trial.Generator, "")
	var contexts []*suite.Context
	for context := range s.Contexts() {
		contexts = append(contexts, context)
	}
	unit, err := trial.Generator.Unit(render.Setting{}, "dir", contexts, func(c suite.Content) (string, error) { return c.Text, nil })
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	err = trial.Generator.Harness(unit, func(name, text string) error {
		files[name] = text
		return nil
	})
	if want := `report_value(join_texts("a", "b"))`; err != nil || !strings.Contains(files["tested_harness.lua"], want) {
		t.Errorf("got %v and %q, want a harness with %s", err, files, want)
	}
}
