package checkpoint

import (
	"archive/zip"
	"os"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/system"
)

// mapped is an archive whose storage is the file itself. It is read when it is touched, and so has no checksum checked.
type mapped struct {
	*archive
	mapping *system.Mapping
}

// MapSaved is OpenSaved with storage that is mapped, where that can be. A write to it never reaches the file.
func MapSaved(source Source, allocator *dense.Allocator) (Saved, error) {
	saved, err := OpenSaved(source, allocator)
	if err != nil {
		return nil, err
	}
	zipped, isZip := saved.(*archive)
	if !isZip {
		return nil, damaged("mmap can only be used with files in the zip format, and this one has the older format")
	}
	file, isOnDisk := source.ReaderAt.(*os.File)
	if !isOnDisk {
		return saved, nil
	}

	// One mapping serves all records, since a process may have only so many.
	mapping, err := system.Map(file, 0, int(source.Size), system.Private)
	return &mapped{zipped, mapping}, err
}

// Storage copies a record that is compressed or unaligned, as one that another program has packed again can be.
func (m *mapped) Storage(key string, dtype dense.DType, count int) (*dense.Storage, error) {
	const widestElement = 16
	found, err := m.storage(key, dtype, count)
	if err != nil {
		return nil, err
	}
	record := m.records[m.folder+"/"+key]
	offset, err := record.DataOffset()
	if err != nil || record.Method != zip.Store || offset%widestElement != 0 || found.size > m.size-offset {
		return m.archive.Storage(key, dtype, count)
	}
	return dense.MapStorage(m.mapping, int(offset), int(found.size)), nil
}
