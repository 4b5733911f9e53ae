package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"tested/internal/text/files"
)

// ownRelease returns the release's configuration for this machine alone, and for the objects that the tests have compiled already.
func ownRelease(t *testing.T, dist string) string {
	text, err := os.ReadFile(filepath.Join(repository, ".goreleaser.yaml"))
	check(t, err)
	var config map[string]any
	check(t, yaml.Unmarshal(text, &config))
	for _, build := range config["builds"].([]any) {
		build := build.(map[string]any)
		build["goos"], build["goarch"], build["flags"] = []string{"linux"}, []string{runtime.GOARCH}, nil
	}
	config["dist"], config["snapshot"] = dist, map[string]string{"version_template": "1.2.3"}
	// The hooks before this one fetch from the network.
	hooks := config["before"].(map[string]any)["hooks"].([]any)
	config["before"] = map[string]any{"hooks": hooks[len(hooks)-1:]}
	text, err = yaml.Marshal(config)
	check(t, err)
	return string(text)
}

func TestAReleaseInstallsAndJudges(t *testing.T) {
	need(t, "python")
	if _, err := exec.LookPath("goreleaser"); err != nil && !toolchainsRequired() {
		t.Skipf("skipping: %v", err)
	}
	t.Parallel()
	root := t.TempDir()
	want := func(part, dir, line string) {
		t.Helper()
		command := exec.Command("sh", "-ec", line)
		command.Dir, command.Env = dir, append(os.Environ(), "ROOT="+root)
		if output, err := command.CombinedOutput(); err != nil || !strings.Contains(string(output), part) {
			t.Fatalf("%s: %v, want %q in:\n%s", line, err, part, output)
		}
	}
	check(t, files.Write(root, "release.yaml", ownRelease(t, filepath.Join(root, "dist"))))
	want("succeeded", repository, `goreleaser release --snapshot --config "$ROOT/release.yaml"`)

	want("", root, "mkdir archive deb; tar -xzf dist/tested_1.2.3_linux_*.tar.gz -C archive --strip-components 1; dpkg-deb --extract dist/*.deb deb")
	installed := filepath.Join(root, "archive")
	want("tested version 1.2.3", installed, "./tested --version")
	want("tested-server version 1.2.3", installed, "./tested-server --version")
	want("3 of 3 testcases passed", installed, "./tested run exercise/simple-example --lint=false")
	want("TESTED BATCH", installed, "test -f docs/server.md; test -s completions/_tested; gzip -dc man/tested.1.gz")
	want("passed", filepath.Join(root, "deb", "usr"), `test -s share/bash-completion/completions/tested; test -s share/man/man1/tested-server.1.gz
		bin/tested init "$ROOT/first"; bin/tested verify "$ROOT/first"`)
}
