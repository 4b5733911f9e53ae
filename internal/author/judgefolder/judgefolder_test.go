package judgefolder_test

import (
	"debug/elf"
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tested/internal/author/judgefolder"
	"tested/internal/text/files"
)

// program returns the headers of an ELF file with one segment.
func program(t *testing.T, system elf.OSABI, segment elf.ProgType) string {
	t.Helper()
	header := elf.Header64{Version: 1, Machine: uint16(elf.EM_X86_64), Phoff: 64, Phentsize: 56, Phnum: 1}
	copy(header.Ident[:], elf.ELFMAG+"\x02\x01\x01"+string(rune(system)))
	data, err := binary.Append(nil, binary.LittleEndian, struct {
		elf.Header64
		elf.Prog64
	}{header, elf.Prog64{Type: uint32(segment)}})
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// inNewFolder changes to a folder with these files, and with a static program called "static".
func inNewFolder(t *testing.T, texts map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	texts["static"] = program(t, elf.ELFOSABI_NONE, elf.PT_LOAD)
	for name, text := range texts {
		if err := files.Write(".", name, text); err != nil {
			t.Fatal(err)
		}
	}
}

const shell = "{version: 1, extends: bash}"

func TestRefusalsWriteNothing(t *testing.T) {
	inNewFolder(t, map[string]string{
		"dynamic": program(t, elf.ELFOSABI_NONE, elf.PT_INTERP), "bsd": program(t, elf.ELFOSABI_FREEBSD, elf.PT_LOAD), "script": "#!/bin/sh",
		"other/run": "theirs", "one/shell/pack.yaml": shell, "two/shell/pack.yaml": shell, "broken/pack.yaml": "version: 9",
	})
	for _, c := range []struct{ dir, binary, packs, want string }{
		{"judge", "dynamic", "", "dynamic: got a dynamically linked program"},
		{"judge", "bsd", "", "bsd: got a file that is no Linux program"},
		{"judge", "script", "", "script: got a file that is no Linux program"},
		{"judge", "static", "absent", "--packs absent: found no pack.yaml"},
		{"judge", "static", "broken", "broken/pack.yaml:1: got version 9"},
		{"judge", "static", "one two", `got two packs named "shell"`},
		{"other", "static", "", "other/run exists"},
	} {
		if err := judgefolder.Write(c.dir, c.binary, "amd64", strings.Fields(c.packs)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
		if _, err := os.Stat(filepath.Join(c.dir, "tested")); err == nil {
			t.Fatalf("%s: the binary was written all the same", c.want)
		}
	}
}

func TestBinaryMustBeForThePlatformsProcessor(t *testing.T) {
	inNewFolder(t, map[string]string{})
	for architecture, want := range map[string]string{"arm64": "got a program for X86_64, want a static one for arm64", "x86": "want amd64 or arm64"} {
		if err := judgefolder.Write("judge", "static", architecture, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestLargeFolderNamesItsLargestPart(t *testing.T) {
	inNewFolder(t, map[string]string{"judge/tested": "small", "judge/cache/entry": ""})
	if err := judgefolder.CheckSize("judge"); err != nil {
		t.Error(err)
	}
	if err := os.Truncate("judge/cache/entry", 40e6); err != nil {
		t.Fatal(err)
	}
	if err := judgefolder.CheckSize("judge"); err == nil || !strings.Contains(err.Error(), "cache takes 40 MB; remove it") {
		t.Errorf("got %v, want advice on the cache", err)
	}
}

func TestSecondRunKeepsChanges(t *testing.T) {
	inNewFolder(t, map[string]string{
		"judge/tested": "old", "judge/config.json": "mine", "judge/packs/shell/stale": "", "judge/packs/own/pack.yaml": shell,
		"shell/pack.yaml": shell, "shell/.git/HEAD": "",
	})
	if err := judgefolder.Write("judge", "static", "amd64", []string{"shell", "judge/packs/own"}); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"tested": program(t, elf.ELFOSABI_NONE, elf.PT_LOAD), "config.json": "mine", "packs/shell/pack.yaml": shell, "packs/own/pack.yaml": shell,
	} {
		if got, err := os.ReadFile(filepath.Join("judge", name)); string(got) != want {
			t.Errorf("%s: got %q and %v, want %q", name, got, err, want)
		}
	}
	if entries, _ := os.ReadDir("judge/packs/shell"); len(entries) != 1 {
		t.Errorf("got %v in the pack, want only its manifest", entries)
	}
}
