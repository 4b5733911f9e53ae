package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestReadStopsAtItsLimit(t *testing.T) {
	if data, err := Read("/dev/zero", MaxSettings); len(data) != MaxSettings || !IsTooLarge(err) || err.Error() != "read /dev/zero: the file is larger than 1 MiB" {
		t.Errorf("got %d bytes, %v", len(data), err)
	}
	if data, err := ReadFrom(strings.NewReader("abc"), 3); string(data) != "abc" || err != nil {
		t.Errorf("got %q, %v", data, err)
	}
}

func TestWalk(t *testing.T) {
	root := t.TempDir()
	in := func(path string) string { return filepath.Join(root, path) }
	if err := errors.Join(
		os.MkdirAll(in("a/skipped/inside"), 0o755), os.WriteFile(in("a/file"), nil, 0o644), syscall.Mkfifo(in("pipe"), 0o644),
		os.Symlink("..", in("a/up")), os.Symlink("a", in("b")), os.Symlink("nothing", in("c")),
	); err != nil {
		t.Fatal(err)
	}
	for links, want := range map[Links]string{FollowLinks: ". a a/file a/skipped b b/file b/skipped", KeepLinks: ". a a/file a/skipped a/up b c"} {
		var paths []string
		err := Walk(root, links, func(path string, info fs.FileInfo) error {
			if paths = append(paths, path); info.Name() == "skipped" {
				return fs.SkipDir
			}
			return nil
		})
		if got := strings.Join(paths, " "); got != want || err != nil {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}
