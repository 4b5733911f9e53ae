package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tested/internal/lang/pack"
)

func TestTutorial(t *testing.T) {
	t.Parallel()
	followPage(t, readPage(t, "tutorial.md"))
}

// TestCookbook follows each recipe of docs/cookbook.md by itself.
func TestCookbook(t *testing.T) {
	t.Parallel()
	recipes := regexp.MustCompile(`(?m)^## `).Split(readPage(t, "cookbook.md"), -1)[1:]
	if len(recipes) == 0 {
		t.Fatal("the page has no recipes")
	}
	for _, recipe := range recipes {
		title, text, _ := strings.Cut(recipe, "\n")
		t.Run(title, func(t *testing.T) { followPage(t, text) })
	}
}

func readPage(t *testing.T, name string) string {
	t.Helper()
	page, err := os.ReadFile(filepath.Join("..", "docs", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

var (
	pageBlock       = regexp.MustCompile("(?s)(?:`([^`\n]+)`:\n\n)?```(\\w+)\n(.*?)```")
	pageRequirement = regexp.MustCompile(`<!-- needs: (.*) -->`)
)

// followPage does what a page says, in an empty folder. A block after "`FILE`:" is saved as that
// file, and each command must print what the page shows; "…" stands for anything.
// It needs the language of every block, and that each "<!-- needs: COMMAND -->" succeeds.
func followPage(t *testing.T, page string) {
	t.Helper()
	blocks := pageBlock.FindAllStringSubmatch(page, -1)
	for _, block := range blocks {
		if (pack.Library{}).Has(block[2]) {
			need(t, block[2])
		}
	}
	for _, requirement := range pageRequirement.FindAllStringSubmatch(page, -1) {
		if err := exec.Command("sh", "-c", requirement[1]).Run(); err != nil && toolchainsRequired() {
			t.Fatalf("%s: %v", requirement[1], err)
		} else if err != nil {
			t.Skipf("skipping for want of %s: %v", requirement[1], err)
		}
	}
	dir, commands := t.TempDir(), 0
	for _, block := range blocks {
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
