// Package judgefolder makes the folder that Dodona takes as a judge. Dodona
// builds nothing: it copies the folder into a container and starts its "run".
package judgefolder

import (
	"bytes"
	"debug/elf"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tested/internal/text/files"
	"tested/internal/text/savefile"
)

const (
	binaryName = "tested"
	packsName  = "packs"

	runScript = `#!/bin/sh
# Oracles open ../submission/source, so the judge runs in its own folder.
cd "$(dirname "$0")" || exit
[ ! -d packs ] || set -- --packs packs "$@"
exec ./tested "$@"
`
	settings = `{
  "image": "dodona-tested",
  "memory_limit": 500000000
}
`
)

//go:embed Dockerfile
var imageRecipe string

// DefaultArchitecture is that of Dodona's own servers.
const DefaultArchitecture = "amd64"

// machines has the processors that a judge can be built for, by their names in GOARCH.
var machines = map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64}

// Write fills dir with a binary for an architecture and the packs in packDirs. In
// a folder that it made before, it renews those two and keeps the rest.
func Write(dir, binary, architecture string, packDirs []string) error {
	program, err := ReadStatic(binary, architecture)
	if err != nil {
		return err
	}
	packs, err := readPacks(packDirs)
	if err != nil {
		return err
	}
	if err := checkOurs(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if err := savefile.Write(filepath.Join(dir, binaryName), program); err != nil {
		return err
	}
	return errors.Join(
		writeOnce(filepath.Join(dir, "run"), runScript),
		writeOnce(filepath.Join(dir, "config.json"), settings),
		writeOnce(filepath.Join(dir, "Dockerfile"), imageRecipe),
		os.Chmod(filepath.Join(dir, binaryName), 0o755),
		os.Chmod(filepath.Join(dir, "run"), 0o755),
		writePacks(filepath.Join(dir, packsName), packs),
	)
}

// ReadStatic refuses a binary that needs anything of the image but its kernel, or another processor.
func ReadStatic(path, architecture string) ([]byte, error) {
	machine, known := machines[architecture]
	if !known {
		return nil, fmt.Errorf("--arch: got %q, want %s", architecture, strings.Join(slices.Sorted(maps.Keys(machines)), " or "))
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var got string
	switch file, err := elf.NewFile(bytes.NewReader(data)); {
	case err != nil, file.OSABI != elf.ELFOSABI_NONE && file.OSABI != elf.ELFOSABI_LINUX:
		got = "a file that is no Linux program"
	case slices.ContainsFunc(file.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }):
		got = "a dynamically linked program"
	case file.Machine != machine:
		got = "a program for " + strings.TrimPrefix(file.Machine.String(), "EM_")
	default:
		return data, nil
	}
	return nil, fmt.Errorf("%s: got %s, want a static one for %s; make it with\n"+
		"  CGO_ENABLED=0 GOOS=linux GOARCH=%[3]s go build ./cmd/tested\nand name it with --binary", path, got, architecture)
}

// mostBytes is what a judge's folder should stay under.
const mostBytes = 30_000_000

// CheckSize says so if a folder is too large to copy for every submission, and names its largest part.
func CheckSize(dir string) error {
	var total int64
	largest, sizes := "", map[string]int64{}
	err := files.Walk(dir, files.KeepLinks, func(path string, info fs.FileInfo) error {
		part, _, _ := strings.Cut(path, "/")
		if total, sizes[part] = total+info.Size(), sizes[part]+info.Size(); sizes[part] > sizes[largest] {
			largest = part
		}
		return nil
	})
	if err != nil || total < mostBytes {
		return err
	}
	advice := map[string]string{
		"cache":    "; remove it, and put the cache in the image with the Dockerfile",
		binaryName: "; build it with -ldflags=-s",
		".git":     "; each binary that was committed stays in the history, so start a new one",
	}
	return fmt.Errorf("%s takes %d MB, and Dodona copies it for every submission; want under %d MB. Of that, %s takes %d MB%s",
		dir, total/1e6, mostBytes/1_000_000, largest, sizes[largest]/1e6, advice[largest])
}

// checkOurs refuses another judge's folder, or an exercise's.
func checkOurs(dir string) error {
	if info, err := os.Stat(filepath.Join(dir, binaryName)); err == nil && info.Mode().IsRegular() {
		return nil
	}
	for _, name := range []string{"run", "config.json", binaryName, packsName} {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return fmt.Errorf("%s exists, but not beside a tested binary; want a new folder, or one that this command made", filepath.Join(dir, name))
		}
	}
	return nil
}

func writeOnce(path, text string) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return savefile.Write(path, []byte(text))
}
