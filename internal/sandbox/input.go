package sandbox

import (
	"fmt"
	"io"
	"os"
)

// Input is a standard input that can be refilled while a program holds it:
// both sides share one open file, and so its position.
type Input struct{ file *os.File }

// NewInput returns an empty input.
func NewInput() (*Input, error) {
	file, err := namelessFile()
	if err != nil {
		return nil, fmt.Errorf("create standard input: %w", err)
	}
	return &Input{file}, nil
}

// File returns the file to give to [Start] or [Run].
func (i *Input) File() *os.File { return i.file }

// Reset replaces the contents by those of r, or by nothing if r is nil, and rewinds.
func (i *Input) Reset(r io.Reader) error {
	if err := i.file.Truncate(0); err != nil {
		return err
	}
	if r != nil {
		if _, err := io.Copy(io.NewOffsetWriter(i.file, 0), r); err != nil {
			return err
		}
	}
	_, err := i.file.Seek(0, io.SeekStart)
	return err
}

// Close frees the input.
func (i *Input) Close() error { return i.file.Close() }
