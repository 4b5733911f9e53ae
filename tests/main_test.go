// Package tests tries the built binary from the outside, with real toolchains.
//
// Most scenarios are txtar scripts below scripts/, in the language of
// rogpeppe/go-internal's testscript, with the commands of scripts_test.go.
package tests

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"tested/internal/lang/pack"
	"tested/internal/lang/toolchain"
)

// binary is the judge, built once for all tests; repository is the project's root.
var binary, repository string

func TestMain(m *testing.M) {
	code, err := buildAndRun(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

func buildAndRun(m *testing.M) (int, error) {
	dir, err := os.MkdirTemp("", "tested-tests-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "bin", "tested")
	if repository, err = filepath.Abs(".."); err != nil {
		return 0, err
	}
	// It is static and stripped, as a release is.
	build := exec.Command("go", "build", "-ldflags=-s", "-o", binary, "../cmd/tested")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return 0, fmt.Errorf("building the judge: %w\n%s", err, output)
	}
	// Some tests run it as another user. All share one cache, which is not the developer's.
	if err := os.Chmod(dir, 0o755); err != nil {
		return 0, err
	}
	if err := os.Setenv("TESTED_CACHE", filepath.Join(dir, "cache")); err != nil {
		return 0, err
	}
	return m.Run(), nil
}

// warmGo spares each test compiling Go's standard library. The other languages are tried cold too.
var warmGo = sync.OnceValue(func() error {
	if output, err := exec.Command(binary, "warm", "go").CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	return nil
})

// lacking says why a language cannot be tested here, or returns nil.
func lacking(language string) error {
	p, err := pack.Library{}.Load(language)
	if err == nil {
		_, err = toolchain.Find(context.Background(), p)
	}
	if err == nil && language == "go" {
		err = warmGo()
	}
	return err
}

// toolchainsRequired turns a skip for a missing toolchain into a failure, as CI needs.
func toolchainsRequired() bool { return os.Getenv("TESTED_REQUIRE_TOOLCHAINS") != "" }

// need skips a test, by name, if the machine lacks the language.
func need(t *testing.T, language string) {
	t.Helper()
	if err := lacking(language); err != nil && toolchainsRequired() {
		t.Fatal(err)
	} else if err != nil {
		t.Skipf("skipping %s: %v", language, err)
	}
}
