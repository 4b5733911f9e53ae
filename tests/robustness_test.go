package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newLayout makes a root that another user can reach too, which t.TempDir's is not.
func newLayout(t testing.TB) layout {
	root, err := os.MkdirTemp("", "tested-test-")
	check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(root) })
	check(t, os.Chmod(root, 0o755))
	return layout(root)
}

const reversingSuite = `- tab: Reverse
  testcases:
    - stdin: |
        a
        é
      stdout: |
        é
        a
    - {stdin: "x\ny", stdout: wrong}
    - {stdin: {path: in.txt, content: !path in.txt}, stdout: "2\n1"}
`

var reversers = map[string]string{
	"python":     "first = input()\nprint(input())\nprint(first)\n",
	"javascript": "const [first, second] = require('fs').readFileSync(0, 'utf8').split('\\n');\nconsole.log(`${second}\n${first}`);\n",
	"bash":       "read -r first\nread -r second\necho \"$second\"\necho \"$first\"\n",
}

func judgeReverser(root layout, language string, save func(string) string) (folded, error) {
	err := root.write(map[string]string{
		"resources/suite.yaml": save(reversingSuite), "resources/in.txt": save("1\n2\n"), "submission/source": save(reversers[language]),
	})
	if err != nil {
		return folded{}, err
	}
	return root.judge(language, nil)
}

func TestFilesAsUsersSaveThem(t *testing.T) {
	onWindows := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
	for language := range reversers {
		t.Run(language, func(t *testing.T) {
			need(t, language)
			clean, err := judgeReverser(newLayout(t), language, strings.Clone)
			check(t, err)
			saved, err := judgeReverser(layout(newLayout(t).path("oefening één $x 'q' {{.}}")), language, onWindows)
			check(t, err)
			if clean.marks != "+-+" || saved != clean {
				t.Errorf("got\n%s\nwant +-+ and\n%s", saved.stream, clean.stream)
			}
		})
	}
}

func TestJudgementsSideBySide(t *testing.T) {
	const judgements, atOnce = 500, 8
	// Mostly the language that starts quickest, to keep the test short.
	languages := []string{"python", "javascript", "bash", "python", "bash", "bash", "bash", "bash", "bash", "bash"}
	alone := map[string]folded{}
	for language := range reversers {
		need(t, language)
		var err error
		alone[language], err = judgeReverser(newLayout(t), language, strings.Clone)
		check(t, err)
	}
	base := newLayout(t)
	var running sync.WaitGroup
	for first := range atOnce {
		running.Go(func() {
			for i := first; i < judgements && !t.Failed(); i += atOnce {
				language := languages[i%len(languages)]
				result, err := judgeReverser(layout(filepath.Join(string(base), fmt.Sprint(first))), language, strings.Clone)
				if err != nil || result != alone[language] {
					t.Errorf("judgement %d: %v\n%s\nwant\n%s", i, err, result.stream, alone[language].stream)
				}
			}
		})
	}
	running.Wait()
}
