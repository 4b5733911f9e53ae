package sandbox

import (
	"fmt"
	"io"
	"os"
)

// InputFile returns a regular file that holds what r gives, or nothing if r is nil. It has
// no name, so a program that gets it as stdin learns nothing of where the text is kept.
func InputFile(r io.Reader) (*os.File, error) {
	file, err := NamelessFile()
	if err == nil {
		err = Refill(file, r)
	}
	if err != nil {
		closeFiles(file)
		return nil, fmt.Errorf("create standard input: %w", err)
	}
	return file, nil
}

// Refill replaces what a file holds and rewinds it, also for a program that shares the open file.
func Refill(file *os.File, r io.Reader) error {
	if err := file.Truncate(0); err != nil {
		return err
	}
	if r != nil {
		if _, err := io.Copy(io.NewOffsetWriter(file, 0), r); err != nil {
			return err
		}
	}
	_, err := file.Seek(0, io.SeekStart)
	return err
}
