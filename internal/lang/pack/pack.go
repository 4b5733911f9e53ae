// Package pack loads template packs. A pack is a folder that makes a language
// known: pack.yaml, templates/ with text/template files, and runtime/ with
// files that are copied beside the generated harness. Built-in packs load
// exactly as outside ones do.
package pack

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"

	"tested/internal/suite"
	"tested/internal/text/files"
	"tested/internal/text/memo"
	"tested/internal/text/spell"
	"tested/internal/text/textio"
	"tested/languages"
)

const manifestName = "pack.yaml"

// Pack is a loaded pack, with what it inherits. It is never changed after loading.
type Pack struct {
	Name string
	Manifest
	// layers are the pack's folder and those that it extends, the base first.
	layers []folder
	// foreignLayers counts those of them that are for another language, as C's is in the pack for C++.
	foreignLayers int
	program       func() (*Pack, error)
	// cacheFolders, if set, takes the place of the usual ones.
	cacheFolders []string
}

// CacheFolders names the folders with whose files a cache entry starts.
func (p *Pack) CacheFolders() []string {
	if p.cacheFolders != nil {
		return p.cacheFolders
	}
	return []string{"runtime", "resident", "cache"}
}

type folder struct {
	files fs.FS
	// shown is the folder's name in messages.
	shown string
}

// maxFile is the size limit of a pack's templates and runtime files.
const maxFile = 16 << 20

func (f folder) read(name string, limit int64) (string, error) {
	file, err := f.files.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := files.ReadFrom(file, limit)
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return textio.File(data), nil
}

// Library finds packs: in its folders, in order, and then among the built-in ones.
// A folder holds packs, or is one.
type Library struct {
	Dirs []string
	// loaded is nil for a library that reads a pack each time that it is asked for.
	loaded *memo.Map[string, *Pack]
}

// NewLibrary returns one that reads each pack once.
func NewLibrary(dirs []string) Library { return Library{dirs, &memo.Map[string, *Pack]{}} }

// find returns every folder with this name, the one that wins first.
func (l Library) find(name string) []folder {
	if !fs.ValidPath(name) || strings.Contains(name, "/") {
		return nil
	}
	var candidates []folder
	for _, dir := range l.Dirs {
		if folderName(dir) == name {
			candidates = append(candidates, folder{os.DirFS(dir), dir})
		}
		candidates = append(candidates, folder{os.DirFS(filepath.Join(dir, name)), filepath.Join(dir, name)})
	}
	if builtIn, err := fs.Sub(languages.Packs, name); err == nil {
		candidates = append(candidates, folder{builtIn, name})
	}
	return slices.DeleteFunc(candidates, func(f folder) bool {
		_, err := fs.Stat(f.files, manifestName)
		return err != nil
	})
}

func folderName(dir string) string {
	absolute, _ := filepath.Abs(dir)
	return filepath.Base(absolute)
}

// Has reports whether there is a pack with this name.
func (l Library) Has(name string) bool { return len(l.find(name)) > 0 }

// Names lists the packs, in order.
func (l Library) Names() []string {
	names, _ := fs.Glob(languages.Packs, "*")
	for _, dir := range l.Dirs {
		inside, _ := fs.Glob(os.DirFS(dir), "*")
		names = append(append(names, inside...), folderName(dir))
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return !l.Has(name) })
}

// Load reads and validates one pack.
func (l Library) Load(name string) (*Pack, error) {
	if l.loaded == nil || !l.Has(name) {
		return l.read(name)
	}
	return l.loaded.Get(context.Background(), name, func() (*Pack, error) { return l.read(name) })
}

func (l Library) read(name string) (*Pack, error) {
	p := &Pack{Name: name}
	p.program = sync.OnceValues(p.readProgram)
	if err := l.addLayer(p, name, map[string]int{}); err != nil {
		return nil, err
	}
	return p, p.checkComplete()
}

