package checkpoint

import "github.com/magneto/magneto/internal/dense"

// Saved is an open file of torch.save: a pickle, and the storage that the pickle refers to by key.
type Saved interface {
	Pickle() []byte
	// Storage gives count elements of a dtype. They may arrive only with Finish.
	Storage(key string, dtype dense.DType, count int) (*dense.Storage, error)
	// Finish completes every storage, and gives the offset at which the checkpoint ends.
	Finish() (int64, error)

	// locate finds every storage that the pickle refers to, and reads none.
	locate(storages map[string]*storageRef) error
}

// Blob is storage to save, which the pickle refers to by its position, in decimal.
type Blob struct {
	Data []byte
	// DType is what the pickle says that the storage holds.
	DType dense.DType
}

// OpenSaved tells the format from the file's first bytes.
func OpenSaved(source Source, allocator *dense.Allocator) (Saved, error) {
	format, err := Require(source, ZipFormat, LegacyFormat)
	switch {
	case err != nil:
		return nil, err
	case format == ZipFormat:
		return openArchive(source, allocator)
	}
	return openLegacy(source, allocator)
}
