package tested_test

import (
	"bytes"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"tested"
	"tested/feedback"
)

func writeTree(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func prepared(t *testing.T, c tested.EngineConfig, dir string) (*tested.Engine, *tested.Exercise) {
	engine := tested.NewEngine(c)
	exercise, err := engine.Prepare(t.Context(), tested.ExerciseConfig{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		exercise.Close()
		engine.Close(t.Context())
	})
	return engine, exercise
}

func TestJudgementsSideBySideKeepTheirOwnResults(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("skipping, as the machine lacks bash")
	}
	dir := writeTree(t, map[string]string{
		"ex/suite.yaml": "- tab: T\n  testcases:\n  - {stdin: a, stdout: !programming_language {bash: shell, default: a}}\n",
		"right.py":      "print(input())", "wrong.py": "print('b')", "crash.py": "1 / 0", "broken.py": "def", "right.sh": "echo shell",
	})
	engine, exercise := prepared(t, tested.EngineConfig{}, filepath.Join(dir, "ex"))
	var judging sync.WaitGroup
	for range 2 {
		for name, want := range map[string]feedback.Verdict{
			"right.py": feedback.OK, "wrong.py": feedback.WA, "crash.py": feedback.RE, "broken.py": feedback.CE, "right.sh": feedback.OK,
		} {
			judging.Go(func() {
				if result := engine.Judge(t.Context(), exercise, tested.Submission{Source: filepath.Join(dir, name)}); result.Verdict != want {
					t.Errorf("%s: got %s, want %s: %+v", name, result.Verdict, want, result.Messages)
				}
			})
		}
	}
	judging.Wait()
}

func TestTheModelAnswersARandomTestOnce(t *testing.T) {
	// A file can be read while the engine still tells of filling its cache.
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = log.Close() })
	logger := slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	engine, exercise := prepared(t, tested.EngineConfig{Logger: logger}, "exercise/random-tests")
	seen := 0
	for _, wantsModel := range []bool{true, false} {
		result := engine.Judge(t.Context(), exercise, tested.Submission{Source: "exercise/random-tests/evaluation/model.py"})
		said, err := os.ReadFile(log.Name())
		if err != nil {
			t.Fatal(err)
		}
		ranModel := bytes.Contains(said[seen:], []byte("/model/"))
		if seen = len(said); result.Status != feedback.Correct || ranModel != wantsModel {
			t.Errorf("got %s, and the model ran: %v; want it to run: %v", result.Status, ranModel, wantsModel)
		}
	}
}

func TestTheLibraryDerivesTheTimeLimitOfAPackage(t *testing.T) {
	dir := writeTree(t, map[string]string{
		"p/problem.yaml": "name: Sum\n", "p/data/secret/1.in": "2 3\n", "p/data/secret/1.ans": "5\n",
		"p/submissions/accepted/right.py": "print(5)",
		"slow.py":                         "import time\nwhile time.process_time() < 10: pass\nprint(5)",
	})
	c := tested.Config{Language: "python", Resources: filepath.Join(dir, "p"), Suite: "problem.yaml", Source: filepath.Join(dir, "slow.py"), Workdir: t.TempDir()}
	if result := tested.Judge(t.Context(), c); result.Verdict != feedback.TL {
		t.Errorf("got %s, want TL: %+v", result.Verdict, result.Messages)
	}
}

func TestPrepareNamesTheFileAndLineOfAMistake(t *testing.T) {
	dir := writeTree(t, map[string]string{"suite.yaml": "- tab: T\n  testcases:\n  - {stdni: a}\n"})
	engine := tested.NewEngine(tested.EngineConfig{})
	defer engine.Close(t.Context())
	if _, err := engine.Prepare(t.Context(), tested.ExerciseConfig{Dir: dir}); err == nil || !strings.Contains(err.Error(), filepath.Join(dir, "suite.yaml")+":3") {
		t.Errorf("got %v", err)
	}
}