// addLayer puts a pack's base, and then the pack, into p. A pack that extends
// its own name gets the next one of that name, so it can adjust a built-in one.
func (l Library) addLayer(p *Pack, name string, used map[string]int) error {
	found := l.find(name)
	switch {
	case len(found) == 0:
		return l.unknown(name)
	case used[name] == len(found):
		return fmt.Errorf("the pack %q extends itself", name)
	}
	layer := found[used[name]]
	used[name]++
	manifest, err := layer.manifest()
	if err != nil {
		return err
	}
	if manifest.Extends != "" {
		if err := l.addLayer(p, manifest.Extends, used); err != nil {
			return fmt.Errorf("%s: extends: %w", path.Join(layer.shown, manifestName), err)
		}
	}
	if len(manifest.Extensions) > 0 && !slices.Contains(p.Extensions, manifest.Extensions[0]) {
		p.foreignLayers = len(p.layers)
		// The base's parser and framework cannot read another language.
		p.Facts, p.Outline, p.UnitTests = "", nil, nil
	}
	p.override(manifest)
	p.layers = append(p.layers, layer)
	return nil
}

func (l Library) unknown(name string) error {
	if nearest := spell.Nearest(name, l.Names()); nearest != "" {
		return fmt.Errorf("unknown programming language %q; did you mean %q?", name, nearest)
	}
	return fmt.Errorf("unknown programming language %q; there are packs for %s", name, strings.Join(l.Names(), ", "))
}

// layerManifest is one pack.yaml, with the top-level keys that it gives.
type layerManifest struct {
	Manifest
	given []string
}

// override takes over the keys that a layer gives. Maps are merged by key.
func (m *Manifest) override(layer layerManifest) {
	into, from := reflect.ValueOf(m).Elem(), reflect.ValueOf(layer.Manifest)
	for i := range into.NumField() {
		switch field := into.Field(i); {
		case !slices.Contains(layer.given, into.Type().Field(i).Tag.Get("yaml")):
		case field.Kind() == reflect.Map && !field.IsNil():
			for key, value := range from.Field(i).Seq2() {
				field.SetMapIndex(key, value)
			}
		default:
			field.Set(from.Field(i))
		}
	}
}

// File is one of a pack's files.
type File struct {
	// Name is the path below the folder that was asked for; Shown names the file in messages.
	Name, Shown string
	Text        string
}

// Files returns the files below one of the pack's folders, those of its base first.
func (p *Pack) Files(dir string) ([]File, error) { return filesIn(p.layers, dir) }

// FilesInOwnLanguage is Files without those of a base whose programs have another extension.
func (p *Pack) FilesInOwnLanguage(dir string) ([]File, error) {
	return filesIn(p.layers[p.foreignLayers:], dir)
}

func filesIn(layers []folder, dir string) ([]File, error) {
	var found []File
	for _, layer := range layers {
		err := fs.WalkDir(layer.files, dir, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			text, err := layer.read(name, maxFile)
			found = append(found, File{strings.TrimPrefix(name, dir+"/"), path.Join(layer.shown, name), text})
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s: %w", layer.shown, err)
		}
	}
	return found, nil
}

func (p *Pack) checkComplete() error {
	present := map[string]bool{
		"title": p.Title != "", "extensions": len(p.Extensions) > 0, "submission": p.Submission != "", "run": p.Run != "",
	}
	var problems []error
	for _, key := range slices.Sorted(maps.Keys(present)) {
		if !present[key] {
			file := path.Join(p.layers[len(p.layers)-1].shown, manifestName)
			problems = append(problems, suite.Problemf(suite.Position{File: file, Line: 1}, "the key %q is missing", key))
		}
	}
	return errors.Join(problems...)
}

// CustomCheckLanguage names the pack whose language teachers write custom checks in.
func CustomCheckLanguage() (string, error) {
	var roles struct {
		CustomCheck string `yaml:"custom_check"`
	}
	data, err := languages.Packs.ReadFile("roles.yaml")
	if err != nil {
		return "", err
	}
	err = yaml.UnmarshalWithOptions(data, &roles, yaml.Strict())
	return roles.CustomCheck, err
}
