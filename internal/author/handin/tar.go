package handin

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"strings"

	"tested/internal/judge/submission"
	"tested/internal/text/lazy"
)

var (
	// A browser puts the number of a second copy between the two extensions.
	tarName = lazy.Regexp(`(?i)\.(?:tar|tgz|tar[^./]*\.gz)$`)
	// closedName is that of an archive that we do not open.
	closedName = lazy.Regexp(`(?i)\.(?:rar|7z|zipx|tar\.(?:xz|bz2|zst))$`)
)

// tarAsZip rewrites a tar, whose files can only be read in turn. It unpacks no more than most bytes.
func tarAsZip(out io.Writer, packed io.Reader, name string, most int64) (err error) {
	if strings.HasSuffix(strings.ToLower(name), "gz") {
		if packed, err = gzip.NewReader(packed); err != nil {
			return err
		}
	}
	from, into := tar.NewReader(packed), zip.NewWriter(out)
	for count := 0; ; count++ {
		header, err := from.Next()
		switch {
		case errors.Is(err, io.EOF):
			return into.Close()
		case err != nil:
			return err
		case count > maxZipEntries || header.Size > most:
			return submission.ErrTooLarge
		}
		most -= header.Size + int64(2*len(header.Name)) // a zip holds each name twice
		if header.Typeflag != tar.TypeDir && header.Typeflag != tar.TypeXGlobalHeader {
			if err := copyEntry(into, header, from); err != nil {
				return err
			}
		}
	}
}

func copyEntry(into *zip.Writer, header *tar.Header, content io.Reader) error {
	entry := &zip.FileHeader{Name: header.Name, Modified: header.ModTime}
	if header.Typeflag == tar.TypeSymlink || header.Typeflag == tar.TypeLink {
		entry.SetMode(fs.ModeSymlink)
	}
	file, err := into.CreateHeader(entry)
	if err == nil {
		_, err = io.Copy(file, content)
	}
	return err
}
