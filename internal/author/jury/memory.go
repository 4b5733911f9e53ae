package jury

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tested/internal/format/kattis"
	"tested/internal/text/files"
)

// A derived limit is kept in the engine's cache. Without one it is only derived again, so no failure here is an error.
const (
	// keyPrefix ends in the version of what is stored.
	keyPrefix = "time-limit-1"
	limitFile = "limit.json"
)

// key covers all that a derived limit follows from: the package, the machine, and the tools that run its examples.
func (j *Jury) key(ctx context.Context) string {
	digest := sha256.New()
	for _, part := range kattis.JudgedParts {
		hashFiles(digest, j.job.Resources, part)
	}
	for _, dir := range j.job.Engine.Packs.Dirs {
		hashFiles(digest, dir, ".")
	}
	machine, _ := os.Hostname()
	judge, _ := os.Executable()
	fmt.Fprintln(digest, machine, files.Stamp(judge))
	for _, example := range j.limitSetters() {
		fmt.Fprintln(digest, example.Name, j.toolStamps(ctx, example.Language))
	}
	return fmt.Sprintf("%s-%x", keyPrefix, digest.Sum(nil)[:16])
}

func hashFiles(digest io.Writer, dir, part string) {
	_ = files.Walk(filepath.Join(dir, part), files.FollowLinks, func(below string, info fs.FileInfo) error {
		if name := info.Name(); below != "." && strings.HasPrefix(name, ".") || name == "__pycache__" {
			return fs.SkipDir
		}
		if file, err := os.Open(filepath.Join(dir, part, below)); err == nil {
			if !info.IsDir() {
				fmt.Fprintf(digest, "%q %d\n", filepath.Join(part, below), info.Size())
				_, _ = io.Copy(digest, file)
			}
			file.Close()
		}
		return nil
	})
}

func (j *Jury) toolStamps(ctx context.Context, language string) (stamps []string) {
	p, err := j.job.Engine.Packs.Load(language)
	if err == nil {
		p, err = p.AsProgram()
	}
	if err != nil {
		return nil
	}
	found, err := j.job.Engine.Toolchain(ctx, p)
	if err != nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(found.Tools)) {
		stamps = append(stamps, files.Stamp(found.Tools[name].Real))
	}
	return stamps
}

// remember replaces the limit that is kept under a key.
func (j *Jury) remember(key string, limit Limit) {
	store := j.job.Engine.Cache()
	data, err := json.Marshal(limit)
	if store.Dir == "" || err != nil || store.Forget(key) != nil {
		return
	}
	_ = store.Make(key, func(dir string) error { return os.WriteFile(filepath.Join(dir, limitFile), data, 0o644) })
}

// recall returns the limit that was last derived for this very package, or none.
func (j *Jury) recall(ctx context.Context) (limit Limit) {
	dir := j.job.Engine.Cache().Find(j.key(ctx))
	if dir == "" {
		return Limit{}
	}
	data, err := files.Read(filepath.Join(dir, limitFile), files.MaxSettings)
	if err != nil || json.Unmarshal(data, &limit) != nil || limit.Time <= 0 {
		return Limit{}
	}
	limit.Origin += ", as measured earlier"
	return limit
}
