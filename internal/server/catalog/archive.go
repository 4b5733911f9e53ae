package catalog

import (
	"archive/zip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"tested/internal/author/exercise"
	"tested/internal/server/queue"
	"tested/internal/text/files"
)

// The limits of an exercise. MostZipped holds for an upload as it is sent.
const (
	MostZipped   = 256 << 20
	mostUnpacked = 1 << 30
	mostFiles    = 100_000
	mostDepth    = 40
)

var errTooLarge = fmt.Errorf("an exercise can have %d files and folders, of %d MiB together", mostFiles, mostUnpacked>>20)

// allowance counts what an archive holds against the limits.
type allowance struct {
	files int
	size  uint64
}

func (a *allowance) take(size uint64) error {
	if a.files, a.size = a.files+1, a.size+min(size, mostUnpacked+1); a.files > mostFiles || a.size > mostUnpacked {
		return errTooLarge
	}
	return nil
}

// walk visits all that an exercise is made of, by its path in an archive. The settings that
// it inherits get a folder each, one within the other. It returns the exercise's own folder.
func walk(dir string, visit func(name, origin string, info fs.FileInfo) error) (string, error) {
	settings, err := exercise.ConfigFiles(dir)
	if err != nil {
		return "", err
	}
	inside := ""
	// The last two lie in the exercise itself.
	for _, file := range settings[:len(settings)-2] {
		if info, err := os.Stat(file); err == nil {
			if err := visit(path.Join(inside, filepath.Base(file)), file, info); err != nil {
				return "", err
			}
			inside = path.Join(inside, "course")
		}
	}
	inside = path.Join(inside, (&exercise.Exercise{Dir: dir}).Name())
	return inside, files.Walk(dir, files.FollowLinks, func(below string, info fs.FileInfo) error {
		if info.Name() == ".git" || info.Name() == "__pycache__" {
			return fs.SkipDir
		}
		return visit(path.Join(inside, filepath.ToSlash(below)), filepath.Join(dir, below), info)
	})
}

// stampOf changes when one of an exercise's files does.
func stampOf(dir string) [sha256.Size]byte {
	hash := sha256.New()
	_, err := walk(dir, func(name, _ string, info fs.FileInfo) error {
		_, err := fmt.Fprintln(hash, name, info.Mode(), info.Size(), info.ModTime().UnixNano())
		return err
	})
	fmt.Fprintln(hash, err)
	return [sha256.Size]byte(hash.Sum(nil))
}

// pack writes an exercise as a zip that depends only on the names and contents of its files.
func pack(to io.Writer, dir string) (queue.Archive, error) {
	hash := sha256.New()
	archive, room := zip.NewWriter(io.MultiWriter(to, hash)), allowance{}
	inside, err := walk(dir, func(name, origin string, info fs.FileInfo) error {
		if info.IsDir() {
			_, err := archive.Create(name + "/")
			return errors.Join(err, room.take(0))
		}
		if err := room.take(uint64(info.Size())); err != nil {
			return err
		}
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		header.SetMode(modeOf(info.Mode()))
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		file, err := os.Open(origin)
		if err != nil {
			return err
		}
		defer file.Close()
		_, err = io.Copy(entry, file)
		return err
	})
	err = errors.Join(err, archive.Close())
	return queue.Archive{Version: fmt.Sprintf("%x", hash.Sum(nil)[:12]), Dir: inside}, err
}

// modeOf keeps only whether a file can be run.
func modeOf(mode fs.FileMode) fs.FileMode {
	if mode&0o100 != 0 {
		return 0o755
	}
	return 0o644
}

// Fence keeps the exercises below dir from inheriting the settings of the folders above it.
func Fence(dir string) error { return os.MkdirAll(filepath.Join(dir, ".git"), 0o755) }

// Unpack writes what a zip holds to a new folder. No path and no link in it may lead out of that.
func Unpack(file, dir string) error {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return err
	}
	defer archive.Close()
	var room allowance
	for _, entry := range archive.File {
		if err := room.take(entry.UncompressedSize64); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	var links []string
	for _, entry := range archive.File {
		// Old tools on Windows write backslashes, and macOS adds a folder of its own.
		name := strings.ReplaceAll(entry.Name, `\`, "/")
		if strings.HasPrefix(name, "__MACOSX/") {
			continue
		}
		if err := unpackEntry(root, name, entry); err != nil {
			return fmt.Errorf("%q: %w", entry.Name, err)
		}
		if entry.Mode()&fs.ModeSymlink != 0 {
			links = append(links, name)
		}
	}
	for _, name := range links {
		if _, err := root.Stat(name); err != nil {
			return fmt.Errorf("%q: the link leads to nothing in the zip", name)
		}
	}
	return nil
}

func unpackEntry(root *os.Root, name string, entry *zip.File) error {
	switch {
	case !filepath.IsLocal(name):
		return errors.New("the path leads out of the zip")
	case strings.Count(name, "/") > mostDepth:
		return fmt.Errorf("folders nest more than %d deep", mostDepth)
	case strings.HasSuffix(name, "/"):
		return root.MkdirAll(name, 0o755)
	}
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	content, err := entry.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	if entry.Mode()&fs.ModeSymlink != 0 {
		const longestPath = 4096
		target, err := files.ReadFrom(content, longestPath)
		if err != nil {
			return err
		}
		return root.Symlink(string(target), name)
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, modeOf(entry.Mode()))
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}
