package tests

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"tested/internal/lang/lint"
	"tested/internal/lang/pack"
)

// lintCommand is `lint LANGUAGE FILE STATUS [OPTIONS]`: it judges with the linter on and with these
// JSON options for the language, and skips if the machine lacks the linter. stdout gets a line for each
// annotation, "LINE:COLUMN+WIDTH TYPE: TEXT <URL>" counting from 1, and for each message to staff.
func lintCommand(ts *testscript.TestScript, negated bool, arguments []string) {
	if negated || len(arguments) < 3 || len(arguments) > 4 {
		ts.Fatalf("usage: lint LANGUAGE FILE STATUS [OPTIONS]")
	}
	language, options := arguments[0], json.RawMessage(append(arguments[3:], "{}")[0])
	needLinter(ts, language, options)
	root := layout(ts.Getenv("WORK"))
	ts.Check(root.write(map[string]string{"submission/source": ts.ReadFile(arguments[1])}))
	settings := map[string]any{"options": map[string]any{"language": map[string]any{language: options}}}
	maps.Copy(settings, *ts.Value("settings").(*map[string]any))
	command, err := root.command(language, settings)
	ts.Check(err)
	command.Args = append(command.Args, "--packs", root.path("packs"))
	result, err := finish(command)
	ts.Check(err)
	remarks, err := remarksIn(result.stream)
	ts.Check(err)
	_, err = fmt.Fprint(ts.Stdout(), remarks)
	ts.Check(err)
	if result.status != arguments[2] {
		ts.Fatalf("got %q, want %q:\n%s", result.status, arguments[2], result.stream)
	}
}

// needLinter leaves a script's own packs alone, as some lack a linter on purpose.
func needLinter(ts *testscript.TestScript, language string, options json.RawMessage) {
	if !(pack.Library{}).Has(language) {
		return
	}
	needCommand(ts, false, []string{language})
	p, err := pack.Library{}.Load(language)
	ts.Check(err)
	var chosen map[string]any
	ts.Check(json.Unmarshal(options, &chosen))
	name, _ := chosen["linter"].(string)
	linter, err := lint.Load(p, name)
	ts.Check(err)
	if linter == nil {
		ts.Fatalf("%s has no linter", language)
	} else if _, err := linter.Find(context.Background()); err != nil && toolchainsRequired() {
		ts.Fatalf("%v", err)
	} else if err != nil {
		ts.Value("t").(testscript.T).Skip(fmt.Sprintf("skipping %s: %v", linter.Title, err))
	}
}

func remarksIn(stream string) (string, error) {
	var remarks strings.Builder
	for line := range strings.Lines(stream) {
		update := struct {
			Command, Text, Type, ExternalURL string
			Row, Column, Columns             int
			Message                          any
		}{Column: -1}
		if err := json.Unmarshal([]byte(line), &update); err != nil {
			return "", err
		}
		if message, _ := update.Message.(map[string]any); message["permission"] == "staff" {
			fmt.Fprintf(&remarks, "staff: %s\n", message["description"])
		}
		if update.Command == "annotate-code" {
			fmt.Fprintf(&remarks, "%d:%d+%d %s: %s <%s>\n", update.Row+1, update.Column+1, update.Columns, update.Type, update.Text, update.ExternalURL)
		}
	}
	return remarks.String(), nil
}
