package main

import (
	"cmp"
	"fmt"
	"log/slog"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tested/feedback"
	"tested/internal/judge"
	"tested/internal/report/logs"
	"tested/internal/text/files"
)

// variables is the value of --set.
type variables []string

func addVariables(command *cobra.Command, into *variables) {
	command.Flags().Var(into, "set", "set a variable of a Moe task, or for hooks; can be repeated")
}

func (v *variables) String() string { return strings.Join(*v, " ") }
func (*variables) Type() string     { return "NAME=VALUE" }

func (v *variables) Set(setting string) error {
	if !regexp.MustCompile(`^[A-Za-z_][\w.+-]*=`).MatchString(setting) {
		return fmt.Errorf("got %q, want NAME=VALUE", setting)
	}
	*v = append(*v, setting)
	return nil
}

func (v variables) get(name string) string {
	for _, setting := range slices.Backward(v) {
		if value, found := strings.CutPrefix(setting, name+"="); found {
			return value
		}
	}
	return ""
}

// keepRecords has a judgement keep TDIR and its logs where the command line says. The returned function ends them.
func (r *runner) keepRecords(handedIn *judge.Submission) (func(*feedback.Judgement) error, error) {
	places := logs.Places{Dir: cmp.Or(r.results, r.variables.get("TDIR")), Staff: r.variables.get("LOG"), Contestant: r.variables.get("USER_LOG")}
	if places == (logs.Places{}) {
		return func(*feedback.Judgement) error { return nil }, nil
	}
	source, _ := os.Stat(handedIn.Source)
	for _, path := range []string{places.Dir, places.Staff, places.Contestant} {
		if existing, err := os.Stat(path); err == nil && (os.SameFile(existing, source) || existing.IsDir() && files.Within(path, handedIn.Source)) {
			return nil, fmt.Errorf("%s would be emptied, and holds the submission", path)
		}
	}
	keeper, err := logs.Open(places)
	if err != nil {
		return nil, err
	}
	handlers := []slog.Handler{keeper}
	if log := r.global.logger(); log != nil {
		handlers = append(handlers, log.Handler())
	}
	handedIn.Results, handedIn.Log = keeper.Dir, slog.New(slog.NewMultiHandler(handlers...))
	for _, path := range []string{keeper.Staff, keeper.Contestant} {
		if path != "" {
			handedIn.Private = append(handedIn.Private, path)
		}
	}
	return keeper.Close, nil
}
