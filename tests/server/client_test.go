package server

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestAClientGeneratedFromTheDocumentWorks(t *testing.T) {
	t.Parallel()
	generator, err := exec.LookPath("openapi-typescript")
	skipUnlessRequired(t, err)
	source, err := os.ReadFile("testdata/client.ts")
	check(t, err)
	s := serve(t)
	dir := writeTree(t, t.TempDir(), map[string]string{
		"openapi.json": s.want(200, "GET", "/openapi.json", nil).text, "client.ts": string(source),
		"exercise.zip": string(zipped(t, map[string]string{"suite.yaml": suite})),
	})
	// The client's library was installed beside the generator.
	check(t, os.Symlink(filepath.Join(filepath.Dir(generator), "..", "lib", "node_modules"), filepath.Join(dir, "node_modules")))
	var output []byte
	for _, words := range [][]string{
		{generator, "openapi.json", "--output", "api.ts"},
		{"tsc", "--strict", "--skipLibCheck", "--module", "node16", "--target", "es2022", "--types", "node", "client.ts"},
		{"node", "client.js", s.url, s.withKey("ada", "--role", "staff").headers[0][1], "exercise.zip"},
	} {
		command := exec.Command(words[0], words[1:]...)
		command.Dir = dir
		if output, err = command.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", words[0], err, output)
		}
	}
	if want := "201 python done OK 404\n"; string(output) != want {
		t.Errorf("got %q, want %q", output, want)
	}
}
