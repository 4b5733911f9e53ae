package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRemoveTakesAnyTreeAndFollowsNoLink(t *testing.T) {
	outside, top := t.TempDir(), filepath.Join(t.TempDir(), "top")
	kept, bottom := filepath.Join(outside, "kept"), top+strings.Repeat("/deep-1", 3*deepest)
	err := errors.Join(os.WriteFile(kept, nil, 0o600), os.MkdirAll(bottom, 0o700), os.Symlink(outside, bottom+"/link"))
	for dir := bottom; len(dir) >= len(top); dir = filepath.Dir(dir) {
		err = errors.Join(err, os.Chmod(dir, 0))
	}
	if err := errors.Join(err, Remove(top)); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Lstat(top); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the tree: got %v, want it gone", err)
	}
	if _, err := os.Stat(kept); err != nil {
		t.Errorf("the file behind the link: %v", err)
	}
}
