package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestTutorial follows docs/tutorial.md. A block after "`FILE`:" is saved as
// that file, and each command must print what the page shows; "…" stands for anything.
func TestTutorial(t *testing.T) {
	t.Parallel()
	need(t, "python")
	page, err := os.ReadFile("../docs/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	dir, commands := t.TempDir(), 0
	for _, block := range regexp.MustCompile("(?s)(?:`([^`\n]+)`:\n\n)?```(\\w+)\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		if file, kind, text := block[1], block[2], block[3]; kind != "console" {
			if err := layout(dir).write(map[string]string{file: text}); err != nil {
				t.Fatal(err)
			}
			continue
		}
		for _, step := range regexp.MustCompile(`(?m)^\$ `).Split(block[3], -1)[1:] {
			line, want, _ := strings.Cut(step, "\n")
			command := exec.Command("sh", "-c", line)
			command.Dir, command.Env = dir, append(os.Environ(), "PATH="+filepath.Dir(binary)+":"+os.Getenv("PATH"))
			got, _ := command.CombinedOutput() // a wrong submission is a failure too
			if pattern := strings.ReplaceAll(regexp.QuoteMeta(want), "…", ".*"); !regexp.MustCompile(`(?s)\A` + pattern + `\z`).Match(got) {
				t.Fatalf("$ %s\ngot:\n%s\nwant:\n%s", line, got, want)
			}
			commands++
		}
	}
	if commands == 0 {
		t.Fatal("the page has no commands")
	}
}
