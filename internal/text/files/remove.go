package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"golang.org/x/sys/unix"
)

// deepest is how many folders are open at once. What lies deeper is first moved to the top.
const deepest = 32

// Remove removes a file or a tree, however deep it is and whatever the modes in it. It follows
// no link but those that lead to path. Nothing may write to the tree meanwhile.
func Remove(path string) error {
	err := os.Remove(path)
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if info, statErr := os.Lstat(path); statErr != nil || !info.IsDir() {
		return err
	}
	if err := empty(path); err != nil {
		return err
	}
	return os.Remove(path)
}

func empty(dir string) error {
	top, err := openFolder(unix.AT_FDCWD, filepath.Clean(dir))
	if err == nil {
		defer top.Close()
		r := remover{top: int(top.Fd())}
		for err = r.empty(top, 0); err == nil && len(r.raised) > 0; {
			name := r.raised[0]
			r.raised = r.raised[1:]
			err = r.remove(r.top, name, 0)
		}
	}
	if err != nil {
		return &fs.PathError{Op: "empty", Path: dir, Err: err}
	}
	return nil
}

type remover struct {
	top int
	// raised names the folders that were moved to the top, and names counts those tried for them.
	raised []string
	names  int
}

func openFolder(parent int, name string) (*os.File, error) {
	var stat unix.Stat_t
	if unix.Fstatat(parent, name, &stat, unix.AT_SYMLINK_NOFOLLOW) == nil && stat.Mode&unix.S_IFMT == unix.S_IFDIR && stat.Mode&0o700 != 0o700 {
		_ = unix.Fchmodat(parent, name, 0o700, 0)
	}
	fd, err := unix.Openat(parent, name, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), name), nil
}

func (r *remover) empty(folder *os.File, depth int) error {
	names, err := folder.Readdirnames(0)
	for _, name := range names {
		if err := r.remove(int(folder.Fd()), name, depth); err != nil {
			return err
		}
	}
	return err
}

func (r *remover) remove(parent int, name string, depth int) error {
	if err := unix.Unlinkat(parent, name, 0); err == nil || errors.Is(err, unix.ENOENT) {
		return nil
	}
	folder, err := openFolder(parent, name)
	if err != nil {
		return err
	}
	defer folder.Close()
	if depth == deepest {
		return r.raise(parent, name)
	}
	if err := r.empty(folder, depth+1); err != nil {
		return err
	}
	return unix.Unlinkat(parent, name, unix.AT_REMOVEDIR)
}

func (r *remover) raise(parent int, name string) error {
	for {
		r.names++
		free := "deep-" + strconv.Itoa(r.names)
		if err := unix.Fstatat(r.top, free, new(unix.Stat_t), unix.AT_SYMLINK_NOFOLLOW); err != nil {
			r.raised = append(r.raised, free)
			return unix.Renameat(parent, name, r.top, free)
		}
	}
}
