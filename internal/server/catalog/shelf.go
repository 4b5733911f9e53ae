package catalog

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"tested/internal/server/queue"
	"tested/internal/text/files"
	"tested/internal/text/memo"
)

// mostShelved is how many versions of exercises a shelf keeps on disk.
const mostShelved = 256

// Shelf holds the files of exercises. A version always has the same folder, so what
// a judging process has prepared holds also after the files were away for a while.
type Shelf struct {
	store *queue.Store
	dir   string

	mu sync.Mutex
	// books has the one that was used last at its end.
	books []*book
}

// NewShelf returns a shelf that keeps its files in dir.
func NewShelf(store *queue.Store, dir string) *Shelf { return &Shelf{store: store, dir: dir} }

type book struct {
	version  string
	readers  int
	unpacked memo.Map[struct{}, struct{}]
}

// Borrow returns the folder of an exercise, which stays until giveBack is called.
func (s *Shelf) Borrow(ctx context.Context, archive queue.Archive) (dir string, giveBack func(), err error) {
	b, root := s.take(archive.Version), filepath.Join(s.dir, archive.Version)
	giveBack = func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		b.readers--
	}
	_, err = b.unpacked.Get(ctx, struct{}{}, func() (struct{}, error) { return struct{}{}, s.unpack(ctx, archive.Version, root) })
	if err != nil {
		giveBack()
	}
	return filepath.Join(root, archive.Dir), giveBack, err
}

func (s *Shelf) take(version string) *book {
	s.mu.Lock()
	defer s.mu.Unlock()
	b := &book{version: version}
	if at := slices.IndexFunc(s.books, func(b *book) bool { return b.version == version }); at >= 0 {
		b = s.books[at]
		s.books = slices.Delete(s.books, at, at+1)
	}
	b.readers++
	s.books = append(s.books, b)
	if at := slices.IndexFunc(s.books, func(b *book) bool { return b.readers == 0 }); at >= 0 && len(s.books) > mostShelved {
		_ = files.Remove(filepath.Join(s.dir, s.books[at].version))
		s.books = slices.Delete(s.books, at, at+1)
	}
	return b
}

func (s *Shelf) unpack(ctx context.Context, version, root string) error {
	if err := errors.Join(files.Remove(root), Fence(root)); err != nil {
		return err
	}
	zip, err := os.CreateTemp(s.dir, "zip-")
	if err != nil {
		return err
	}
	defer os.Remove(zip.Name())
	if err := errors.Join(s.store.CopyArchive(ctx, zip, version), zip.Close()); err != nil {
		return err
	}
	return Unpack(zip.Name(), root)
}
