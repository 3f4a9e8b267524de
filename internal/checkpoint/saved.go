package checkpoint

import (
	"cmp"
	"strings"

	"github.com/magneto/magneto/internal/dense"
)

// pickleStart is the first byte of a pickle of protocol 2 or later.
const pickleStart = 0x80

// Saved is an open file of torch.save: a pickle, and the storage that the pickle refers to by key.
type Saved interface {
	Pickle() []byte
	// Storage gives count elements of a dtype. They may arrive only with Finish.
	Storage(key string, dtype dense.DType, count int) (*dense.Storage, error)
	// Finish completes every storage, and gives the offset at which the checkpoint ends.
	Finish() (int64, error)
}

// Blob is storage to save, which the pickle refers to by its position, in decimal.
type Blob struct {
	Data []byte
	// DType is what the pickle says that the storage holds.
	DType dense.DType
}

// OpenSaved tells the format from the file's first bytes.
func OpenSaved(source Source, allocator *dense.Allocator) (Saved, error) {
	opening, err := source.opening()
	if err = cmp.Or(err, refuseLookalike(opening)); err != nil {
		return nil, err
	}
	switch {
	case strings.HasPrefix(opening, zipSignature):
		return openArchive(source, allocator)
	case len(opening) > 8 && opening[4:9] == "\x00\x00\x00\x00{":
		return nil, damaged("the file is in the safetensors format: use safetensors.torch.load_file")
	}
	return openLegacy(source, allocator)
}
