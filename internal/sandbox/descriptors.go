package sandbox

import (
	"cmp"
	"os"
	"runtime"
	"slices"
)

// closeFiles closes files that hold no unwritten data, and skips nil ones.
func closeFiles(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}

// descriptors returns the numbers of files, with the null device for a nil one.
// They are valid until release is called.
func descriptors(files []*os.File) (fds []uintptr, release func(), err error) {
	var null *os.File
	if slices.Contains(files, nil) {
		if null, err = os.OpenFile(os.DevNull, os.O_RDWR, 0); err != nil {
			return nil, nil, err
		}
	}
	for _, file := range files {
		fds = append(fds, cmp.Or(file, null).Fd())
	}
	return fds, func() { closeFiles(null); runtime.KeepAlive(files) }, nil
}
