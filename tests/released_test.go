package tests

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"

	"tested/feedback"
	"tested/internal/lang/pack"
	"tested/internal/text/textio"
)

// releasedCommit is the release whose programs must keep working, and whose files must keep opening.
const releasedCommit = "39ecd6d"

// released is a checkout of that commit, with its binary.
type released struct{ dir, binary string }

func TestPromisesToTheReleasedCommit(t *testing.T) {
	t.Parallel()
	old := checkOutReleased(t)
	t.Run("exported API", old.testAPI)
	t.Run("commands and flags", func(t *testing.T) { old.testCommand(t) })
	t.Run("packs", old.testPacks)
	t.Run("exercises and results", old.testExercises)
}

func checkOutReleased(t *testing.T) released {
	if err := exec.Command("git", "cat-file", "-e", releasedCommit).Run(); err != nil && toolchainsRequired() {
		t.Fatalf("commit %s is not in Git's history: %v", releasedCommit, err)
	} else if err != nil {
		t.Skipf("skipping, as commit %s is not in Git's history: %v", releasedCommit, err)
	}
	old := released{dir: t.TempDir(), binary: filepath.Join(t.TempDir(), "tested")}
	archive := filepath.Join(t.TempDir(), "released.tar")
	// With today's modules, which building this test has fetched, it needs no network.
	for _, arguments := range [][]string{
		{"git", "-C", repository, "archive", "-o", archive, releasedCommit},
		{"tar", "-xf", archive},
		{"cp", filepath.Join(repository, "go.mod"), filepath.Join(repository, "go.sum"), "."},
		{"go", "build", "-trimpath", "-o", old.binary, "./cmd/tested"},
	} {
		command := exec.Command(arguments[0], arguments[1:]...)
		command.Dir, command.Env = old.dir, offline()
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", arguments, err, output)
		}
	}
	return old
}

func offline() []string { return append(os.Environ(), "GOPROXY=off") }

func (old released) testAPI(t *testing.T) {
	load := func(dir string) *apidiff.Module {
		config := &packages.Config{Dir: dir, Env: offline(), Mode: packages.NeedName | packages.NeedTypes, BuildFlags: []string{"-trimpath"}}
		loaded, err := packages.Load(config, ".", "./feedback", "./languages", "./schema")
		if err != nil || packages.PrintErrors(loaded) > 0 {
			t.Fatalf("loading %s: %v", dir, err)
		}
		module := &apidiff.Module{Path: "tested"}
		for _, p := range loaded {
			module.Packages = append(module.Packages, p.Types)
		}
		return module
	}
	for _, change := range apidiff.ModuleChanges(load(old.dir), load(repository)).Changes {
		if !change.Compatible {
			t.Error(change.Message)
		}
	}
}

var (
	// flagInHelp matches a flag's names, and the word that says that it takes a value.
	flagInHelp    = regexp.MustCompile(`(?m)^ +(-\w, )?(--[\w-]+)( \S)?`)
	commandInHelp = regexp.MustCompile(`(?m)^  (\S+)`)
	formatsInHelp = regexp.MustCompile(`as FORMAT: ([\w, ]+) \(`)
)

// testCommand wants a command to have the flags, formats and subcommands that it had.
func (old released) testCommand(t *testing.T, path ...string) {
	help, err := exec.Command(old.binary, append(path, "--help")...).Output()
	check(t, err)
	before, now := string(help), printedBy(t, append(path, "--help")...)
	flags := map[string][]string{}
	for _, flag := range flagInHelp.FindAllStringSubmatch(now, -1) {
		flags[flag[2]] = flag
	}
	for _, flag := range flagInHelp.FindAllStringSubmatch(before, -1) {
		if kept := flags[flag[2]]; kept == nil || !strings.HasPrefix(kept[1], flag[1]) || len(kept[3]) != len(flag[3]) {
			t.Errorf("tested %v had the flag %q, and now has %q", path, flag[0], kept)
		}
	}
	if formats := formatsInHelp.FindStringSubmatch(before); formats != nil {
		for format := range strings.SplitSeq(formats[1], ", ") {
			if !regexp.MustCompile(`as FORMAT: [\w, ]*\b` + format + `\b`).MatchString(now) {
				t.Errorf("tested %v has lost the format %s", path, format)
			}
		}
	}
	_, list, _ := strings.Cut(before, "Available Commands:\n")
	list, _, _ = strings.Cut(list, "\n\n")
	for _, command := range commandInHelp.FindAllStringSubmatch(list, -1) {
		if !strings.Contains(now, "\n"+command[0]+" ") {
			t.Errorf("tested %v has lost the command %s", path, command[1])
		}
		old.testCommand(t, append(path, command[1])...)
	}
}

func (old released) testPacks(t *testing.T) {
	packs := filepath.Join(old.dir, "languages")
	// The first judgement in a language also fills the cache.
	check(t, os.WriteFile(filepath.Join(old.dir, "dirconfig.json"), []byte(`{"evaluation": {"time_limit": 300}}`), 0o644))
	for _, language := range (pack.Library{Dirs: []string{packs}}).Names() {
		t.Run(language, func(t *testing.T) {
			need(t, language)
			printedBy(t, "run", filepath.Join(old.dir, "exercise", "every-language"), "-p", language, "--packs", packs, "--lint=false")
		})
	}
}

func (old released) testExercises(t *testing.T) {
	need(t, "python")
	need(t, "c")
	exercises, _ := filepath.Glob(filepath.Join(old.dir, "exercise", "*"))
	runs := map[string][]string{}
	for _, dir := range exercises {
		runs[dir] = []string{dir}
	}
	for _, pattern := range []string{"*/wrong.py", "*/solution/wrong.py", "*/solution/partial.py"} {
		others, _ := filepath.Glob(filepath.Join(old.dir, "exercise", pattern))
		for _, file := range others {
			runs[file] = []string{strings.TrimSuffix(filepath.Dir(file), "/solution"), "-s", file}
		}
	}
	delete(runs, filepath.Join(old.dir, "exercise", "every-language"))
	if len(runs) < 10 {
		t.Fatalf("found only %d examples", len(runs))
	}
	for name, arguments := range runs {
		stored, before := resultOf(t, old.binary, arguments)
		var again bytes.Buffer
		if err := textio.WriteJSON(&again, before); err != nil || !bytes.Equal(again.Bytes(), stored) {
			t.Errorf("%s: the result\n%s\nis written back as\n%s (%v)", name, stored, &again, err)
		}
		if _, now := resultOf(t, binary, arguments); now.Grade != before.Grade || len(now.Groups) != len(before.Groups) {
			t.Errorf("%s: got %v in %d tabs, want %v in %d", name, now.Grade, len(now.Groups), before.Grade, len(before.Groups))
		}
	}
}

func resultOf(t *testing.T, judge string, arguments []string) (stored []byte, result feedback.Result) {
	t.Helper()
	// A submission that is not accepted is a failure too.
	stored, _ = exec.Command(judge, append([]string{"run", "--format", "json", "--lint=false"}, arguments...)...).Output()
	if err := json.Unmarshal(stored, &result); err != nil || result.Verdict == feedback.TSF {
		t.Fatalf("%s run %v: %v\n%s", judge, arguments, err, stored)
	}
	return stored, result
}
