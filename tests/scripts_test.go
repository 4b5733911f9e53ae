package tests

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"tested/internal/lang/build"
	"tested/internal/lang/pack"
)

// TestScripts runs scripts/*/*.txtar. Those in a folder that is named after a
// language need its toolchain. Besides `exec tested` and $REPOSITORY, scripts have:
//
//	need LANGUAGE…                        skip if the machine lacks one
//	need-framework LANGUAGE               skip if it lacks the framework for that language's unit tests
//	need-module NAME…                     skip if Python lacks one
//	configure JSON                        these keys go into later configurations
//	judge LANGUAGE FILE STATUS [MARKS]    judge FILE in production mode, against resources/suite.yaml
//	                                      with workdir/; want valid feedback, which becomes stdout
func TestScripts(t *testing.T) {
	folders, err := os.ReadDir("scripts")
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		t.Run(folder.Name(), func(t *testing.T) {
			if (pack.Library{}).Has(folder.Name()) {
				need(t, folder.Name())
			}
			testscript.Run(t, testscript.Params{
				Dir: filepath.Join("scripts", folder.Name()), Setup: setUpScript, RequireExplicitExec: true,
				Cmds: map[string]func(*testscript.TestScript, bool, []string){
					"need": needCommand, "need-module": needModuleCommand, "configure": configureCommand, "judge": judgeCommand,
					"lint": lintCommand, "need-framework": needFrameworkCommand, "warm-and-cold": warmAndColdCommand,
				},
			})
		})
	}
}

// setUpScript lets scripts find the toolchains as the developer does.
func setUpScript(env *testscript.Env) error {
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); name != "TMPDIR" && name != "PWD" && name != "WORK" {
			env.Setenv(name, value)
		}
	}
	env.Setenv("PATH", filepath.Dir(binary)+string(os.PathListSeparator)+os.Getenv("PATH"))
	env.Setenv("REPOSITORY", repository)
	env.Values["settings"], env.Values["t"], env.Values["env"] = &map[string]any{}, env.T(), slices.Clone(env.Vars)
	return nil
}

func needCommand(ts *testscript.TestScript, _ bool, languages []string) {
	for _, language := range languages {
		if err := lacking(language); err != nil && toolchainsRequired() {
			ts.Fatalf("%v", err)
		} else if err != nil {
			ts.Value("t").(testscript.T).Skip(fmt.Sprintf("skipping %s: %v", language, err))
		}
	}
}

func needFrameworkCommand(ts *testscript.TestScript, _ bool, arguments []string) {
	language, err := pack.Library{}.Load(arguments[0])
	ts.Check(err)
	if err := build.Probe(context.Background(), language); err != nil && toolchainsRequired() {
		ts.Fatalf("%v", err)
	} else if err != nil {
		ts.Value("t").(testscript.T).Skip(fmt.Sprintf("skipping: %v", err))
	}
}

func needModuleCommand(ts *testscript.TestScript, _ bool, modules []string) {
	const probe = "import importlib.util, sys; sys.exit(not all(map(importlib.util.find_spec, sys.argv[1:])))"
	if err := ts.Exec("python3", append([]string{"-c", probe}, modules...)...); err != nil && toolchainsRequired() {
		ts.Fatalf("Python lacks one of %v", modules)
	} else if err != nil {
		ts.Value("t").(testscript.T).Skip(fmt.Sprintf("skipping: Python lacks one of %v", modules))
	}
}

func configureCommand(ts *testscript.TestScript, _ bool, arguments []string) {
	ts.Check(json.Unmarshal([]byte(strings.Join(arguments, " ")), ts.Value("settings")))
}

func judgeCommand(ts *testscript.TestScript, negated bool, arguments []string) {
	if negated || len(arguments) < 3 || len(arguments) > 4 {
		ts.Fatalf("usage: judge LANGUAGE FILE STATUS [MARKS]")
	}
	root, source := layout(ts.Getenv("WORK")), ts.ReadFile(arguments[1])
	ts.Check(root.write(map[string]string{"submission/source": source}))
	command, err := root.command(arguments[0], *ts.Value("settings").(*map[string]any))
	ts.Check(err)
	// What the script has changed with `env` counts.
	for _, entry := range ts.Value("env").([]string) {
		name, _, _ := strings.Cut(entry, "=")
		command.Env = append(command.Env, name+"="+ts.Getenv(name))
	}
	result, err := finish(command)
	ts.Check(err)
	_, err = fmt.Fprint(ts.Stdout(), result.stream)
	ts.Check(err)
	if result.status != arguments[2] || len(arguments) == 4 && result.marks != arguments[3] {
		ts.Fatalf("got %q with testcases %s, want %q", result.status, result.marks, arguments[2:])
	}
	if ts.ReadFile("submission/source") != source {
		ts.Fatalf("the judge changed the submission's file")
	}
}
