package cache

import (
	"encoding/json"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

const indexName = "index.json"

// indexed is a file of an entry, as it was made.
type indexed struct {
	Path     string
	Size     int64
	Modified int64
	Checksum uint32
}

// index returns nil for an entry that is not whole.
func (e entry) index() []indexed {
	var files []indexed
	data, err := os.ReadFile(e.path(indexName))
	if err != nil || json.Unmarshal(data, &files) != nil {
		return nil
	}
	return files
}

// intact reads only those files whose time has changed, as a copy's has.
func (e entry) intact() bool {
	files := e.index()
	for _, file := range files {
		path := filepath.Join(e.files(), file.Path)
		info, err := os.Stat(path)
		if err != nil || info.Size() != file.Size || info.Mode().Perm()&0o400 == 0 || unix.Access(path, unix.R_OK) != nil {
			return false
		}
		if info.ModTime().UnixNano() == file.Modified {
			continue
		}
		if sum, err := checksum(path); err != nil || sum != file.Checksum {
			return false
		}
	}
	return files != nil
}

func checksum(path string) (uint32, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	_, err = io.Copy(sum, file)
	return sum.Sum32(), err
}

func (e entry) writeIndex() error {
	files := []indexed{}
	err := fs.WalkDir(os.DirFS(e.files()), ".", func(name string, found fs.DirEntry, err error) error {
		if err != nil || !found.Type().IsRegular() {
			return err
		}
		info, err := found.Info()
		if err != nil {
			return err
		}
		sum, err := checksum(filepath.Join(e.files(), name))
		files = append(files, indexed{name, info.Size(), info.ModTime().UnixNano(), sum})
		return err
	})
	if err != nil {
		return err
	}
	data, err := json.Marshal(files)
	if err != nil {
		return err
	}
	return os.WriteFile(e.path(indexName), data, 0o644)
}
