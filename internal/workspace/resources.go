package workspace

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"tested/internal/dsl"
	"tested/internal/textio"
)

// Resources are the exercise's own files, which a suite's paths cannot leave.
type Resources struct{ Root *os.Root }

// Open returns content as it is stored.
func (r Resources) Open(content dsl.Content) (io.ReadCloser, error) {
	if content.Source == "" {
		return io.NopCloser(strings.NewReader(content.Text)), nil
	}
	file, err := OpenRegular(r.Root, content.Source)
	if err != nil {
		return nil, fmt.Errorf("cannot read %q among the exercise's resources: %w", content.Source, errors.Unwrap(err))
	}
	return file, nil
}

// Text returns content as text.
func (r Resources) Text(content dsl.Content) (string, error) {
	if content.Source == "" {
		return content.Text, nil
	}
	file, err := r.Open(content)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(file)
	return textio.File(data), err
}

// Size returns the size of content in bytes, or 0 if it cannot be found.
func (r Resources) Size(content dsl.Content) int64 {
	if content.Source == "" {
		return int64(len(content.Text))
	}
	info, err := r.Root.Stat(content.Source)
	if err != nil {
		return 0
	}
	return info.Size()
}

// OpenRegular opens a file below root. It refuses a pipe or a device, on which reading could block.
func OpenRegular(root *os.Root, path string) (*os.File, error) {
	file, err := root.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		_ = file.Close()
		return nil, &fs.PathError{Op: "open", Path: path, Err: errors.New("not a regular file")}
	}
	return file, nil
}
