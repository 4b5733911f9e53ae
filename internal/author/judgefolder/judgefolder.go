// Package judgefolder makes the folder that Dodona takes as a judge. Dodona
// builds nothing: it copies the folder into a container and starts its "run".
package judgefolder

import (
	"bytes"
	"debug/elf"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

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

// Write fills dir with a binary and the packs in packDirs. In a folder that
// it made before, it renews those two and keeps the rest.
func Write(dir, binary string, packDirs []string) error {
	program, err := readStatic(binary)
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
		os.Chmod(filepath.Join(dir, binaryName), 0o755),
		os.Chmod(filepath.Join(dir, "run"), 0o755),
		writePacks(filepath.Join(dir, packsName), packs),
	)
}

// readStatic refuses a binary that needs anything of the image but its kernel.
func readStatic(path string) ([]byte, error) {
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
	default:
		return data, nil
	}
	return nil, fmt.Errorf("%s: got %s, want a static one; make it with\n"+
		"  CGO_ENABLED=0 GOOS=linux GOARCH=amd64 go build ./cmd/tested\nand name it with --binary", path, got)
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
