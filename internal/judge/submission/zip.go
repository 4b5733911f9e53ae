package submission

import (
	"archive/zip"
	"compress/bzip2"
	"errors"
	"io"
	"math"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

const (
	// MaxDirectory bounds a zip's list of entries, which is held in memory with the ignored ones too.
	MaxDirectory  = 8 << 20
	bzip2Method   = 12
	encryptedFlag = 1
)

// ErrNoZip says that a file is something else.
var ErrNoZip = errors.New("not a zip")

// rationed fails once more than a number of bytes has been read.
type rationed struct {
	io.ReaderAt
	left atomic.Int64
}

func (r *rationed) ReadAt(into []byte, offset int64) (int, error) {
	if r.left.Add(-int64(len(into))) < 0 {
		return 0, ErrTooLarge
	}
	return r.ReaderAt.ReadAt(into, offset)
}

// ReadZip lists a zip, if its list of entries takes at most most bytes.
func ReadZip(file io.ReaderAt, size, most int64) (*zip.Reader, error) {
	directory := &rationed{ReaderAt: file}
	directory.left.Store(most)
	archive, err := zip.NewReader(directory, size)
	if errors.Is(err, ErrTooLarge) {
		return nil, err
	} else if archive == nil {
		var start [4]byte
		if _, _ = file.ReadAt(start[:], 0); string(start[:]) == "PK\x03\x04" {
			return nil, &Fault{key: "source.cut"}
		}
		return nil, ErrNoZip
	}
	// The same reader now serves the files, which have limits of their own.
	directory.left.Store(math.MaxInt64)
	archive.RegisterDecompressor(bzip2Method, func(r io.Reader) io.ReadCloser { return io.NopCloser(bzip2.NewReader(r)) })
	return archive, nil
}

// ZipName returns an entry's name as text, with "/" between its parts.
func ZipName(file *zip.File) string {
	name := strings.ReplaceAll(file.Name, `\`, "/")
	if !utf8.ValidString(name) {
		// This is the format's own encoding, which Windows still writes.
		name, _ = charmap.CodePage437.NewDecoder().String(name)
	}
	return name
}

// CanUnpack reports whether an entry has no password, and is compressed in a way that we know.
func CanUnpack(file *zip.File) bool {
	return file.Flags&encryptedFlag == 0 && slices.Contains([]uint16{zip.Store, zip.Deflate, bzip2Method}, file.Method)
}

func (s *Submission) listZip(size int64) error {
	archive, err := ReadZip(s.archive, size, MaxDirectory)
	if err != nil {
		return err
	}
	for _, file := range archive.File {
		if err := s.addZipped(file); err != nil {
			return err
		}
	}
	return nil
}

func (s *Submission) addZipped(file *zip.File) error {
	name := ZipName(file)
	isFile := file.Mode().IsRegular() && !strings.HasSuffix(name, "/")
	if name = path.Clean("/" + name)[1:]; !isFile || name == "" || slices.ContainsFunc(strings.Split(name, "/"), isLitter) {
		return nil
	}
	if !CanUnpack(file) {
		return &Fault{"source.packed", name}
	}
	if _, err := file.DataOffset(); err != nil {
		return &Fault{"source.damaged", name}
	}
	return s.add(name, file.Open)
}
