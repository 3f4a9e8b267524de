package system

import (
	"fmt"
	"io/fs"
	"os"
	"runtime"
)

// Sharing says where writes to a mapping go.
type Sharing int

const (
	// Private writes stay in the process. The file need only be open for reading.
	Private Sharing = iota
	// Shared writes reach the file.
	Shared
)

// granularity divides the offset of every view: it is what Windows asks for, and a multiple of each page size.
const granularity = 64 << 10

// Mapping is part of a file as memory. It outlives the file's closing, and ends when it is collected.
// If another program cuts the file short, touching what was lost ends the process.
type Mapping struct {
	// Bytes may be used only while the Mapping is reachable.
	Bytes []byte
	view  []byte
}

// Map maps size bytes of a file, from any offset.
func Map(file *os.File, offset int64, size int, sharing Sharing) (*Mapping, error) {
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case offset < 0 || size < 0 || int64(size) > info.Size()-offset:
		return nil, fmt.Errorf("%s has %d bytes, too few to map %d from offset %d", file.Name(), info.Size(), size, offset)
	case size == 0:
		return &Mapping{}, nil
	}

	slack := int(offset % granularity)
	view, err := mapView(file, offset-int64(slack), slack+size, sharing)
	if err != nil {
		return nil, &fs.PathError{Op: "mmap", Path: file.Name(), Err: err}
	}

	mapping := &Mapping{Bytes: view[slack:], view: view}
	runtime.AddCleanup(mapping, unmapView, view)
	return mapping, nil
}

// Flush writes a shared mapping's changes to its file.
func (m *Mapping) Flush() error {
	if m.view == nil {
		return nil
	}
	defer runtime.KeepAlive(m)
	return flushView(m.view)
}
