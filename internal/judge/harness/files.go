package harness

import (
	"errors"
	"io"
	"os"

	"tested/internal/sandbox"
)

// useFiles readies a stdin and a stdout that are regular files, and returns the program's descriptors of them.
func (r *Runner) useFiles(input io.Reader) ([]*os.File, error) {
	stdin, err := sandbox.InputFile(input)
	if err != nil {
		return nil, err
	}
	r.inputFile = stdin
	r.stdout.stored, err = sandbox.NamelessFile()
	return []*os.File{stdin, r.stdout.stored}, err
}

// measure notes how large a stream that is a file has become. It is read only at
// the end, as the program may still write anywhere in it.
func (in *inlet) measure() error {
	info, err := in.stored.Stat()
	if err != nil {
		return err
	}
	in.passed = int(info.Size())
	return nil
}

// rewind cuts a stream that is a file back to a size, and has the program go on from there.
// One that floods it can then run on until its time is up, without filling the file.
func (in *inlet) rewind(size int64) error {
	if in.stored == nil || int64(in.passed) <= size {
		return nil
	}
	_, err := in.stored.Seek(size, io.SeekStart)
	return errors.Join(err, in.stored.Truncate(size))
}

// collect reads a stream that is a file, up to most bytes of it.
func (in *inlet) collect(most int) error {
	if in.stored == nil {
		return nil
	}
	size := in.passed
	kept := min(size, most)
	if in.spool != nil {
		if _, err := io.Copy(in.spool, io.NewSectionReader(in.stored, 0, int64(kept))); err != nil {
			return err
		}
		kept = min(kept, floodExcerpt)
	}
	in.data = make([]byte, kept)
	n, _ := in.stored.ReadAt(in.data, 0) // a program that still runs may have shortened it
	in.data, in.passed = in.data[:n], size-n
	return nil
}
