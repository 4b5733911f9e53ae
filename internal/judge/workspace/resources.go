package workspace

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"tested/internal/suite"
	"tested/internal/text/excerpt"
	"tested/internal/text/files"
	"tested/internal/text/textio"
)

// Resources are the exercise's own files, which a suite's paths cannot leave.
type Resources struct {
	Root *os.Root
	// Generated is the folder, which need not exist, in which hooks put files that Root lacks.
	Generated string
}

// Path returns the absolute path of a file or folder among the resources.
func (r Resources) Path(source string) (string, error) {
	_, err := r.Root.Stat(source)
	if generated := filepath.Join(r.Generated, source); errors.Is(err, fs.ErrNotExist) && r.Generated != "" && filepath.IsLocal(source) {
		if _, err := os.Stat(generated); err == nil {
			return generated, nil
		}
	}
	if err != nil {
		return "", unreadable(source, err)
	}
	return filepath.Join(r.Root.Name(), source), nil
}

func unreadable(source string, err error) error {
	return fmt.Errorf("cannot read %q among the exercise's resources: %w", source, errors.Unwrap(err))
}

// Open returns content as it is stored.
func (r Resources) Open(content suite.Content) (io.ReadCloser, error) {
	if content.Source == "" {
		return io.NopCloser(strings.NewReader(content.Text)), nil
	}
	file, err := files.OpenRegular(r.Root, content.Source)
	if errors.Is(err, fs.ErrNotExist) && r.Generated != "" {
		file, err = os.OpenInRoot(r.Generated, content.Source)
	}
	if err != nil {
		return nil, unreadable(content.Source, err)
	}
	return file, nil
}

// Text returns content as text.
func (r Resources) Text(content suite.Content) (string, error) {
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

// Head returns the start of content as text, without reading the rest.
func (r Resources) Head(content suite.Content, size int) (string, error) {
	file, err := r.Open(content)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(size+utf8.UTFMax)))
	return excerpt.Head(textio.Output(data), size), err
}

// Size returns the size of content in bytes, or 0 if it cannot be found.
func (r Resources) Size(content suite.Content) int64 {
	if content.Source == "" {
		return int64(len(content.Text))
	}
	path, _ := r.Path(content.Source)
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}
