package tests

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tested/internal/lang/pack"
)

func TestWarmAndDamagedCachesKeepTheVerdict(t *testing.T) {
	for _, language := range (pack.Library{}).Names() {
		loaded, err := pack.Library{}.Load(language)
		check(t, err)
		// Go's tests always run warm, and a cold run compiles its standard library.
		if len(loaded.Cache) == 0 || language == "go" {
			continue
		}
		t.Run(language, func(t *testing.T) {
			need(t, language)
			t.Parallel()
			cache := t.TempDir()
			want := func(text string, arguments ...string) {
				t.Helper()
				command := exec.Command(binary, arguments...)
				command.Env = append(os.Environ(), "TESTED_CACHE="+cache)
				if output, err := command.CombinedOutput(); err != nil || !strings.Contains(string(output), text) {
					t.Fatalf("got %v, want %q in\n%s", err, text, output)
				}
			}
			judge := []string{"run", "../exercise/every-language", "-p", language, "--lint=false"}
			want(language+": made ", "warm", language)
			want("7 of 7 testcases passed", judge...)
			check(t, filepath.WalkDir(cache, func(path string, entry fs.DirEntry, err error) error {
				if err != nil || !entry.Type().IsRegular() || !strings.Contains(path, "/files/") {
					return err
				}
				return os.Truncate(path, 1)
			}))
			want("7 of 7 testcases passed", judge...)
		})
	}
}
