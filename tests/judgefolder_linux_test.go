package tests

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"tested/internal/author/judgefolder"
)

func TestJudgeFolderRunsAsOnDodona(t *testing.T) {
	need(t, "bash")
	t.Parallel()
	root := newLayout(t)
	check(t, root.write(map[string]string{
		"my packs/shell/pack.yaml": "{version: 1, extends: bash}",
		"resources/suite.yaml":     "[{tab: Greeting, testcases: [{stdin: you, stdout: hello you}, {stdin: me, stdout: wrong}]}]",
		"submission/source":        `read -r name; echo "hello $name"`,
	}))
	if output, err := exec.Command(binary, "judge-folder", root.path("judge"), "--packs", root.path("my packs"), "--arch", runtime.GOARCH).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	check(t, judgefolder.CheckSize(root.path("judge")))
	check(t, os.RemoveAll(root.path("my packs")))

	command, err := root.command("shell", nil)
	check(t, err)
	command.Path, command.Args = root.path("judge", "run"), []string{root.path("judge", "run")}
	command.Dir, command.Env = root.path("workdir"), []string{"PATH=" + os.Getenv("PATH")}
	if os.Geteuid() == 0 {
		handOver(t, root, command)
	}
	result, err := finish(command)
	if err != nil || result.status != "wrong" || result.marks != "+-" || !strings.Contains(result.stream, "hello me") {
		t.Fatalf("got %v and\n%s\nwant one right and one wrong testcase", err, result.stream)
	}
}
