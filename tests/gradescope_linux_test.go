package tests

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"tested/internal/text/files"
)

func TestAnAutograderRunsInGradescopesLayout(t *testing.T) {
	need(t, "python")
	need(t, "bash")
	if runtime.GOARCH != "amd64" {
		t.Skip("skipping, as Gradescope's machines have another processor")
	}
	t.Parallel()
	root := t.TempDir()
	run := func(name string, arguments ...string) {
		t.Helper()
		command := exec.Command(name, arguments...)
		command.Dir = root
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", name, err, output)
		}
	}
	exercise := filepath.Join(repository, "exercise", "scored-exam")
	run(binary, "export", "--gradescope", exercise)
	run("python3", "-m", "zipfile", "-e", "autograder.zip", "source")
	run("bash", "source/setup.sh")
	run("install", "source/run_autograder", "run_autograder")
	for name, want := range map[string]float64{"solution.py": 10, "": 0} {
		source, _ := os.ReadFile(filepath.Join(exercise, "solution", name))
		check(t, files.Write(root, "submission/my answer (1).py", string(source)))
		run("./run_autograder")
		data, err := os.ReadFile(filepath.Join(root, "results", "results.json"))
		check(t, err)
		var results struct {
			Score float64
			Tests []any
		}
		if err := json.Unmarshal(data, &results); err != nil || results.Score != want || len(results.Tests) == 0 {
			t.Errorf("%q: got %s, want the score %v", name, data, want)
		}
	}
}
