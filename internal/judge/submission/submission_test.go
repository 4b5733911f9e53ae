package submission

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tested/internal/suite"
)

// zipped returns a zip in which each file holds its number. A name that starts with "link" is a symbolic link.
func zipped(t *testing.T, names ...string) []byte {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for i, name := range names {
		header := &zip.FileHeader{Name: name}
		if strings.HasPrefix(name, "link") {
			header.SetMode(fs.ModeSymlink | 0o777)
		}
		file, err := archive.CreateHeader(header)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(file, "file ", i)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func contentsOf(path string) (map[string]string, error) {
	s, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	return s.ReadAll(1 << 20)
}

func TestZipsAreReadOrRefusedWithTheCause(t *testing.T) {
	many, ignored := make([]string, MaxFiles+1), slices.Repeat([]string{".git/" + strings.Repeat("a", 60_000)}, 150)
	for i := range many {
		many[i] = fmt.Sprint(i)
	}
	plain := zipped(t, "a.py")
	encrypted := bytes.Clone(plain)
	encrypted[bytes.Index(encrypted, []byte("PK\x01\x02"))+8] |= encryptedFlag
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"twice":       {zipped(t, "a.py", "a.py"), "map[a.py:file 1]"},
		"from a PC":   {zipped(t, `top\caf`+"\x82", `top\b\c`, "__MACOSX/top/._c"), "map[b/c:file 1 café:file 0]"},
		"escaping":    {zipped(t, "../../a", "/b", "link"), "map[a:file 0 b:file 1]"},
		"deep":        {zipped(t, strings.Repeat("a/", maxDepth+1)+"b"), "folders deep"},
		"long":        {zipped(t, strings.Repeat("a", maxName+1)), "too long"},
		"file in one": {zipped(t, "a", "a/b"), `damaged at "a"`},
		"changed":     {bytes.Replace(plain, []byte("file 0"), []byte("FILE 0"), 1), `damaged at "a.py"`},
		"cut":         {plain[:40], "incomplete"},
		"encrypted":   {encrypted, "password"},
		"many":        {zipped(t, many...), "too large"},
		"long list":   {zipped(t, ignored...), "too large"},
	} {
		path := filepath.Join(t.TempDir(), "source")
		if err := os.WriteFile(path, c.data, 0o644); err != nil {
			t.Fatal(err)
		}
		contents, err := contentsOf(path)
		if got := fmt.Sprint(contents, err); !strings.Contains(got, c.want) || err != nil && !errors.Is(err, ErrTooLarge) && !errors.As(err, new(*Fault)) {
			t.Errorf("%s: got %.200s, want %s", name, got, c.want)
		}
	}
}

func TestOnlyAnAuthorsLinksAreFollowed(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	answer, link := filepath.Join(outside, "answer"), filepath.Join(dir, "link")
	if err := errors.Join(
		os.WriteFile(answer, []byte("secret"), 0o644), os.WriteFile(filepath.Join(dir, "own"), []byte("mine"), 0o644),
		os.Symlink(answer, link), os.Symlink(outside, filepath.Join(dir, "folder")),
	); err != nil {
		t.Fatal(err)
	}
	if got, err := contentsOf(dir); !maps.Equal(got, map[string]string{"own": "mine"}) {
		t.Errorf("the folder gives %v, %v", got, err)
	}
	if got, err := contentsOf(link); !errors.As(err, new(*Fault)) {
		t.Errorf("the link gives %v, %v", got, err)
	}
	copied, _ := Authored(link, t.TempDir(), suite.Edits{})
	if got, err := contentsOf(copied); got["link"] != "secret" {
		t.Errorf("an author's link gives %v, %v", got, err)
	}
}
