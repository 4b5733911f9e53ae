package judgefolder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"tested/internal/lang/pack"
	"tested/internal/lang/render"
	"tested/internal/text/files"
)

// packCopy is a pack's files by their paths, read before anything is written.
type packCopy struct {
	from  string
	files map[string]string
}

// readPacks returns, by name, the packs that dirs hold or are. It refuses any that does not load.
func readPacks(dirs []string) (map[string]packCopy, error) {
	packs := map[string]packCopy{}
	for _, dir := range dirs {
		own, _ := fs.Glob(os.DirFS(dir), "pack.yaml") // the patterns are valid
		inner, _ := fs.Glob(os.DirFS(dir), "*/pack.yaml")
		if len(own)+len(inner) == 0 {
			return nil, fmt.Errorf("--packs %s: found no pack.yaml in it or in its folders", dir)
		}
		for _, manifest := range append(own, inner...) {
			from, err := filepath.Abs(filepath.Join(dir, filepath.Dir(manifest)))
			if err != nil {
				return nil, err
			}
			name := filepath.Base(from)
			if other, taken := packs[name]; taken && other.from != from {
				return nil, fmt.Errorf("got two packs named %q, %s and %s; a judge folder holds one", name, other.from, from)
			}
			packs[name] = packCopy{from, map[string]string{}}
			if err := errors.Join(checkLoads(pack.Library{Dirs: dirs}, name), packs[name].read(".")); err != nil {
				return nil, err
			}
		}
	}
	return packs, nil
}

func checkLoads(library pack.Library, name string) error {
	p, err := library.Load(name)
	if err == nil {
		_, err = render.New(p, "submission")
	}
	return err
}

// read follows links, whose targets the repository would lack, and leaves out Git's own files.
func (p packCopy) read(path string) error {
	full := filepath.Join(p.from, path)
	info, err := os.Stat(full)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		data, err := os.ReadFile(full)
		p.files[path] = string(data)
		return err
	}
	entries, err := os.ReadDir(full)
	for _, entry := range entries {
		if err == nil && !strings.HasPrefix(entry.Name(), ".git") {
			err = p.read(filepath.Join(path, entry.Name()))
		}
	}
	return err
}

func writePacks(dir string, packs map[string]packCopy) error {
	for name, p := range packs {
		into := filepath.Join(dir, name)
		source, _ := os.Stat(p.from)
		if existing, _ := os.Stat(into); os.SameFile(source, existing) {
			continue
		}
		if err := os.RemoveAll(into); err != nil {
			return err
		}
		for path, text := range p.files {
			if err := files.Write(into, path, text); err != nil {
				return err
			}
		}
	}
	return nil
}
